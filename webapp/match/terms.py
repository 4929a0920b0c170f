"""What two players agree on before the first code."""

from dataclasses import dataclass
from enum import StrEnum

from webapp.language import Message
from webapp.rules import LEVELS, STANDARD, RuleError, Rules

Seat = int
SEATS = (0, 1)
ROUNDS = range(1, 11)
WRONG_REPLY_POINTS = 3


def other(seat: Seat) -> Seat:
    return 1 - seat


class Format(StrEnum):
    CLASSIC = "classic"  # One makes a code and the other breaks it; then they swap.
    DUEL = "duel"  # Both make a code, then guess in turn.


@dataclass(frozen=True)
class MatchTerms:
    rules: Rules = STANDARD.rules
    format: Format = Format.CLASSIC
    rounds: int = 2
    by_hand: bool = False  # The makers keep their codes on paper, and place the key pegs themselves.
    rival_seat: Seat | None = None  # The one that the computer plays.

    def __post_init__(self) -> None:
        if self.rounds not in ROUNDS:
            raise RuleError(
                Message("A match has {least} to {most} rounds.", least=ROUNDS[0], most=ROUNDS[-1])
            )
        if self.format == Format.CLASSIC and self.rounds % 2:
            raise RuleError(
                Message("Classic needs an even number of rounds, so that both make as many codes.")
            )
        if self.by_hand and all(level.rules != self.rules for level in LEVELS.values()):
            raise RuleError(
                Message("Key pegs are placed by hand only on the named levels, not on a custom board.")
            )

    def is_on_paper(self, maker: Seat) -> bool:
        """Whether this seat's codes are kept on real paper. A rival has none."""
        return self.by_hand and maker != self.rival_seat
