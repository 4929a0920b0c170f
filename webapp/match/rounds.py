"""A round: who acts next, and what it scores."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from webapp.match.sheets import Sheet
from webapp.match.terms import SEATS, WRONG_REPLY_POINTS, Format, Seat, Terms, other
from webapp.rules import Position


class Stage(StrEnum):
    CODE = "code"
    HAND_OVER = "hand-over"
    GUESS = "guess"
    REPLY = "reply"
    REVEAL = "reveal"


class Turn(NamedTuple):
    """Who does what next, and on whose sheet."""

    stage: Stage
    seat: Seat
    breaker: Seat


@dataclass(frozen=True)
class Round:
    terms: Terms
    number: int  # A replayed round keeps its number.
    sheets: tuple[Sheet, ...]  # In the order of guessing.
    handing_over: bool = False
    stopped: bool = False  # Broken off, because no code fits a sheet.

    @classmethod
    def blank(cls, terms: Terms, number: int) -> Self:
        """The seats take turns to open: as the maker in Classic, with the first guess in Duel."""
        opener = (number - 1) % 2
        breakers = (opener, other(opener)) if terms.format == Format.DUEL else (other(opener),)
        sheets = tuple(Sheet(terms.rules, breaker) for breaker in breakers)
        # By hand, the hand-over is the time to write the codes down.
        return cls(terms, number, sheets, handing_over=terms.by_hand)

    @cached_property
    def turn(self) -> Turn | None:
        """None once the round is over."""
        turn = self._next_turn()
        return turn._replace(stage=Stage.HAND_OVER) if turn and self.handing_over else turn

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def void(self) -> bool:
        """Whether the round is to be replayed."""
        return self.terms.format == Format.CLASSIC and bool(self.sheets[0].mistakes)

    @property
    def open_to_correction(self) -> bool:
        """Replies given by hand are, until a code is revealed."""
        return self.terms.by_hand and all(sheet.secret is None for sheet in self.sheets)

    @property
    def points(self) -> tuple[int, ...]:
        """By seat. Nothing is scored until the round is over."""
        scored = self._scored() if self.over else {}
        return tuple(scored.get(seat, 0) for seat in SEATS)

    def sheet_of(self, breaker: Seat) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.breaker == breaker), None)

    def position(self, sheet: Sheet) -> Position:
        """What both players may see of a sheet."""
        return replace(sheet.position, uncovered=sheet.secret) if self.over else sheet.position

    def with_sheet(self, changed: Sheet) -> Self:
        sheets = tuple(changed if sheet.breaker == changed.breaker else sheet for sheet in self.sheets)
        return replace(self, sheets=sheets)

    def _next_turn(self) -> Turn | None:
        unknown = [sheet for sheet in reversed(self.sheets) if sheet.secret is None]
        if unknown and not self.terms.by_hand:
            return Turn(Stage.CODE, unknown[0].maker, unknown[0].breaker)
        if self._guessing_is_over():
            return Turn(Stage.REVEAL, unknown[0].maker, unknown[0].breaker) if unknown else None
        sheet = min(self.sheets, key=lambda sheet: len(sheet.rows))
        if sheet.unanswered:
            return Turn(Stage.REPLY, sheet.maker, sheet.breaker)
        return Turn(Stage.GUESS, sheet.breaker, sheet.breaker)

    def _guessing_is_over(self) -> bool:
        """A sheet that is broken or full ends the round, once the other has had as many guesses."""
        if self.stopped or any(sheet.late_corrections for sheet in self.sheets):
            return True
        fewest = min(len(sheet.rows) for sheet in self.sheets)
        return any(sheet.position.over and len(sheet.rows) == fewest for sheet in self.sheets)

    def _scored(self) -> dict[Seat, int]:
        if self.terms.format == Format.CLASSIC:
            (sheet,) = self.sheets
            return {sheet.breaker: WRONG_REPLY_POINTS} if self.void else {sheet.maker: sheet.position.score}
        winners = [sheet.breaker for sheet in self.sheets if sheet.mistakes]
        if not winners:
            best = min(sheet.position.score for sheet in self.sheets)
            winners = [sheet.breaker for sheet in self.sheets if sheet.position.score == best]
        return {winners[0]: 1} if len(winners) == 1 else {}
