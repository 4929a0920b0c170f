"""What a seat can do. A form, a test and a rival all make these values, and `Match.play` applies them."""

from dataclasses import astuple, dataclass, field
from typing import ClassVar

from webapp.match.terms import Seat
from webapp.rules import Code


@dataclass(frozen=True)
class MatchMove:
    """It is stored as a line of its seat, verb and fields, such as `1 guess 1122`, so those must stay."""

    verb: ClassVar[str]
    seat: Seat

    def __str__(self) -> str:
        seat, *fields = astuple(self)
        return " ".join(map(str, (seat, self.verb, *fields)))


@dataclass(frozen=True)
class CodeMove(MatchMove):
    code: Code = field(repr=False)  # It may be a secret, so it stays out of logs.


class HideCode(CodeMove):
    verb = "code"


class ChangeCode(CodeMove):
    verb = "replace"


class GuessCode(CodeMove):
    verb = "guess"


class RevealCode(CodeMove):
    verb = "reveal"


@dataclass(frozen=True)
class GiveReply(MatchMove):
    verb = "reply"
    black: int
    white: int


@dataclass(frozen=True)
class CorrectReply(MatchMove):
    verb = "correct"
    row: int
    black: int
    white: int


class Ready(MatchMove):
    verb = "ready"  # On from a hand-over, or to the next round.


class StopRound(MatchMove):
    verb = "stop"


class ResignMatch(MatchMove):
    verb = "resign"


class ClaimMatch(MatchMove):
    verb = "claim"


_BY_VERB = {
    kind.verb: kind
    for kind in (*CodeMove.__subclasses__(), *MatchMove.__subclasses__())
    if kind is not CodeMove
}


def from_line(line: str) -> MatchMove:
    seat, verb, *words = line.split()
    kind = _BY_VERB[verb]
    return kind(int(seat), *words) if issubclass(kind, CodeMove) else kind(int(seat), *map(int, words))
