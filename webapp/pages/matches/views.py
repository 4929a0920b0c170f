"""What a template gets of a match: no code until its round is over."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from webapp.match import Format, Match, Mistake, Round, Seat, Sheet, Terms, Turn
from webapp.rules import Code, Feedback, Level, Position
from webapp.scoring import Tally
from webapp.storage.match_models import STAND_INS, MatchRecord, SeatRecord
from webapp.web import visitor

DELETED = "Deleted player"


@dataclass(frozen=True)
class Side:
    name: str
    is_guest: bool
    total: int
    as_breaker: Tally

    @classmethod
    def of(cls, seat: SeatRecord, record: MatchRecord, match: Match) -> Self:
        name = seat.player.name if seat.player else seat.guest_name
        # An open match is shown only in its own browser.
        is_credited = seat.result is not None if match.over else seat.player in visitor.roster().players
        as_breaker = Tally.of(match.breaker_scores(seat.seat), record.rules)
        return cls(name or DELETED, bool(name) and not is_credited, match.totals[seat.seat], as_breaker)

    @property
    def is_namesake(self) -> bool:
        """Whether this guest goes by the name of a player who is signed in elsewhere."""
        return self.is_guest and self.name not in STAND_INS


@dataclass(frozen=True)
class SheetView:
    breaker: Seat
    maker: Seat
    position: Position
    unanswered: Code | None
    late_corrections: dict[int, Feedback]
    mistakes: dict[int, Mistake]
    contradictory: bool
    correctable: list[int]
    free_row: int | None  # The one that can still be corrected at no cost.
    reviewable: bool

    @classmethod
    def of(cls, sheet: Sheet, played: Round) -> Self:
        late = dict(sheet.late_corrections)
        numbers = range(1, len(sheet.rows) + 1) if played.open_to_correction else ()
        return cls(
            breaker=sheet.breaker,
            maker=sheet.maker,
            position=played.position(sheet),
            unanswered=sheet.unanswered,
            late_corrections=late,
            mistakes={mistake.row: mistake for mistake in sheet.mistakes} if played.over else {},
            contradictory=played.open_to_correction and sheet.contradictory,
            correctable=[number for number in numbers if number not in late],
            free_row=next(filter(sheet.is_free_to_correct, numbers), None),
            reviewable=played.over and sheet.game is not None,
        )


@dataclass(frozen=True)
class RoundView:
    place: int  # Among all rounds, replayed ones too.
    number: int
    sheets: list[SheetView]
    points: tuple[int, ...]
    over: bool
    void: bool

    @classmethod
    def of(cls, played: Round, place: int) -> Self:
        sheets = [SheetView.of(sheet, played) for sheet in played.sheets]
        return cls(place, played.number, sheets, played.points, played.over, played.void)


class Correction(NamedTuple):
    """A reply that its maker is about to change."""

    sheet: SheetView
    row: int


@dataclass(frozen=True)
class Pad:
    key: str
    level: Level | None
    terms: Terms
    sides: list[Side]
    rounds: list[RoundView]
    turn: Turn | None
    moves: int
    can_stop: bool
    over: bool
    leader: Seat | None

    @classmethod
    def of(cls, record: MatchRecord) -> Self:
        match = record.match
        return cls(
            key=record.key,
            level=record.level,
            terms=match.terms,
            sides=[Side.of(seat, record, match) for seat in record.seats],
            rounds=[RoundView.of(played, place) for place, played in enumerate(match.rounds, start=1)],
            turn=match.round.turn,
            moves=len(match.moves),
            can_stop=match.can_stop,
            over=match.over,
            leader=match.leader,
        )

    @property
    def round(self) -> RoundView:
        return self.rounds[-1]

    @property
    def is_duel(self) -> bool:
        return self.terms.format == Format.DUEL

    @property
    def sheet_in_play(self) -> SheetView | None:
        return self._sheet_of(self.turn.breaker) if self.turn else None

    @property
    def is_last_guess(self) -> bool:
        """Whether the sheet in play is at its last row, or the other player has broken their code."""
        sheet, is_broken = self.sheet_in_play, any(each.position.won for each in self.round.sheets)
        return sheet is not None and (is_broken or len(sheet.position.history) == self.terms.rules.turns - 1)

    def correction(self, breaker: Seat | None, row: int | None) -> Correction | None:
        sheet = self._sheet_of(breaker)
        return Correction(sheet, row) if sheet and row in sheet.correctable else None

    def _sheet_of(self, breaker: Seat | None) -> SheetView | None:
        return next((sheet for sheet in self.round.sheets if sheet.breaker == breaker), None)
