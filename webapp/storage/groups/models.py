"""The tables of groups."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, UniqueConstraint, false, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.storage.database.base import Base
from webapp.storage.players.models import Player
from webapp.storage.solo.models import Challenge

_IS_PRESENT = text("NOT is_gone")


class Group(Base):
    """A class or a family, who play the same codes."""

    __tablename__ = "groups"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    title: Mapped[str]
    # No ON DELETE here or on Member.player_id: `groups.forget` clears up, and expiry spares such a guest.
    owner_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    door_is_open: Mapped[bool] = mapped_column(default=True)
    revision: Mapped[int] = mapped_column("version", default=0)  # Counts every write, each guess too.
    # The last revision that concerned everybody, such as a round's start. Members' screens wait for this.
    reload_revision: Mapped[int] = mapped_column(default=0, server_default="0")
    created_at: Mapped[datetime]


class Member(Base):
    """A name in a group, with its results. One player has it at a time.

    Its games belong to its `breaker`, a nameless player who is signed in nowhere. So no player's own page
    lists them, and the name can move to another device with its results and nothing else.
    """

    __tablename__ = "members"
    __table_args__ = (
        UniqueConstraint("group_id", "name_key"),
        Index(
            None, "group_id", "player_id", unique=True, sqlite_where=_IS_PRESENT, postgresql_where=_IS_PRESENT
        ),
        {"sqlite_autoincrement": True},  # An old form must never remove someone else.
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    # None for a name that an earlier release took off its device, until somebody is let back in.
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    breaker_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), unique=True)
    name: Mapped[str]
    name_key: Mapped[str]
    is_gone: Mapped[bool] = mapped_column(default=False, server_default=false())  # Left, or was removed.
    # Its guest made way on a shared device, and has the name again only if the owner lets them in.
    is_set_aside: Mapped[bool] = mapped_column(default=False, server_default=false())
    reload_revision: Mapped[int] = mapped_column(default=0, server_default="0")  # As Group's, for one screen.

    breaker: Mapped[Player] = relationship(foreign_keys=breaker_id)


class MemberTotals(Base):
    """A member's running totals over their finished rounds on one board."""

    __tablename__ = "member_totals"

    breaker_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    board_key: Mapped[str] = mapped_column(primary_key=True)
    games: Mapped[int]
    wins: Mapped[int]
    total: Mapped[int]
    squares: Mapped[int]
    fitting: Mapped[int]
    later_guesses: Mapped[int]  # All but each game's first, which has no rows to fit.


class RequestState(StrEnum):
    WAITING = "waiting"
    REFUSED = "refused"
    REPLACED = "replaced"  # This player had the name, until another was let in.


class SeatRequest(Base):
    """A player who says that they are a member on a new device, and what became of that."""

    __tablename__ = "seat_requests"

    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), index=True)
    # On the asker's screen and the owner's, to tell apart two who ask for one name.
    number: Mapped[int]
    state: Mapped[str] = mapped_column(server_default=RequestState.WAITING.value)

    member: Mapped[Member] = relationship(lazy="joined")


class GroupRound(Base):
    """A challenge for a group's members."""

    __tablename__ = "group_rounds"

    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    challenge_id: Mapped[int] = mapped_column(ForeignKey("challenges.id", ondelete="CASCADE"), unique=True)
    # Whoever typed the code, and so cannot play it.
    maker_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"), index=True)
    ended_at: Mapped[datetime | None]

    challenge: Mapped[Challenge] = relationship(lazy="joined")

    @property
    def is_open(self) -> bool:
        return self.ended_at is None

    def was_typed_by(self, player_id: int | None) -> bool:
        return player_id is not None and player_id == self.maker_id
