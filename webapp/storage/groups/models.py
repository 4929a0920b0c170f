"""The tables of groups."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.storage.database.base import Base
from webapp.storage.players.models import Player
from webapp.storage.solo.models import Challenge


class Group(Base):
    """A class or a family, who play the same codes."""

    __tablename__ = "groups"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    title: Mapped[str]
    # Neither this nor a member's player cascades: `groups.forget` clears up, and an absent guest is kept.
    owner_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    door_is_open: Mapped[bool] = mapped_column(default=True)
    version: Mapped[int] = mapped_column(default=0)  # Counts every write, for the room's view.
    created_at: Mapped[datetime]


class Member(Base):
    """A seat in a group, which one player holds at a time.

    Its games belong to its `breaker`, a nameless player who is signed in nowhere. So no page about a player
    ever meets them, and the seat can change hands with its results and nothing else.
    """

    __tablename__ = "members"
    __table_args__ = (
        UniqueConstraint("group_id", "name_key"),
        UniqueConstraint("player_id", "group_id"),
        {"sqlite_autoincrement": True},  # An old form must never remove someone else.
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    # None while it is vacant: someone else has picked up the device that held it.
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    breaker_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), unique=True)
    # None once they have left. The seat stays, so that coming back gives no second attempt.
    name: Mapped[str | None]
    name_key: Mapped[str | None]

    breaker: Mapped[Player] = relationship(foreign_keys=breaker_id)


class SeatRequest(Base):
    """A player who says that they are a member on a new device, and waits for the owner's word."""

    __tablename__ = "seat_requests"

    group_id: Mapped[int] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), index=True)
    # On the asker's screen and the owner's, to tell apart two who ask for one name.
    number: Mapped[int]

    member: Mapped[Member] = relationship(lazy="joined")


class Round(Base):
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
