"""The path takes the lesson's place, and any guess of a game can be tried again, not only its worst."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_TAUGHT_BY_THE_LESSON = ("read", "maker", "no-pegs", "fits", "make")


def _refers_to(parent: str, table: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{parent}s.id", name=f"fk_{table}_{parent}_id", ondelete="CASCADE")
    return sa.Column(f"{parent}_id", sa.Integer(), key, nullable=False, autoincrement=False)


def upgrade() -> None:
    texts = ("stage", "deal_key", "secret", "guesses", "offered", "answers")
    op.create_table(
        "path_stages",
        _refers_to("player", "path_stages"),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("stars", "task", "slips")),
        sa.Column("has_help", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "stage", name="pk_path_stages"),
    )
    for stage in _TAUGHT_BY_THE_LESSON:
        op.execute(
            f"INSERT INTO path_stages (player_id, {', '.join(texts)}, stars, task, slips, has_help)"
            f" SELECT player_id, '{stage}', '', '', '', '', '', 1, 0, 0, FALSE FROM finished_lessons"
        )
    op.drop_table("finished_lessons")

    op.create_table(
        "retries",
        _refers_to("game", "retries"),
        sa.Column("turn", sa.Integer(), nullable=False),
        _refers_to("player", "retries"),
        sa.Column("shortfall", sa.Double(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("game_id", "turn", name="pk_retries"),
    )
    op.create_index("ix_retries_player_id_due_at", "retries", ["player_id", "due_at"])
    op.execute(
        "INSERT INTO retries (game_id, turn, player_id, shortfall, due_at)"
        " SELECT game_id, turn, player_id, shortfall, due_at FROM studied_games WHERE turn IS NOT NULL"
    )
    op.drop_index("ix_studied_games_player_id_due_at", "studied_games")
    with op.batch_alter_table("studied_games") as studied:
        studied.drop_column("turn")
        studied.drop_column("due_at")
    op.create_index("ix_studied_games_player_id", "studied_games", ["player_id"])
