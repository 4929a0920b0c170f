"""A match is its terms and its moves. Everything else is derived by playing them again."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from webapp.match.rounds import Round, Stage
from webapp.match.sheets import Sheet
from webapp.match.terms import SEATS, Format, Seat, Terms
from webapp.rules import Feedback, RuleError

# Corrections and replayed rounds have no end of their own. The longest match without them has 649 moves.
MOST_MOVES = 2000

# A verb and its arguments, such as "guess 1122". Stored matches depend on the exact spelling.
Move = str


@dataclass(frozen=True)
class Match:
    terms: Terms
    rounds: tuple[Round, ...]  # The last is the current one.
    moves: tuple[Move, ...] = field(default=(), repr=False)  # They hold the codes.

    @classmethod
    def start(cls, terms: Terms) -> Self:
        return cls(terms, (Round.blank(terms, 1),))

    @classmethod
    def replay(cls, terms: Terms, moves: Iterable[Move]) -> Self:
        match = cls.start(terms)
        for move in moves:
            match = match._play(move)
        return match

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def over(self) -> bool:
        return self.round.over and not self.round.void and self.round.number == self.terms.rounds

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(each.points[seat] for each in self.rounds) for seat in SEATS)

    @property
    def leader(self) -> Seat | None:
        """The winner, once the match is over. None while the totals are level."""
        first, second = self.totals
        return None if first == second else int(second > first)

    def breaker_scores(self, seat: Seat) -> list[int]:
        """What each Classic round that stood cost `seat`, scored as a solo game is."""
        if self.terms.format != Format.CLASSIC:
            return []
        sheets = (each.sheet_of(seat) for each in self.rounds if each.over and not each.void)
        return [sheet.position.score for sheet in sheets if sheet]

    def make_code(self, text: str) -> Self:
        sheet, code = self._sheet_for(Stage.CODE), self.terms.rules.read_code(text)
        return self._moved(
            f"code {code}", replace(self.round.with_sheet(sheet.with_secret(code)), handing_over=True)
        )

    def go_on(self) -> Self:
        """Past a hand-over, or from a finished round to the next."""
        if self.round.over and not self.over:
            following = Round.blank(self.terms, self.round.number + (not self.round.void))
            return replace(self._moved("ready", self.round), rounds=(*self.rounds, following))
        self._sheet_for(Stage.HAND_OVER)
        return self._moved("ready", replace(self.round, handing_over=False))

    def guess(self, text: str) -> Self:
        sheet = self._sheet_for(Stage.GUESS)
        code = sheet.position.read_guess(text)
        return self._moved(f"guess {code}", self.round.with_sheet(sheet.guess(code)))

    def reply(self, reply: Feedback) -> Self:
        sheet = self._sheet_for(Stage.REPLY).reply(reply)
        return self._moved(f"reply {reply.black} {reply.white}", self.round.with_sheet(sheet))

    def correct(self, breaker: Seat, row: int, reply: Feedback) -> Self:
        """Change a reply on `breaker`'s sheet. Done too late, it ends the guessing."""
        sheet = self.round.sheet_of(breaker)
        if sheet is None or not self.round.open_to_correction:
            raise RuleError("Only a reply given by hand can be corrected, and only until a code is revealed.")
        changed = self.round.with_sheet(sheet.correct(row, reply))
        if changed.stopped and not any(each.contradictory for each in changed.sheets):
            changed = replace(changed, stopped=False)
        return self._moved(f"correct {breaker} {row} {reply.black} {reply.white}", changed)

    @property
    def can_stop(self) -> bool:
        turn = self.round.turn
        is_guessing = self.terms.by_hand and turn is not None and turn.stage != Stage.REVEAL
        return is_guessing and any(sheet.contradictory for sheet in self.round.sheets)

    def stop(self) -> Self:
        """Go straight to the reveal, since no guess could be right."""
        if not self.can_stop:
            raise RuleError("A round can be stopped only while no code fits its replies.")
        return self._moved("stop", replace(self.round, stopped=True))

    def reveal(self, text: str) -> Self:
        sheet, code = self._sheet_for(Stage.REVEAL), self.terms.rules.read_code(text)
        return self._moved(f"reveal {code}", self.round.with_sheet(sheet.with_secret(code)))

    def _sheet_for(self, stage: Stage) -> Sheet:
        turn = self.round.turn
        if turn is None:
            raise RuleError("This match is over." if self.over else "This round is over.")
        if turn.stage != stage:
            raise RuleError(f"It is time for a {turn.stage}, not a {stage}.")
        return next(sheet for sheet in self.round.sheets if sheet.breaker == turn.breaker)

    def _moved(self, move: Move, changed: Round) -> Self:
        if len(self.moves) >= MOST_MOVES:
            raise RuleError(f"A match has at most {MOST_MOVES:,} moves. Abandon this one, and start another.")
        return replace(self, rounds=(*self.rounds[:-1], changed), moves=(*self.moves, move))

    def _play(self, move: Move) -> Self:
        match move.split():
            case ["code", code]:
                return self.make_code(code)
            case ["ready"]:
                return self.go_on()
            case ["guess", code]:
                return self.guess(code)
            case ["reply", black, white]:
                return self.reply(Feedback(int(black), int(white)))
            case ["correct", breaker, row, black, white]:
                return self.correct(int(breaker), int(row), Feedback(int(black), int(white)))
            case ["stop"]:
                return self.stop()
            case ["reveal", code]:
                return self.reveal(code)
        raise ValueError("A stored match holds a move that this version does not know.")
