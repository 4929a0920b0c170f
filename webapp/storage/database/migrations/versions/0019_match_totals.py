"""The two-player leaderboard is stored."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    sums = ("won", "drawn", "lost", "rounds", "total")
    key = sa.ForeignKey("players.id", name="fk_match_totals_player_id", ondelete="CASCADE")
    op.create_table(
        "match_totals",
        sa.Column("player_id", sa.Integer(), key, nullable=False, autoincrement=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in sums),
        sa.Column("tier", sa.Integer(), nullable=False, server_default="1"),
        sa.Column("figure", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_match_totals"),
    )
    op.create_index("ix_match_totals_tier_figure_player_id", "match_totals", ["tier", "figure", "player_id"])
    op.execute(
        """INSERT INTO match_totals (player_id, won, drawn, lost, rounds, total, figure)
           SELECT player_id, count(*) FILTER (WHERE result = 'won'), count(*) FILTER (WHERE result = 'drawn'),
                  count(*) FILTER (WHERE result = 'lost'), sum(standard_rounds), sum(standard_total),
                  sum(CASE result WHEN 'won' THEN -1e10 WHEN 'drawn' THEN -1e5 ELSE 1 END)
           FROM match_seats WHERE player_id IS NOT NULL AND result IS NOT NULL AND is_ranked GROUP BY 1"""
    )
