"""The rules of the game: boards, codes, key pegs and one game's course."""

import itertools
import math
import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from webapp.language import Message, PluralMessage, _

SYMBOLS = "1234567890AB"
BOUNDS = {"digits": range(2, len(SYMBOLS) + 1), "pegs": range(2, 11), "turns": range(1, 31)}

Code = str


class RuleError(ValueError):
    """Something the rules refuse. Its `Message` is worded for whoever reads it."""


class OutOfDateError(Exception):
    """A move was meant for a position that is no longer the current one."""


class Feedback(NamedTuple):
    """The key pegs that answer a guess."""

    black: int
    white: int

    @property
    def score(self) -> int:
        """Kalisker and Camens's Score, which also numbers the replies from 0."""
        found = self.black + self.white
        return found * (found + 1) // 2 + self.black

    def __str__(self) -> str:
        # Translators: key pegs, read aloud. Use a form that is right for any number.
        return _("{black} black, {white} white", black=self.black, white=self.white)


class Row(NamedTuple):
    """A guess and its reply."""

    guess: Code
    reply: Feedback


class Mistake(NamedTuple):
    """A wrong reply beside the right one. Rows are counted from 1."""

    row: int
    given: Feedback
    right: Feedback


History = Sequence[tuple[Code, Feedback]]


def feedback(secret: Code, guess: Code) -> Feedback:
    """The key pegs that `guess` draws, each digit of the secret counting once."""
    if len(secret) != len(guess):
        raise RuleError(f"A guess of {len(guess)} digits cannot be compared with a code of {len(secret)}.")
    black = sum(hidden == tried for hidden, tried in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(digit), guess.count(digit)) for digit in set(guess))
    return Feedback(black, shared - black)


def fits(code: Code, history: History) -> bool:
    """Whether `code`, as the secret, would have drawn exactly these replies."""
    return all(feedback(code, guess) == reply for guess, reply in history)


def spaced(code: Iterable[str]) -> str:
    """A code as it is read aloud: `1 3 4 4`, not one thousand three hundred and forty-four."""
    return " ".join(code)


@dataclass(frozen=True)
class Rules:
    """A board: how many digits and pegs, whether a digit may repeat, and how many guesses."""

    digits: int = 6
    pegs: int = 4
    repeats: bool = True
    turns: int = 9

    def __post_init__(self) -> None:
        for name, allowed in BOUNDS.items():
            if not isinstance(value := getattr(self, name), int) or value not in allowed:
                raise out_of_bounds(name, repr(value))
        if not self.repeats and self.pegs > self.digits:
            raise RuleError(
                Message("Without repeats, {pegs} pegs need at least {pegs} digits.", pegs=self.pegs)
            )

    @classmethod
    def from_board(cls, text: str, repeats: bool = True, turns: int = 9) -> Self:
        """The rules of a board typed as `6x4`: digits first, then pegs."""
        found = re.fullmatch(r"\s*(\d{1,3})\s*[xX×*]\s*(\d{1,3})\s*", unicodedata.normalize("NFKC", text))
        if not found:
            raise RuleError(Message("Write a board as digits x pegs, such as 6x4."))
        return cls(int(found[1]), int(found[2]), repeats, turns)

    @property
    def board(self) -> str:
        return f"{self.digits}x{self.pegs}"

    @property
    def symbols(self) -> str:
        return SYMBOLS[: self.digits]

    @property
    def symbols_in_words(self) -> str:
        """The digits in play, for a sentence: `1 to 6`, or `0 to 9, A and B`."""
        return str(self._digits_in_play)

    @property
    def _digits_in_play(self) -> Message:
        # Translators: these stand after "digits from" or "use". Write them without a preposition.
        others = {2: Message("1 and 2"), 11: Message("0 to 9 and A"), 12: Message("0 to 9, A and B")}
        first, last = (0, 9) if self.digits == 10 else (1, self.digits)
        return others.get(self.digits, Message("{first} to {last}", first=first, last=last))

    @property
    def code_count(self) -> int:
        return int(self.digits**self.pegs) if self.repeats else math.perm(self.digits, self.pegs)

    def codes(self) -> Iterator[Code]:
        """Every code, lowest first in the order of SYMBOLS."""
        if self.repeats:
            return map("".join, itertools.product(self.symbols, repeat=self.pegs))
        return map("".join, itertools.permutations(self.symbols, self.pegs))

    def random_code(self) -> Code:
        """A secret that nobody can predict."""
        source = secrets.SystemRandom()
        if self.repeats:
            return "".join(source.choice(self.symbols) for _ in range(self.pegs))
        return "".join(source.sample(self.symbols, self.pegs))

    def read_code(self, text: str) -> Code:
        """The code that a person meant by `text`, or a RuleError that says what is wrong with it."""
        code = "".join(map(_as_symbol, unicodedata.normalize("NFKC", text)))
        for symbol in code:
            if symbol not in self.symbols:
                digits = self._digits_in_play
                raise RuleError(
                    Message("{symbol} is not on this board: use {digits}.", symbol=symbol, digits=digits)
                    if symbol.isprintable()
                    else Message("That character is not on this board: use {digits}.", digits=digits)
                )
        if len(code) != self.pegs:
            raise RuleError(
                Message("A code has {pegs} digits, and this has {typed}.", pegs=self.pegs, typed=len(code))
                if code
                else Message("A code has {pegs} digits, and this has none.", pegs=self.pegs)
            )
        if not self.repeats and len(set(code)) < self.pegs:
            digit = max(code, key=code.count)
            raise RuleError(
                Message("No repeats on this board: {digit} is there more than once.", digit=digit)
            )
        return code

    def check_reply(self, reply: Feedback) -> None:
        """Refuse key pegs that no guess could ever draw on this board."""
        black, white = reply
        if black < 0 or white < 0 or black + white > self.pegs:
            raise RuleError(
                PluralMessage(
                    "A reply has zero to {spelled} key peg in all.",
                    "A reply has zero to {spelled} key pegs in all.",
                    count=self.pegs,
                )
            )
        if black == self.pegs - 1 and white == 1:
            raise RuleError(
                PluralMessage(
                    "One black peg and one white cannot happen: the last digit has no other place.",
                    "{Spelled} black pegs and one white cannot happen: the last digit has no other place.",
                    count=black,
                )
            )
        if not self.repeats and black + white < (least := 2 * self.pegs - self.digits):
            raise RuleError(
                PluralMessage(
                    "On this board every guess draws at least one key peg.",
                    "On this board every guess draws at least {spelled} key pegs.",
                    count=least,
                )
            )


def out_of_bounds(name: str, given: str) -> RuleError:
    """For a size of a board that is not among its BOUNDS."""
    least, most = BOUNDS[name][0], BOUNDS[name][-1]
    refusals = {
        "digits": Message(
            "A board has {least} to {most} digits, not {given}.", least=least, most=most, given=given
        ),
        "pegs": Message(
            "A board has {least} to {most} pegs, not {given}.", least=least, most=most, given=given
        ),
        "turns": Message(
            "A board has {least} to {most} turns, not {given}.", least=least, most=most, given=given
        ),
    }
    return RuleError(refusals[name])


def _as_symbol(character: str) -> str:
    """A typed character as a board's symbol; nothing, if it only separates digits."""
    if character.isdecimal():
        return str(int(character))
    # Pd: dashes. Ps, Pe, Pi, Pf: brackets and quotes. Cf: invisible marks that pasting brings along.
    is_punctuation = unicodedata.category(character) in {"Pd", "Ps", "Pe", "Pi", "Pf", "Cf"}
    if is_punctuation or character.isspace() or character in ",.;:/|_'\"·−、。،":
        return ""
    return character.upper() if character in "ab" else character


@dataclass(frozen=True)
class Level:
    """A named set of rules."""

    key: str
    label: Message = field(compare=False)
    rules: Rules
    good_average: int | None = None

    @property
    def name(self) -> str:
        return str(self.label)


EASY = Level("easy", Message("Easy"), Rules(4, 4))
STANDARD = Level("standard", Message("Standard"), Rules(6, 4), good_average=5)
SUPER = Level("super", Message("Super"), Rules(8, 5, turns=12))
BULLS_AND_COWS = Level("bulls-and-cows", Message("Bulls and Cows"), Rules(10, 4, repeats=False, turns=10))
LEVELS = {level.key: level for level in (EASY, STANDARD, SUPER, BULLS_AND_COWS)}


@dataclass(frozen=True)
class Position:
    """What the breaker may see of a game. It holds the secret only once that is uncovered."""

    rules: Rules
    history: tuple[Row, ...] = ()
    uncovered: Code | None = None
    unanswered: Code | None = None  # A guess that awaits its reply.

    @property
    def won(self) -> bool:
        return bool(self.history) and self.history[-1].reply.black == self.rules.pegs

    @property
    def over(self) -> bool:
        return self.uncovered is not None or self.won or len(self.history) >= self.rules.turns

    @property
    def score(self) -> int:
        """For a finished game: its guesses if it was won, else one more than the turns."""
        return len(self.history) if self.won else self.rules.turns + 1

    def read_guess(self, text: str) -> Code:
        """The next guess, or a RuleError if it may not be played."""
        if self.over:
            raise RuleError(Message("This game is over."))
        if self.unanswered:
            raise RuleError(Message("{guess} is still waiting for its reply.", guess=spaced(self.unanswered)))
        guess = self.rules.read_code(text)
        for number, row in enumerate(self.history, start=1):
            if row.guess == guess:
                raise RuleError(
                    Message("You already played {guess} in row {row}.", guess=spaced(guess), row=number)
                )
        return guess


@dataclass(frozen=True)
class Game:
    """Rules, a secret and moves, whoever plays them. A move returns a new game.

    Replies follow from the secret. Without one, a guess waits until its reply is placed by hand.
    """

    rules: Rules
    # None while it is unmade, or only on paper. Kept out of logs and tracebacks.
    secret: Code | None = field(default=None, repr=False)
    guesses: tuple[Code, ...] = ()
    resigned: bool = False
    by_hand: tuple[Feedback, ...] = ()  # The replies to the first guesses as they were given, right or wrong.

    @cached_property
    def covered(self) -> Position:
        """The position without the secret, even once the game is over."""
        waiting = self.guesses[len(self.by_hand) :]
        derived = [feedback(self.secret, guess) for guess in waiting] if self.secret else []
        rows = tuple(map(Row, self.guesses, (*self.by_hand, *derived)))
        return Position(self.rules, rows, unanswered=waiting[0] if waiting and not derived else None)

    @cached_property
    def position(self) -> Position:
        is_over = self.covered.over or self.resigned
        return replace(self.covered, uncovered=self.secret) if is_over else self.covered

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The wrong replies, which are known once the secret is."""
        return tuple(
            Mistake(number, given, right)
            for number, (guess, given) in enumerate(self.covered.history, start=1)
            if self.secret and given != (right := feedback(self.secret, guess))
        )

    def play(self, text: str) -> Self:
        return replace(self, guesses=(*self.guesses, self.position.read_guess(text)))

    def reply(self, reply: Feedback) -> Self:
        if self.covered.unanswered is None:
            raise RuleError(Message("No guess is waiting for a reply."))
        self.rules.check_reply(reply)
        return replace(self, by_hand=(*self.by_hand, reply))

    def correct(self, number: int, reply: Feedback) -> Self:
        """Change the reply in one row. The other rows stay."""
        replies = [row.reply for row in self.covered.history]
        if not 1 <= number <= len(replies):
            raise RuleError(Message("Row {row} has no reply to correct.", row=number))
        self.rules.check_reply(reply)
        replies[number - 1] = reply
        return replace(self, by_hand=tuple(replies))

    def with_secret(self, text: str) -> Self:
        return replace(self, secret=self.rules.read_code(text))

    def resign(self) -> Self:
        return self if self.position.over else replace(self, resigned=True)
