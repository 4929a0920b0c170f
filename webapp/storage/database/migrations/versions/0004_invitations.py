"""Invitations, and links that sign a player in on another device."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "invitations",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("code", name="pk_invitations"),
        sa.UniqueConstraint("kind", "key", name="uq_invitations_kind_key"),
    )
    op.create_index("ix_invitations_expires_at", "invitations", ["expires_at"])
    op.create_table(
        "device_links",
        sa.Column("browser_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("salt", sa.Text(), nullable=False),
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("is_used", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["browser_id", "player_id"],
            ["sign_ins.browser_id", "sign_ins.player_id"],
            name="fk_device_links_browser_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("browser_id", "player_id", name="pk_device_links"),
        sa.UniqueConstraint("token_hash", name="uq_device_links_token_hash"),
    )
