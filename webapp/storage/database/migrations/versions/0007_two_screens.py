"""Matches on two screens, and the player whose name a guest borrowed."""

import sqlalchemy as sa
from alembic import op

from webapp.names import name_key

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("matches", sa.Column("moved_at", sa.DateTime(), nullable=True))
    op.add_column("matches", sa.Column("revision", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("matches", _flag("is_apart"))
    op.add_column("matches", _flag("is_shared"))
    op.add_column("matches", sa.Column("awaited_seat", sa.Integer(), nullable=True))
    op.add_column("matches", sa.Column("rematch_key", sa.Text(), nullable=True))
    with op.batch_alter_table("match_seats") as seats:
        for column, table in (("likely_player_id", "players"), ("browser_id", "browsers")):
            seats.add_column(sa.Column(column, sa.Integer(), nullable=True))
            seats.create_foreign_key(f"fk_match_seats_{column}", table, [column], ["id"], ondelete="SET NULL")
            seats.create_index(f"ix_match_seats_{column}", [column])
        seats.add_column(_flag("is_bound"))
        seats.add_column(_flag("is_lent"))
    _find_namesakes()


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _find_namesakes() -> None:
    connection = op.get_bind()
    link = sa.text(
        """UPDATE match_seats SET likely_player_id = (
               SELECT players.id FROM players JOIN matches ON players.created_at <= matches.started_at
               WHERE players.name_key = :key AND matches.id = match_seats.match_id
           ) WHERE match_id = :match AND seat = :seat"""
    )
    guests = sa.text(
        "SELECT match_id, seat, guest_name FROM match_seats WHERE guest_name NOT IN ('Player 1', 'Player 2')"
    )
    for match, seat, name in connection.execute(guests).all():
        connection.execute(link, {"key": name_key(name), "match": match, "seat": seat})
