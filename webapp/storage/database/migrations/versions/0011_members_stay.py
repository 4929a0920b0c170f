"""Members who go keep their name and results, and a round's figures are stored."""

import sqlalchemy as sa
from alembic import op

from webapp.rules import feedback

revision = "0011"
down_revision = "0010"

_SUMS = ("games", "wins", "total", "squares", "fitting", "later_guesses")


def upgrade() -> None:
    op.add_column("players", sa.Column("nickname", sa.Text(), nullable=True))
    op.add_column("groups", _reload_revision())
    op.add_column("seat_requests", sa.Column("state", sa.Text(), nullable=False, server_default="waiting"))
    _keep_members_who_go()
    _count_guesses_that_fit()
    _sum_finished_games()


def _reload_revision() -> sa.Column[int]:
    return sa.Column("reload_revision", sa.Integer(), nullable=False, server_default="0")


def _keep_members_who_go() -> None:
    op.add_column("members", _reload_revision())
    op.add_column("members", sa.Column("is_gone", sa.Boolean(), nullable=False, server_default=sa.false()))
    # Their names were not kept. No typed name has a capital in its key, so these keys are free.
    op.execute(
        """UPDATE members SET is_gone = TRUE, name = 'Former member ' || id, name_key = 'Former member ' || id
           WHERE name IS NULL"""
    )
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    if is_sqlite:  # It alters a copy of the table, which would forget the ids of deleted members.
        op.execute("UPDATE sqlite_sequence SET name = 'members before' WHERE name = 'members'")
    with op.batch_alter_table("members", table_kwargs={"sqlite_autoincrement": True}) as members:
        members.drop_constraint("uq_members_player_id_group_id", type_="unique")
        members.alter_column("name", nullable=False)
        members.alter_column("name_key", nullable=False)
    if is_sqlite:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'members'")
        op.execute("UPDATE sqlite_sequence SET name = 'members' WHERE name = 'members before'")
    is_present = sa.text("NOT is_gone")
    op.create_index("ix_members_player_id", "members", ["player_id"])
    op.create_index(
        "ix_members_group_id_player_id",
        "members",
        ["group_id", "player_id"],
        unique=True,
        sqlite_where=is_present,
        postgresql_where=is_present,
    )


def _count_guesses_that_fit() -> None:
    op.add_column("games", sa.Column("fitting", sa.Integer(), nullable=True))
    connection = op.get_bind()
    games = connection.execute(sa.text("SELECT id, secret, guesses FROM games WHERE kind = 'round'"))
    if counts := [{"id": game.id, "fitting": _fitting(game.secret, game.guesses.split())} for game in games]:
        connection.execute(sa.text("UPDATE games SET fitting = :fitting WHERE id = :id"), counts)


def _fitting(secret: str, guesses: list[str]) -> int:
    return sum(
        all(feedback(guesses[turn], earlier) == feedback(secret, earlier) for earlier in guesses[:turn])
        for turn in range(1, len(guesses))
    )


def _sum_finished_games() -> None:
    key = sa.ForeignKey("players.id", name="fk_member_totals_breaker_id", ondelete="CASCADE")
    op.create_table(
        "member_totals",
        sa.Column("breaker_id", sa.Integer(), key, nullable=False, autoincrement=False),
        sa.Column("board_key", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in _SUMS),
        sa.PrimaryKeyConstraint("breaker_id", "board_key", name="pk_member_totals"),
    )
    custom_key = "digits || ' ' || pegs || ' ' || turns || ' ' || CAST(repeats AS INTEGER)"
    op.execute(
        f"""INSERT INTO member_totals (breaker_id, board_key, {", ".join(_SUMS)})
            SELECT player_id, coalesce(level_key, {custom_key}),
                   count(*), count(*) FILTER (WHERE score <= turns), sum(score), sum(score * score),
                   sum(fitting), sum((length(guesses) + 1) / (pegs + 1) - 1)
            FROM games WHERE kind = 'round' AND score IS NOT NULL GROUP BY 1, 2"""
    )
