"""A guest without a name has a number, so that each reader gets "Player 1" in their own language."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("match_seats", sa.Column("stand_in", sa.Integer(), nullable=True))
    for number in (1, 2):
        op.execute(
            f"UPDATE match_seats SET stand_in = {number}, guest_name = NULL"
            f" WHERE guest_name = 'Player {number}'"
        )
