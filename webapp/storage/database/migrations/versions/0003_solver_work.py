"""Costs of habits, comparisons of strategies, and an index of the games that await analysis."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    awaits_analysis = sa.text(
        "luck IS NULL AND score IS NOT NULL AND kind = 'rated' AND level_key IN ('easy', 'standard')"
    )
    op.create_index(
        "ix_games_awaiting_analysis",
        "games",
        ["kind", "level_key", "id"],
        sqlite_where=awaits_analysis,
        postgresql_where=awaits_analysis,
    )
    op.create_table(
        "habit_costs",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("level_key", sa.Text(), nullable=False),
        sa.Column("habit", sa.Text(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("cost", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_habit_costs_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "level_key", "habit", name="pk_habit_costs"),
    )
    op.create_table(
        "comparisons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("results", sa.Text(), nullable=False),
        sa.Column("ended", sa.Boolean(), nullable=False),
        sa.Column("deadline", sa.DateTime(), nullable=False),
        sa.Column("next_turn_at", sa.DateTime(), nullable=False),
        sa.Column("level_key", sa.Text(), nullable=True),
        sa.Column("digits", sa.Integer(), nullable=False),
        sa.Column("pegs", sa.Integer(), nullable=False),
        sa.Column("repeats", sa.Boolean(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_comparisons"),
        sa.UniqueConstraint("key", name="uq_comparisons_key"),
    )
    op.create_index("ix_comparisons_deadline", "comparisons", ["deadline"])
