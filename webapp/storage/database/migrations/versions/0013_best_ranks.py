"""The best rank that an ending has told a player of. Earlier endings told of none."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("standings", sa.Column("best_rank", sa.Integer()))
    op.add_column("standings", sa.Column("games_at_best_rank", sa.Integer()))
