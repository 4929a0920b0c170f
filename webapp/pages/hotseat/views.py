"""What a template gets of a match: no code until its round is over."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from webapp.match import SEATS, Format, Mistake, Round, Seat, Sheet, Terms, Turn
from webapp.rules import Code, Feedback, Level, Position
from webapp.scoring import Tally
from webapp.storage.match_models import MatchRecord, SeatRecord

DELETED = "Deleted player"


@dataclass(frozen=True)
class Side:
    name: str
    player_id: int | None  # None for a guest.
    total: int
    as_breaker: Tally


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
    free: bool


@dataclass(frozen=True)
class Pad:
    key: str
    level: Level | None
    terms: Terms
    sides: list[Side]
    rounds: list[RoundView]
    turn: Turn | None
    moves: int
    last_verb: str
    can_stop: bool
    over: bool
    leader: Seat | None

    @classmethod
    def of(cls, record: MatchRecord) -> Self:
        match = record.match
        tallies = [Tally.of(match.breaker_scores(seat), record.rules) for seat in SEATS]
        return cls(
            key=record.key,
            level=record.level,
            terms=match.terms,
            sides=[
                Side(_name(seat), seat.player_id, total, tally)
                for seat, total, tally in zip(record.seats, match.totals, tallies, strict=True)
            ],
            rounds=[RoundView.of(played, place) for place, played in enumerate(match.rounds, start=1)],
            turn=match.round.turn,
            moves=len(match.moves),
            last_verb=match.moves[-1].split()[0] if match.moves else "",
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

    def correction(self, breaker: Seat | None, row: int | None) -> Correction | None:
        for sheet in self.round.sheets:
            if sheet.breaker == breaker and row in sheet.correctable:
                return Correction(
                    sheet, row, free=row == len(sheet.position.history) and not sheet.unanswered
                )
        return None


def _name(seat: SeatRecord) -> str:
    return (seat.player.name if seat.player else seat.guest_name) or DELETED
