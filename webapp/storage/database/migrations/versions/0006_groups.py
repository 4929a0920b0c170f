"""Groups, their members and their rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _refers(table: str, column: str, to: str, ondelete: str | None = "CASCADE") -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{to}.id"], name=f"fk_{table}_{column}", ondelete=ondelete)


def upgrade() -> None:
    op.create_table(
        "groups",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        sa.Column("door_is_open", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        _refers("groups", "owner_id", "players", ondelete=None),
        sa.PrimaryKeyConstraint("id", name="pk_groups"),
        sa.UniqueConstraint("key", name="uq_groups_key"),
    )
    op.create_index("ix_groups_owner_id", "groups", ["owner_id"])
    op.create_table(
        "members",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("breaker_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("name_key", sa.Text(), nullable=True),
        _refers("members", "group_id", "groups"),
        _refers("members", "player_id", "players", ondelete=None),
        _refers("members", "breaker_id", "players"),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        sa.UniqueConstraint("breaker_id", name="uq_members_breaker_id"),
        sa.UniqueConstraint("group_id", "name_key", name="uq_members_group_id_name_key"),
        sa.UniqueConstraint("player_id", "group_id", name="uq_members_player_id_group_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seat_requests",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        _refers("seat_requests", "group_id", "groups"),
        _refers("seat_requests", "player_id", "players"),
        _refers("seat_requests", "member_id", "members"),
        sa.PrimaryKeyConstraint("group_id", "player_id", name="pk_seat_requests"),
    )
    op.create_index("ix_seat_requests_player_id", "seat_requests", ["player_id"])
    op.create_index("ix_seat_requests_member_id", "seat_requests", ["member_id"])
    op.create_table(
        "group_rounds",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("challenge_id", sa.Integer(), nullable=False),
        sa.Column("maker_id", sa.Integer(), nullable=True),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        _refers("group_rounds", "group_id", "groups"),
        _refers("group_rounds", "challenge_id", "challenges"),
        _refers("group_rounds", "maker_id", "players", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("group_id", "number", name="pk_group_rounds"),
        sa.UniqueConstraint("challenge_id", name="uq_group_rounds_challenge_id"),
    )
    op.create_index("ix_group_rounds_maker_id", "group_rounds", ["maker_id"])
