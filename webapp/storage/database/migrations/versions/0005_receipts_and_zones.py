"""Receipts, time zones, deleted challenges, when browsers were seen, and what keeps long histories quick."""

import itertools

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "receipts",
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("notice", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("fingerprint", name="pk_receipts"),
    )
    op.create_index("ix_receipts_created_at", "receipts", ["created_at"])
    op.add_column("browsers", sa.Column("seen_on", sa.Date(), nullable=True))
    op.create_index("ix_browsers_seen_on", "browsers", ["seen_on"])
    op.add_column("challenges", sa.Column("deleted_at", sa.DateTime(), nullable=True))
    op.add_column("games", sa.Column("zone", sa.Text(), nullable=True))
    for columns in (["player_id", "finished_at", "id"], ["player_id", "day", "kind", "score", "zone"]):
        op.create_index(f"ix_games_{'_'.join(columns)}", "games", columns)
    op.add_column("standings", sa.Column("scores", sa.Text(), nullable=False, server_default=""))
    _fill_scores()


def _fill_scores() -> None:
    connection = op.get_bind()
    games = connection.execute(
        sa.text(
            "SELECT player_id, level_key, score FROM games WHERE kind = 'rated' AND score IS NOT NULL "
            "ORDER BY player_id, level_key, finished_at, id"
        )
    )
    standings = [
        {"player": player, "level": level, "scores": bytes(game.score for game in own).hex()}
        for (player, level), own in itertools.groupby(games, key=lambda game: game[:2])
    ]
    if standings:
        fill = "UPDATE standings SET scores = :scores WHERE player_id = :player AND level_key = :level"
        connection.execute(sa.text(fill), standings)
