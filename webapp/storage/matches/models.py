"""The tables of two-player matches."""

from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.language import _
from webapp.match import Format, Match, MatchTerms, Seat
from webapp.match.moves import ChangeCode, HideCode
from webapp.solvers.rivals import RIVALS, Rival
from webapp.storage.database.base import Base, HasRules
from webapp.storage.matches import replays
from webapp.storage.players.models import Player

CLAIM_AFTER = timedelta(days=3)  # Without a move. Whoever waits may then claim a match on two screens.


def stand_in_name(number: int) -> str:
    return _("Player {number}", number=number)


class MatchResult(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class SeatRecord(Base):
    """One side of a match: a player, a guest, a rival, or none of them once the player is deleted."""

    __tablename__ = "match_seats"
    __table_args__ = (
        Index(
            "ix_match_seats_results", "player_id", "result", "is_ranked", "standard_rounds", "standard_total"
        ),
    )

    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"))
    guest_name: Mapped[str | None]
    stand_in: Mapped[int | None]  # A guest who gave no name is Player 1 or Player 2.
    rival_key: Mapped[str | None]
    has_ticks: Mapped[bool] = mapped_column(default=False, server_default=false())  # Those of Practice.
    # Who a guest may turn out to be: the player whose name they typed, or whoever sat down with no name.
    likely_player_id: Mapped[int | None] = mapped_column(
        ForeignKey("players.id", ondelete="SET NULL"), index=True
    )
    # On two screens: where the seat is played.
    browser_id: Mapped[int | None] = mapped_column(ForeignKey("browsers.id", ondelete="SET NULL"), index=True)
    # The player was signed in when the seat got its own screen. Signing out cannot avoid a loss.
    is_bound: Mapped[bool] = mapped_column(default=False, server_default=false())
    # That browser plays the seat although the player is not signed in there.
    is_lent: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Derived from the moves when the match ends, if it credits the player.
    result: Mapped[str | None]
    is_ranked: Mapped[bool] = mapped_column(default=True, server_default=true())  # No rival, and no ticks.
    # The Classic rounds on Standard that this side played as breaker, and the sum of their scores.
    standard_rounds: Mapped[int] = mapped_column(default=0)
    standard_total: Mapped[int] = mapped_column(default=0)

    player: Mapped[Player | None] = relationship(lazy="joined", foreign_keys=player_id)
    likely_player: Mapped[Player | None] = relationship(foreign_keys=likely_player_id)

    @property
    def name(self) -> str | None:
        """None, once the player is deleted."""
        if self.rival_key:
            return RIVALS[self.rival_key].name
        if self.player:
            return self.player.name or _("A guest")
        return stand_in_name(self.stand_in) if self.stand_in else self.guest_name

    @property
    def is_nameless(self) -> bool:
        return self.stand_in is not None


class MatchTotals(Base):
    """A player's running totals over their ranked matches."""

    __tablename__ = "match_totals"
    __table_args__ = (Index(None, "tier", "figure", "player_id"),)

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    won: Mapped[int]
    drawn: Mapped[int]
    lost: Mapped[int]
    rounds: Mapped[int]  # As breaker, in Classic on Standard, with the sum of their scores.
    total: Mapped[int]
    tier: Mapped[int] = mapped_column(server_default="1")  # Always RANKED. The ranking's index needs it.
    figure: Mapped[float]  # The lowest ranks first.


class MatchRecord(HasRules, Base):
    """A match: its terms, and its moves, one a line."""

    __tablename__ = "matches"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    # At one screen: where both seats are played.
    browser_id: Mapped[int | None] = mapped_column(ForeignKey("browsers.id", ondelete="SET NULL"), index=True)
    format: Mapped[str]
    rounds: Mapped[int]
    by_hand: Mapped[bool]
    moves: Mapped[str]
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
    moved_at: Mapped[datetime | None]  # None in a match that an older version stored.
    # For polls. As the `version_id_col`, it is raised by every write to this row.
    revision: Mapped[int] = mapped_column(server_default="0")
    # The seats are not at one screen: each has a device of its own, is invited, or is a rival's.
    is_apart: Mapped[bool] = mapped_column(default=False, server_default=false())
    # A second device has joined at some time, so neither side may simply delete the match.
    is_shared: Mapped[bool] = mapped_column(default=False, server_default=false())
    # How many moves were made before the match last went to two screens. Their codes are shown to nobody.
    parted_after: Mapped[int] = mapped_column(default=0, server_default="0")
    awaited_seat: Mapped[int | None]  # It has yet to accept an invitation or a rematch.
    rematch_key: Mapped[str | None] = mapped_column(index=True)

    seats: Mapped[list[SeatRecord]] = relationship(
        order_by=SeatRecord.seat, cascade="all, delete-orphan", lazy="selectin"
    )

    __mapper_args__ = {"version_id_col": revision}  # noqa: RUF012

    @property
    def last_played_at(self) -> datetime:
        return self.finished_at or self.moved_at or self.started_at

    @property
    def may_be_deleted(self) -> bool:
        return self.finished_at is None and not (self.is_shared and self.moves)

    @property
    def rival(self) -> Rival | None:
        return next((RIVALS[seat.rival_key] for seat in self.seats if seat.rival_key), None)

    @property
    def is_on_two_screens(self) -> bool:
        """Whether two people are playing it, each on a device of their own."""
        return self.is_apart and self.awaited_seat is None and self.rival is None

    @property
    def terms(self) -> MatchTerms:
        rival_seat = next((seat.seat for seat in self.seats if seat.rival_key), None)
        return MatchTerms(self.rules, Format(self.format), self.rounds, self.by_hand, rival_seat)

    @property
    def match(self) -> Match:
        return replays.replay(self.key, self.terms, self.moves.splitlines())

    def hid_in_private(self, maker: Seat) -> bool:
        """Whether the maker's latest code was hidden on their own screen, with the seats apart ever since."""
        moves = self.match.moves[self.parted_after :]
        return self.is_apart and any(isinstance(m, HideCode | ChangeCode) and m.seat == maker for m in moves)

    def may_be_claimed(self, seat: Seat, now: datetime) -> bool:
        is_overdue = now - self.last_played_at >= CLAIM_AFTER
        return is_overdue and self.is_on_two_screens and self.match.is_kept_waiting(seat)
