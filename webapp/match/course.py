"""A match is its terms and its moves. Everything else is derived by playing them again."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from webapp.match.rounds import Round
from webapp.match.terms import SEATS, Format, Seat, Terms, other
from webapp.rules import Feedback, RuleError

# Corrections and replayed rounds have no end of their own. The longest match without them has 649 moves.
MOST_MOVES = 2000
FORFEITS = ("resign", "claim")


class Move(NamedTuple):
    """Who does what. It is stored as a line such as `1 guess 1122`, so the spelling must stay."""

    seat: Seat
    verb: str
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((str(self.seat), self.verb, *self.words))


@dataclass(frozen=True)
class Match:
    terms: Terms
    rounds: tuple[Round, ...]  # The last is the current one.
    moves: tuple[Move, ...] = field(default=(), repr=False)  # They hold the codes.

    @classmethod
    def replay(cls, terms: Terms, lines: Iterable[str] = ()) -> Self:
        match = cls(terms, (Round.blank(terms, 1),))
        for line in lines:
            match = match.play(match.read_move(line))
        return match

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def over(self) -> bool:
        return self.forfeit is not None or (self.round.stands and self.round.number == self.terms.rounds)

    @property
    def forfeit(self) -> Move | None:
        """The move that ended the match early: the loser's `resign`, or the winner's `claim`."""
        return self.moves[-1] if self.moves and self.moves[-1].verb in FORFEITS else None

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(each.points[seat] for each in self.rounds) for seat in SEATS)

    @property
    def leader(self) -> Seat | None:
        """The winner, once the match is over. None while the totals are level."""
        if ending := self.forfeit:
            return ending.seat if ending.verb == "claim" else other(ending.seat)
        first, second = self.totals
        return None if first == second else int(second > first)

    @property
    def next_seat(self) -> Seat:
        """Whose move it is at one screen. Between rounds it is either's, and so the first's."""
        return self.round.due[0].seat if self.round.due else SEATS[0]

    def is_kept_waiting(self, seat: Seat) -> bool:
        """Whether nothing can happen until the other seat moves."""
        return not self.round.over and all(turn.seat != seat for turn in self.round.due)

    def breaker_scores(self, seat: Seat) -> list[int]:
        """What each Classic round that stood cost `seat`, scored as a solo game is."""
        stood = (each for each in self.rounds if each.stands and seat in each.games)
        return [each.position(seat).score for each in stood] if self.terms.format == Format.CLASSIC else []

    def read_move(self, line: str) -> Move:
        """Older matches were stored without seats, and with the breaker's in a correction."""
        first, *words = line.split()
        if first.isdigit():
            return Move(int(first), words[0], tuple(words[1:]))
        seat = other(int(words.pop(0))) if first == "correct" else self.next_seat
        return Move(seat, first, tuple(words))

    def play(self, move: Move) -> Self:
        if self.over:
            raise RuleError("This match is over.")
        if move.verb == "claim" and not self.is_kept_waiting(move.seat):
            raise RuleError("Only the player who is waiting can claim the match.")
        if move.verb in FORFEITS:
            rounds = (*self.rounds[:-1], replace(self.round, cut_short=not self.round.over))
        elif len(self.moves) >= MOST_MOVES:
            raise RuleError(f"A match has at most {MOST_MOVES:,} moves. End this one, and start another.")
        elif move.verb == "ready" and self.round.over:
            rounds = (*self.rounds, Round.blank(self.terms, self.round.number + (not self.round.void)))
        else:
            rounds = (*self.rounds[:-1], _play_in(self.round, move))
        return replace(self, rounds=rounds, moves=(*self.moves, move))


def _play_in(current: Round, move: Move) -> Round:
    match move:
        case (seat, "code", [code]):
            return current.hide(seat, code)
        case (seat, "replace", [code]):
            return current.replace_code(seat, code)
        case (_, "ready", []):
            return current.take_over()
        case (seat, "guess", [code]):
            return current.guess(seat, code)
        case (seat, "reply", [black, white]):
            return current.reply(seat, Feedback(int(black), int(white)))
        case (seat, "correct", [row, black, white]):
            return current.correct(seat, int(row), Feedback(int(black), int(white)))
        case (_, "stop", []):
            return current.stop()
        case (seat, "reveal", [code]):
            return current.reveal(seat, code)
    raise RuleError("There is no such move.")
