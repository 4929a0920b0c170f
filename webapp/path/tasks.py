"""The kinds of task. Each deals its own codes afresh, reads an answer and marks it."""

import functools
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from random import Random
from typing import ClassVar, Literal

from webapp.deduction import Case, Step, puzzles
from webapp.deduction.questions import Asks
from webapp.deduction.steps import Splitter
from webapp.deduction.strikes import Peg
from webapp.language import Message
from webapp.rules import Code, Feedback, Game, Position, Row, RuleError, Rules, feedback, fits

TaskAnswers = tuple[str, ...]
Cell = tuple[str, int]  # Of the notes grid: a digit, and a place from 1.


class TaskOutcome(StrEnum):
    OPEN = auto()
    RIGHT = auto()
    WRONG = auto()
    MENDING = auto()  # A wrong code stays on the board, with ticks, until it fits.
    MENDED = auto()
    LUCKY = auto()  # A game won too soon to show any skill.

    @property
    def is_open(self) -> bool:
        return self in (TaskOutcome.OPEN, TaskOutcome.MENDING)


@dataclass(frozen=True)
class Deal:
    """The codes of one task: the hidden one, the guesses on the board, and any that it asks about."""

    secret: Code = field(repr=False)
    guesses: tuple[Code, ...] = ()
    offered: tuple[Code, ...] = ()

    @property
    def history(self) -> tuple[Row, ...]:
        return tuple(Row(guess, feedback(self.secret, guess)) for guess in self.guesses)


@dataclass(frozen=True)
class PathTask(ABC):
    rules: Rules
    kind: ClassVar[str]  # Names its template.
    offers_help: ClassVar[bool] = False

    def deal(self, dice: Random) -> Deal:
        while not self._suits(deal := self._draw(dice)):
            pass
        return deal

    def choices(self, deal: Deal) -> TaskAnswers:
        """The answers on offer, where there is a button for each."""
        return ()

    def read(self, deal: Deal, answers: TaskAnswers, text: str) -> TaskAnswers:
        """The answers with one more. Raises RuleError for one that cannot be marked, which costs nothing."""
        if text not in self.choices(deal):
            raise RuleError(Message("Choose one of the answers."))
        return (text,)

    def outcome(self, deal: Deal, answers: TaskAnswers) -> TaskOutcome:
        if not answers:
            return TaskOutcome.OPEN
        return TaskOutcome.RIGHT if self.is_right(deal, answers[-1]) else TaskOutcome.WRONG

    def is_slip(self, deal: Deal, answers: TaskAnswers) -> bool:
        """Whether the latest answer counts against the stars. A task counts against them once."""
        return len(answers) == 1 and not self.is_right(deal, answers[0])

    def position(self, deal: Deal, answers: TaskAnswers) -> Position:
        """What the player sees."""
        return Position(self.rules, deal.history)

    @abstractmethod
    def is_right(self, deal: Deal, answer: str) -> bool: ...

    @abstractmethod
    def _draw(self, dice: Random) -> Deal: ...

    def _suits(self, deal: Deal) -> bool:
        return deal.secret not in deal.guesses

    def _code(self, dice: Random, pattern: str | None = None) -> Code:
        """Any code, or one shaped like `aab`, shuffled: a letter is a digit."""
        if pattern is None:
            return "".join(dice.choices(self.rules.symbols, k=self.rules.pegs))
        digits = dict(zip("abcd", dice.sample(self.rules.symbols, len(set(pattern))), strict=False))
        return "".join(digits[letter] for letter in dice.sample(pattern, len(pattern)))

    def _fitting(self, history: tuple[Row, ...]) -> list[Code]:
        return [code for code in self.rules.codes() if fits(code, history)]


@dataclass(frozen=True)
class CountPegs(PathTask):
    """How many of a row's digits are in the right place, in the wrong place, or in the code at all?"""

    counted: Literal["black", "white", "all"]
    kind = "count"

    def choices(self, deal: Deal) -> TaskAnswers:
        return tuple(map(str, range(self.rules.pegs + 1)))

    def is_right(self, deal: Deal, answer: str) -> bool:
        black, white = deal.history[0].reply
        return int(answer) == {"black": black, "white": white, "all": black + white}[self.counted]

    def position(self, deal: Deal, answers: TaskAnswers) -> Position:
        return Position(self.rules, deal.history, deal.secret if answers else None)

    def _draw(self, dice: Random) -> Deal:
        return Deal(self._code(dice, "abc"), (self._code(dice, "abc"),))

    def _suits(self, deal: Deal) -> bool:
        return super()._suits(deal) and sum(deal.history[0].reply) >= 2


@dataclass(frozen=True)
class WhichDigit(PathTask):
    """Which digit earned the one black peg? The pegs do not say, as a second code shows."""

    kind = "which"
    CANNOT_TELL: ClassVar[str] = "?"

    def choices(self, deal: Deal) -> TaskAnswers:
        return (*deal.guesses[0], self.CANNOT_TELL)

    def is_right(self, deal: Deal, answer: str) -> bool:
        return answer == self.CANNOT_TELL

    def _draw(self, dice: Random) -> Deal:
        guess = self._code(dice, "abc")
        others = [digit for digit in self.rules.symbols if digit not in guess]
        codes = tuple(
            "".join(digit if digit == kept else dice.choice(others) for digit in guess) for kept in guess
        )
        return Deal(codes[0], (guess,), offered=codes)


@dataclass(frozen=True)
class PlacePegs(PathTask):
    """The code is on show. Which key pegs does the guess get?"""

    secret_pattern: str
    guess_pattern: str
    kind = "pegs"

    def read(self, deal: Deal, answers: TaskAnswers, text: str) -> TaskAnswers:
        counts = range(self.rules.pegs + 1)
        if text not in {f"{black} {white}" for black in counts for white in counts}:
            raise RuleError(Message("Choose how many black pegs, and how many white."))
        return (text,)

    def is_right(self, deal: Deal, answer: str) -> bool:
        return Feedback(*map(int, answer.split())) == deal.history[0].reply

    def position(self, deal: Deal, answers: TaskAnswers) -> Position:
        if answers:
            return Position(self.rules, deal.history, deal.secret)
        return Position(self.rules, uncovered=deal.secret, unanswered=deal.guesses[0])

    def _draw(self, dice: Random) -> Deal:
        return Deal(self._code(dice, self.secret_pattern), (self._code(dice, self.guess_pattern),))

    def _suits(self, deal: Deal) -> bool:
        """A digit that repeats is in both codes, or it would teach nothing."""
        both = (deal.secret, deal.guesses[0])
        repeated = {digit for code in both for digit in code if code.count(digit) > 1}
        is_shared = all(digit in code for digit in repeated for code in both)
        return super()._suits(deal) and is_shared and any(deal.history[0].reply)


@dataclass(frozen=True)
class DoesItFit(PathTask):
    """Could the offered code be the hidden one? Half of them can, and the others break just one row."""

    rows: int
    kind = "fits"

    def choices(self, deal: Deal) -> TaskAnswers:
        return ("yes", "no")

    def is_right(self, deal: Deal, answer: str) -> bool:
        return (answer == "yes") == fits(deal.offered[0], deal.history)

    def position(self, deal: Deal, answers: TaskAnswers) -> Position:
        return Position(self.rules, deal.history, unanswered=None if answers else deal.offered[0])

    def _draw(self, dice: Random) -> Deal:
        deal = MakeFit(self.rules, self.rows).deal(dice)
        broken = dice.choice([0, 1])
        codes = [
            code
            for code in self.rules.codes()
            if code not in deal.guesses and sum(not fits(code, [row]) for row in deal.history) == broken
        ]
        return replace(deal, offered=(dice.choice(codes),))


@dataclass(frozen=True)
class MakeFit(PathTask):
    """Make any code that fits. There are at least two, and each row rules something out."""

    rows: int
    kind, offers_help = "make", True

    def read(self, deal: Deal, answers: TaskAnswers, text: str) -> TaskAnswers:
        return (*answers[:1], self.rules.read_code(text))

    def is_right(self, deal: Deal, answer: str) -> bool:
        return fits(answer, deal.history)

    def outcome(self, deal: Deal, answers: TaskAnswers) -> TaskOutcome:
        outcome = super().outcome(deal, answers)
        if outcome is TaskOutcome.WRONG:
            return TaskOutcome.MENDING
        return TaskOutcome.MENDED if len(answers) > 1 else outcome

    def _draw(self, dice: Random) -> Deal:
        return Deal(self._code(dice), tuple(self._code(dice) for _ in range(self.rows)))

    def _suits(self, deal: Deal) -> bool:
        rows = deal.history
        if not all(any(reply) for _, reply in rows) or (left := len(self._fitting(rows))) < 2:
            return False
        return all(len(self._fitting(rows[:at] + rows[at + 1 :])) > left for at in range(self.rows))


@dataclass(frozen=True)
class NoPegs(MakeFit):
    """Every row got no pegs. Each rules out two more digits."""

    kind = "no_pegs"

    def _draw(self, dice: Random) -> Deal:
        digits = dice.sample(self.rules.symbols, self.rules.digits)
        pairs = [digits[2 * row : 2 * row + 2] * self.rules.pegs for row in range(self.rows)]
        guesses = tuple("".join(pair[: self.rules.pegs]) for pair in pairs)
        return Deal(digits[-1] * self.rules.pegs, guesses)

    def _suits(self, deal: Deal) -> bool:
        return True


@dataclass(frozen=True)
class ReadGrid(MakeFit):
    """No row got a black peg, so the notes grid has just one digit left in each place."""

    kind, offers_help = "grid", False

    def _draw(self, dice: Random) -> Deal:
        secret = self._code(dice, "abc")
        places = [dice.sample(self.rules.symbols.replace(digit, ""), self.rows) for digit in secret]
        return Deal(secret, tuple(map("".join, zip(*places, strict=True))))

    def _suits(self, deal: Deal) -> bool:
        return all(any(reply) for _, reply in deal.history)


@dataclass(frozen=True)
class SolvePuzzle(MakeFit):
    """An Easy puzzle of at most so many rows."""

    kind = "puzzle"

    def _draw(self, dice: Random) -> Deal:
        rows = puzzles.rows_of(dice.choice(puzzles.book()[puzzles.Difficulty.EASY]))
        [secret] = self._fitting(rows)
        return Deal(secret, tuple(guess for guess, _ in rows))

    def _suits(self, deal: Deal) -> bool:
        return len(deal.guesses) <= self.rows


@dataclass(frozen=True)
class PickCase(PathTask):
    """Row 1 has all but one of its digits right, which makes a case for each gap. Row 2 leaves one."""

    kind = "cases"

    def step(self, history: tuple[Row, ...]) -> Step:
        splitter, blank = Splitter(self.rules, dict(enumerate(history, start=1))), Case.blank(self.rules)
        options = splitter.options(blank)
        return splitter.step(next(option for option in options if option.question[:2] == (Asks.PLACES, 1)))

    def cases(self, history: tuple[Row, ...]) -> dict[str, Case]:
        return {case.pattern: case for case, _ in self.step(history).outcomes}

    def choices(self, deal: Deal) -> TaskAnswers:
        return tuple(self.cases(deal.history))

    def is_right(self, deal: Deal, answer: str) -> bool:
        return answer == self.step(deal.history).staying[0].pattern

    def _draw(self, dice: Random) -> Deal:
        return Deal(self._code(dice), (self._code(dice, "abc"), self._code(dice)))

    def _suits(self, deal: Deal) -> bool:
        if deal.history[0].reply != (self.rules.pegs - 1, 0) or not super()._suits(deal):
            return False
        strikes = [strike for _, strike in self.step(deal.history).outcomes if strike]
        is_plain = all(strike.counted is not Peg.WHITE for strike in strikes)  # White is hardest to count.
        return is_plain and len(strikes) == self.rules.pegs - 1


@dataclass(frozen=True)
class CrossOut(PathTask):
    """Cross out in the notes grid what a row without black pegs rules out. An answer is like `4:1 2:2`."""

    has_pegs: bool
    kind = "cross"

    def read(self, deal: Deal, answers: TaskAnswers, text: str) -> TaskAnswers:
        cells = [f"{digit}:{place}" for digit in self.rules.symbols for place in _places(self.rules)]
        if not (chosen := [cell for cell in cells if cell in text.split()]):
            raise RuleError(Message("First tap the digits that you want to cross out."))
        return (" ".join(chosen),)

    def is_right(self, deal: Deal, answer: str) -> bool:
        chosen = {(cell[0], int(cell[2:])) for cell in answer.split()}
        possible = {cell for code in self._fitting(deal.history) for cell in _cells(code)}
        return chosen >= crosses(self.position(deal, ())) and not chosen & possible

    def _draw(self, dice: Random) -> Deal:
        return Deal(self._code(dice), (self._code(dice, "abc" if self.has_pegs else "aab"),))

    def _suits(self, deal: Deal) -> bool:
        black, white = deal.history[0].reply
        return not black and bool(white) == self.has_pegs


@dataclass(frozen=True)
class ChooseOpening(PathTask):
    """Which first guess usually leaves the fewest codes?"""

    patterns: tuple[str, ...]
    kind = "opening"

    def choices(self, deal: Deal) -> TaskAnswers:
        return deal.offered

    def is_right(self, deal: Deal, answer: str) -> bool:
        return answer == min(deal.offered, key=self.usually_left)

    def usually_left(self, guess: Code) -> int:
        return _usually_left(self.rules, guess)

    def _draw(self, dice: Random) -> Deal:
        patterns = dice.sample(self.patterns, len(self.patterns))
        return Deal(self._code(dice), offered=tuple(self._code(dice, pattern) for pattern in patterns))


@dataclass(frozen=True)
class WholeGame(PathTask):
    """The answers are its guesses. Each that does not fit is a slip, however soon the code is found."""

    has_ticks: bool
    kind, offers_help = "game", True
    FEWEST_GUESSES: ClassVar[int] = 3

    def read(self, deal: Deal, answers: TaskAnswers, text: str) -> TaskAnswers:
        return Game(self.rules, deal.secret, answers).play(text).guesses

    def is_right(self, deal: Deal, answer: str) -> bool:
        return answer == deal.secret

    def outcome(self, deal: Deal, answers: TaskAnswers) -> TaskOutcome:
        if not self.position(deal, answers).over:
            return TaskOutcome.OPEN
        return TaskOutcome.LUCKY if len(answers) < self.FEWEST_GUESSES else super().outcome(deal, answers)

    def is_slip(self, deal: Deal, answers: TaskAnswers) -> bool:
        return not fits(answers[-1], self.position(deal, answers).history[:-1])

    def position(self, deal: Deal, answers: TaskAnswers) -> Position:
        return Game(self.rules, deal.secret, answers).position

    def _draw(self, dice: Random) -> Deal:
        return Deal(self._code(dice))


def crosses(position: Position) -> set[Cell]:
    """What the rows without black pegs rule out at a glance."""
    found: set[Cell] = set()
    for guess, (black, white) in position.history:
        if not black + white:
            found |= {(digit, place) for digit in guess for place in _places(position.rules)}
        elif not black:
            found |= _cells(guess)
    return found


def earned_pegs(secret: Code, guess: Code) -> list[str | None]:
    """For each digit of the guess, the key peg that it earns: `black`, `white` or none."""
    pairs = list(zip(secret, guess, strict=True))
    spare = Counter(hidden for hidden, tried in pairs if hidden != tried)
    earned: list[str | None] = []
    for hidden, tried in pairs:
        earned.append("black" if hidden == tried else "white" if spare[tried] > 0 else None)
        spare[tried] -= hidden != tried
    return earned


def _places(rules: Rules) -> range:
    return range(1, rules.pegs + 1)


def _cells(code: Code) -> set[Cell]:
    return {(digit, place) for place, digit in enumerate(code, start=1)}


@functools.cache
def _usually_left(rules: Rules, guess: Code) -> int:
    sizes = Counter(feedback(code, guess) for code in rules.codes()).values()
    return round(sum(size * size for size in sizes) / rules.code_count)
