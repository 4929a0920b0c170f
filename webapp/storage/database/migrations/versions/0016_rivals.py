"""A rival can take a seat, and a seat can have ticks. Neither kind of match is ranked."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("match_seats", sa.Column("rival_key", sa.Text(), nullable=True))
    op.add_column(
        "match_seats", sa.Column("has_ticks", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "match_seats", sa.Column("is_ranked", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.drop_index("ix_match_seats_results", "match_seats")
    columns = ["player_id", "result", "is_ranked", "standard_rounds", "standard_total"]
    op.create_index("ix_match_seats_results", "match_seats", columns)
