"""The 30-day leaderboard is stored. Every player's totals are counted when they are first wanted."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("standings", sa.Column("recent_from", sa.DateTime(), nullable=True))
    op.execute("UPDATE standings SET recent_from = '1970-01-01 00:00:00.000000'")
    op.create_index("ix_standings_level_key_recent_from", "standings", ["level_key", "recent_from"])
    op.drop_index("ix_games_recent", "games")
    counts = ("games", "wins", "total", "squares", "analysed", "tier")
    op.create_table(
        "recent_standings",
        sa.Column("player_id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("level_key", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in counts),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("average", "without_luck")),
        sa.ForeignKeyConstraint(
            ["player_id", "level_key"],
            ["standings.player_id", "standings.level_key"],
            name="fk_recent_standings_player_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "level_key", name="pk_recent_standings"),
    )
    for name, figure in (("average", "average"), ("skill", "without_luck")):
        columns = ["level_key", "tier", figure, "player_id"]
        op.create_index(f"ix_recent_standings_by_{name}", "recent_standings", columns)
