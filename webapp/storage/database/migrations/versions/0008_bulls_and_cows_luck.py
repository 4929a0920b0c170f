"""Games of Bulls and Cows await analysis too, the stored ones included."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    awaits_analysis = sa.text(
        "luck IS NULL AND score IS NOT NULL AND kind = 'rated'"
        " AND level_key IN ('easy', 'standard', 'bulls-and-cows')"
    )
    op.drop_index("ix_games_awaiting_analysis", "games")
    op.create_index(
        "ix_games_awaiting_analysis",
        "games",
        ["kind", "level_key", "id"],
        sqlite_where=awaits_analysis,
        postgresql_where=awaits_analysis,
    )
