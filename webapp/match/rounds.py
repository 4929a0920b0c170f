"""A round: its moves, who acts next, and what it scores."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from webapp.language import Message
from webapp.match.replies import any_code_fits, check_row
from webapp.match.terms import SEATS, WRONG_REPLY_POINTS, Format, MatchTerms, Seat, other
from webapp.rules import Code, Feedback, Game, Mistake, Position, RuleError


class TurnTask(StrEnum):
    CODE = "code"
    HAND_OVER = "hand-over"
    GUESS = "guess"
    REPLY = "reply"
    REVEAL = "reveal"


_TIME_FOR = {
    TurnTask.CODE: Message("It is time for a code."),
    TurnTask.GUESS: Message("It is time for a guess."),
    TurnTask.REPLY: Message("It is time for a reply."),
    TurnTask.REVEAL: Message("It is time to reveal the code."),
}


class Turn(NamedTuple):
    """Who does what next, and in whose game."""

    task: TurnTask
    seat: Seat
    breaker: Seat


@dataclass(frozen=True)
class MatchRound:
    terms: MatchTerms
    number: int  # A replayed round keeps its number.
    games: dict[Seat, Game]  # By breaker, in the order of guessing.
    late: dict[Seat, dict[int, Feedback]] = field(default_factory=dict)  # Corrections, by breaker and row.
    handing_over: bool = False
    stopped: bool = False  # Broken off, because no code fits a breaker's replies.
    cut_short: bool = False  # The match was given up during it, so it scores nothing.

    @classmethod
    def blank(cls, terms: MatchTerms, number: int) -> Self:
        """The seats take turns to open: as the maker in Classic, with the first guess in Duel."""
        opener = (number - 1) % 2
        breakers = (opener, other(opener)) if terms.format == Format.DUEL else (other(opener),)
        # By hand, the hand-over is the time to write the codes down.
        return cls(terms, number, dict.fromkeys(breakers, Game(terms.rules)), handing_over=terms.by_hand)

    @cached_property
    def due(self) -> list[Turn]:
        """What the round waits for. In a Duel, both may owe a code at once."""
        if self.cut_short:
            return []
        unknown = [breaker for breaker, game in reversed(self.games.items()) if game.secret is None]
        if unhidden := [breaker for breaker in unknown if breaker not in self._answered_by_hand()]:
            return [Turn(TurnTask.CODE, other(breaker), breaker) for breaker in unhidden]
        if self._guessing_is_over():
            return [Turn(TurnTask.REVEAL, other(breaker), breaker) for breaker in unknown]
        breaker = min(self.games, key=self._rows)
        if self.games[breaker].covered.unanswered:
            return [Turn(TurnTask.REPLY, other(breaker), breaker)]
        return [Turn(TurnTask.GUESS, breaker, breaker)]

    @property
    def turn(self) -> Turn | None:
        """At one screen, where one thing happens at a time. None once the round is over."""
        if self.over:
            return None
        return self.due[0]._replace(task=TurnTask.HAND_OVER) if self.handing_over else self.due[0]

    def turn_for(self, seats: Collection[Seat]) -> Turn | None:
        """On a screen of its own a seat has no hand-overs, and its own task comes first."""
        if len(seats) == len(SEATS):
            return self.turn
        return min(self.due, key=lambda turn: turn.seat not in seats, default=None)

    @property
    def over(self) -> bool:
        return not self.due

    @property
    def stands(self) -> bool:
        """Whether it was played to its end, and is not to be replayed."""
        return self.over and not self.void and not self.cut_short

    @property
    def void(self) -> bool:
        """Whether the round is to be replayed."""
        return self.terms.format == Format.CLASSIC and any(map(self.mistakes, self.games))

    @property
    def open_to_correction(self) -> bool:
        """Replies given by hand are, until a code is revealed."""
        secrets = [self.games[breaker].secret for breaker in self._answered_by_hand()]
        return bool(secrets) and not any(secrets) and not self.cut_short

    @property
    def can_stop(self) -> bool:
        return any(map(self.is_contradictory, self._answered_by_hand())) and not self._guessing_is_over()

    @cached_property
    def points(self) -> tuple[int, ...]:
        """By seat, once the round is over: guesses in Classic, where few are good, and a win in Duel."""
        scored = self._scored() if self.over and not self.cut_short else {}
        return tuple(scored.get(seat, 0) for seat in SEATS)

    def position(self, breaker: Seat) -> Position:
        """What both players may see of a game."""
        game = self.games[breaker]
        return replace(game.covered, uncovered=game.secret) if self.over else game.covered

    def is_contradictory(self, breaker: Seat) -> bool:
        return self.open_to_correction and not any_code_fits(self.terms.rules, self.position(breaker).history)

    def mistakes(self, breaker: Seat) -> dict[int, Mistake]:
        """The first wrong reply in each row. Of a late correction and the reply that stood, one is wrong."""
        if not self.terms.by_hand or self.cut_short:
            return {}
        return {each.row: each for each in (*self.corrected(breaker).mistakes, *self.games[breaker].mistakes)}

    def corrected(self, breaker: Seat) -> Game:
        """A game with its maker's last word on each reply."""
        game = self.games[breaker]
        for number, reply in self.late.get(breaker, {}).items():
            game = game.correct(number, reply)
        return game

    def free_row(self, breaker: Seat) -> int | None:
        """A reply is free to correct until the breaker's next guess."""
        return None if self.position(breaker).unanswered else self._rows(breaker) or None

    def to_review(self, breaker: Seat) -> Game | None:
        """A finished game as if it were solo, unless it is blank or its replies misled the breaker."""
        game = self.games.get(breaker)
        if game is None or not self.stands or not game.guesses or self.mistakes(breaker):
            return None
        # Whoever lost a duel ran out of turns, and did not resign.
        rules = game.rules if game.covered.over else replace(game.rules, turns=len(game.guesses))
        return Game(rules, game.secret, game.guesses)

    def misfits(self, maker: Seat, code: Code) -> tuple[Mistake, ...]:
        """The replies that would be wrong if `maker` revealed this code."""
        self._game_for(TurnTask.REVEAL, maker)
        game = self.corrected(other(maker))
        return replace(game, secret=code).mistakes

    def may_replace(self, maker: Seat) -> bool:
        """A hidden code can be changed until the round's first guess."""
        game = self.games.get(other(maker))
        is_begun = self.over or any(each.guesses for each in self.games.values())
        return game is not None and game.secret is not None and not is_begun

    def hide(self, maker: Seat, code: Code) -> Self:
        game = self._game_for(TurnTask.CODE, maker)
        return self._with(other(maker), game.with_secret(code), handing_over=True)

    def replace_code(self, maker: Seat, code: Code) -> Self:
        if not self.may_replace(maker):
            raise RuleError(Message("A code can be changed only until the first guess."))
        return self._with(other(maker), self.games[other(maker)].with_secret(code), self.handing_over)

    def guess(self, breaker: Seat, code: Code) -> Self:
        return self._with(breaker, self._game_for(TurnTask.GUESS, breaker).play(code))

    def reply(self, maker: Seat, reply: Feedback) -> Self:
        game = self._game_for(TurnTask.REPLY, maker).reply(reply)
        check_row(game.rules, game.covered.history[-1])
        return self._with(other(maker), game)

    def correct(self, maker: Seat, number: int, reply: Feedback) -> Self:
        """Done too late, a correction ends the guessing."""
        breaker = other(maker)
        if breaker not in self._answered_by_hand() or not self.open_to_correction:
            raise RuleError(
                Message("Only a reply given by hand can be corrected, and only until a code is revealed.")
            )
        late, game = self.late.get(breaker, {}), self.games[breaker].correct(number, reply)
        if number in late:
            raise RuleError(Message("Row {row} is corrected already.", row=number))
        check_row(game.rules, game.covered.history[number - 1])
        if game == self.games[breaker]:
            raise RuleError(Message("Row {row} already has that reply.", row=number))
        if number != self.free_row(breaker):
            return replace(self, late=self.late | {breaker: late | {number: reply}})
        changed = self._with(breaker, game)
        return replace(changed, stopped=self.stopped and any(map(changed.is_contradictory, self.games)))

    def stop(self) -> Self:
        """Go straight to the reveal, since no guess could be right."""
        if not self.can_stop:
            raise RuleError(Message("A round can be stopped only while no code fits its replies."))
        return replace(self, stopped=True)

    def reveal(self, maker: Seat, code: Code) -> Self:
        game = self._game_for(TurnTask.REVEAL, maker)
        # A guess that never got its reply does not count.
        return self._with(other(maker), replace(game, secret=code, guesses=game.guesses[: len(game.by_hand)]))

    def take_over(self) -> Self:
        if not self.handing_over:
            raise self._not_due(TurnTask.HAND_OVER)
        return replace(self, handing_over=False)

    def _game_for(self, task: TurnTask, seat: Seat) -> Game:
        for turn in self.due:
            if (turn.task, turn.seat) == (task, seat):
                return self.games[turn.breaker]
        raise self._not_due(task)

    def _not_due(self, task: TurnTask) -> RuleError:
        if self.over:
            return RuleError(Message("This round is over."))
        due = self.due[0].task
        return RuleError(Message("It is not your turn.") if due == task else _TIME_FOR[due])

    def _with(self, breaker: Seat, game: Game, handing_over: bool = False) -> Self:
        return replace(self, games=self.games | {breaker: game}, handing_over=handing_over)

    def _answered_by_hand(self) -> list[Seat]:
        return [breaker for breaker in self.games if self.terms.is_on_paper(other(breaker))]

    def _rows(self, breaker: Seat) -> int:
        return len(self.games[breaker].covered.history)

    def _guessing_is_over(self) -> bool:
        """A game that is won or full ends the round, once the other has had as many guesses."""
        fewest = min(map(self._rows, self.games))
        ended = (game.covered.over and self._rows(breaker) == fewest for breaker, game in self.games.items())
        return self.stopped or bool(self.late) or any(ended)

    def _scored(self) -> dict[Seat, int]:
        scores = {breaker: game.covered.score for breaker, game in self.games.items()}
        if self.terms.format == Format.CLASSIC:
            ((breaker, score),) = scores.items()
            return {other(breaker): WRONG_REPLY_POINTS} if self.void else {breaker: score}
        best = [breaker for breaker, score in scores.items() if score == min(scores.values())]
        winners = list(filter(self.mistakes, self.games)) or best
        return {winners[0]: 1} if len(winners) == 1 else {}
