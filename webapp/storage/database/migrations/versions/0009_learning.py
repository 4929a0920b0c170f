"""Finished lessons, solved puzzles, and mistakes to try again."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def _player(table: str) -> sa.Column[int]:
    key = sa.ForeignKey("players.id", name=f"fk_{table}_player_id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Integer(), key, nullable=False, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "finished_lessons",
        _player("finished_lessons"),
        sa.PrimaryKeyConstraint("player_id", name="pk_finished_lessons"),
    )
    op.create_table(
        "solved_puzzles",
        _player("solved_puzzles"),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("difficulty", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "number", name="pk_solved_puzzles"),
    )
    op.create_table(
        "studied_games",
        sa.Column("game_id", sa.Integer(), nullable=False, autoincrement=False),
        _player("studied_games"),
        sa.Column("without_luck", sa.Double(), nullable=True),
        sa.Column("turn", sa.Integer(), nullable=True),
        sa.Column("habit", sa.Text(), nullable=True),
        sa.Column("shortfall", sa.Double(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_studied_games_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_studied_games"),
    )
    op.create_index("ix_studied_games_player_id_due_at", "studied_games", ["player_id", "due_at"])
