"""A match is its terms and its moves. Everything else is derived by playing them again."""

from dataclasses import dataclass, replace
from typing import Self

from webapp.language import Message
from webapp.match import moves
from webapp.match.moves import ClaimMatch, MatchMove, Ready, ResignMatch
from webapp.match.rounds import MatchRound, TurnTask
from webapp.match.terms import SEATS, Format, MatchTerms, Seat, other
from webapp.rules import Feedback, RuleError

# Corrections and replayed rounds have no end of their own. The longest match without them has 649 moves.
MOST_MOVES = 2000


@dataclass(frozen=True)
class Match:
    terms: MatchTerms
    rounds: tuple[MatchRound, ...]  # The last is the current one.
    moves: tuple[MatchMove, ...] = ()

    @classmethod
    def begin(cls, terms: MatchTerms) -> Self:
        return cls(terms, (MatchRound.blank(terms, 1),))

    @property
    def round(self) -> MatchRound:
        return self.rounds[-1]

    @property
    def over(self) -> bool:
        return self.forfeit is not None or (self.round.stands and self.round.number == self.terms.rounds)

    @property
    def forfeit(self) -> MatchMove | None:
        """The move that ended the match early: the loser's resignation, or the winner's claim."""
        return self.moves[-1] if self.moves and isinstance(self.moves[-1], ResignMatch | ClaimMatch) else None

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(each.points[seat] for each in self.rounds) for seat in SEATS)

    @property
    def leader(self) -> Seat | None:
        """The winner, once the match is over. None while the totals are level."""
        if ending := self.forfeit:
            return ending.seat if isinstance(ending, ClaimMatch) else other(ending.seat)
        first, second = self.totals
        if first == second:
            return None
        return int(second < first if self.terms.format == Format.CLASSIC else second > first)

    @property
    def next_seat(self) -> Seat:
        """Whose move it is at one screen. Between rounds it is either's, and so the first's."""
        return self.round.due[0].seat if self.round.due else SEATS[0]

    @property
    def rival_to_guess(self) -> Seat | None:
        """The rival's seat, if its guess is due. While no code fits, it waits for a correction or a stop."""
        seat = self.terms.rival_seat
        return seat if (TurnTask.GUESS, seat, seat) in self.round.due and not self.round.can_stop else None

    def is_kept_waiting(self, seat: Seat) -> bool:
        """Whether nothing can happen until the other seat moves."""
        return not self.round.over and all(turn.seat != seat for turn in self.round.due)

    def breaker_scores(self, seat: Seat) -> list[int]:
        """What each Classic round that stood cost `seat`, scored as a solo game is."""
        stood = (each for each in self.rounds if each.stands and seat in each.games)
        return [each.position(seat).score for each in stood] if self.terms.format == Format.CLASSIC else []

    def play(self, move: MatchMove) -> Self:
        if self.over:
            raise RuleError(Message("This match is over."))
        if isinstance(move, ClaimMatch) and not self.is_kept_waiting(move.seat):
            raise RuleError(Message("Only the player who is waiting can claim the match."))
        if isinstance(move, ResignMatch | ClaimMatch):
            rounds = (*self.rounds[:-1], replace(self.round, cut_short=not self.round.over))
        elif len(self.moves) >= MOST_MOVES:
            raise RuleError(
                Message("A match has at most {most} moves. End this one, and start another.", most=MOST_MOVES)
            )
        elif isinstance(move, Ready) and self.round.over:
            rounds = (*self.rounds, MatchRound.blank(self.terms, self.round.number + (not self.round.void)))
        else:
            rounds = (*self.rounds[:-1], _play_in(self.round, move))
        return replace(self, rounds=rounds, moves=(*self.moves, move))


def _play_in(current: MatchRound, move: MatchMove) -> MatchRound:
    match move:
        case moves.HideCode(seat, code):
            return current.hide(seat, code)
        case moves.ChangeCode(seat, code):
            return current.replace_code(seat, code)
        case moves.GuessCode(seat, code):
            return current.guess(seat, code)
        case moves.RevealCode(seat, code):
            return current.reveal(seat, code)
        case moves.GiveReply(seat, black, white):
            return current.reply(seat, Feedback(black, white))
        case moves.CorrectReply(seat, row, black, white):
            return current.correct(seat, row, Feedback(black, white))
        case moves.StopRound():
            return current.stop()
    return current.take_over()
