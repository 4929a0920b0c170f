"""A name whose guest has made way on a shared device waits until somebody is let back in."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column(
        "members", sa.Column("is_set_aside", sa.Boolean(), nullable=False, server_default=sa.false())
    )
