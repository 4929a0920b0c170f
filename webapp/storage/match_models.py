"""The tables of two-player matches. A change here needs a migration."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.match import Format, Match, Terms
from webapp.storage.models import Base, HasRules, Player

STAND_INS = ("Player 1", "Player 2")  # For guests who give no name.


class Result(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class SeatRecord(Base):
    """One side of a match: a player, a guest, or neither once the player is deleted."""

    __tablename__ = "match_seats"
    # Covers the leaderboard.
    __table_args__ = (
        Index("ix_match_seats_results", "player_id", "result", "standard_rounds", "standard_total"),
    )

    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"))
    guest_name: Mapped[str | None]
    # Derived from the moves when the match ends, if it credits the player.
    result: Mapped[str | None]
    # The Classic rounds on Standard that this side played as breaker, and the sum of their scores.
    standard_rounds: Mapped[int] = mapped_column(default=0)
    standard_total: Mapped[int] = mapped_column(default=0)

    player: Mapped[Player | None] = relationship(lazy="joined")


class MatchRecord(HasRules, Base):
    """A match: its terms, and its moves, one a line."""

    __tablename__ = "matches"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    browser_id: Mapped[int | None] = mapped_column(ForeignKey("browsers.id", ondelete="SET NULL"), index=True)
    format: Mapped[str]
    rounds: Mapped[int]
    by_hand: Mapped[bool]
    moves: Mapped[str]
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]

    seats: Mapped[list[SeatRecord]] = relationship(
        order_by=SeatRecord.seat, cascade="all, delete-orphan", lazy="selectin"
    )

    @property
    def terms(self) -> Terms:
        return Terms(self.rules, Format(self.format), self.rounds, self.by_hand)

    @property
    def match(self) -> Match:
        return Match.replay(self.terms, self.moves.splitlines())
