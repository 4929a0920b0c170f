"""What a template gets of a match: no code until its round is over."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, Self

from webapp.match import Format, Match, Round, Seat, Terms, Turn, other
from webapp.rules import Feedback, Level, Mistake, Position
from webapp.scoring import Tally
from webapp.storage.match_models import STAND_INS, MatchRecord, SeatRecord
from webapp.web import visitor

DELETED = "Deleted player"


@dataclass(frozen=True)
class SeatView:
    number: Seat
    name: str
    is_guest: bool
    total: int
    as_breaker: Tally

    @classmethod
    def of(cls, seat: SeatRecord, record: MatchRecord, match: Match) -> Self:
        name = seat.player.name if seat.player else seat.guest_name
        # An open match is shown only in its own browser.
        is_credited = seat.result is not None if match.over else seat.player in visitor.roster().players
        as_breaker = Tally.of(match.breaker_scores(seat.seat), record.rules)
        is_guest = bool(name) and not is_credited
        return cls(seat.seat, name or DELETED, is_guest, match.totals[seat.seat], as_breaker)

    @property
    def is_namesake(self) -> bool:
        """Whether this guest goes by the name of a player who is signed in elsewhere."""
        return self.is_guest and self.name not in STAND_INS


@dataclass(frozen=True)
class BoardView:
    breaker: Seat
    maker: Seat
    position: Position
    late_corrections: dict[int, Feedback]
    mistakes: dict[int, Mistake]
    contradictory: bool
    correctable: list[int]
    free_row: int | None  # The one that can still be corrected at no cost.
    reviewable: bool

    @classmethod
    def of(cls, played: Round, breaker: Seat, own: Collection[Seat]) -> Self:
        position, late = played.position(breaker), played.late.get(breaker, {})
        may_correct = played.open_to_correction and other(breaker) in own
        return cls(
            breaker=breaker,
            maker=other(breaker),
            position=position,
            late_corrections=late,
            mistakes=played.mistakes(breaker) if played.over else {},
            contradictory=played.is_contradictory(breaker),
            correctable=[
                row for row in range(1, len(position.history) + 1) if may_correct and row not in late
            ],
            free_row=played.free_row(breaker) if may_correct else None,
            reviewable=played.to_review(breaker) is not None,
        )


@dataclass(frozen=True)
class RoundView:
    place: int  # Among all rounds, replayed ones too.
    number: int
    boards: list[BoardView]
    points: tuple[int, ...]
    over: bool
    void: bool

    @classmethod
    def of(cls, played: Round, place: int, own: Collection[Seat]) -> Self:
        boards = [BoardView.of(played, breaker, own) for breaker in played.games]
        return cls(place, played.number, boards, played.points, played.over, played.void)


class Correction(NamedTuple):
    """A reply that its maker is about to change."""

    board: BoardView
    row: int


@dataclass(frozen=True)
class MatchView:
    key: str
    level: Level | None
    terms: Terms
    own: Collection[Seat]
    seats: list[SeatView]
    rounds: list[RoundView]
    turn: Turn | None
    moves: int
    can_stop: bool
    over: bool
    leader: Seat | None

    @classmethod
    def of(cls, record: MatchRecord, own: Collection[Seat] = ()) -> Self:
        """For whoever holds the seats `own`: both at one screen, and none for an onlooker."""
        match = record.match
        return cls(
            key=record.key,
            level=record.level,
            terms=match.terms,
            own=own,
            seats=[SeatView.of(seat, record, match) for seat in record.seats],
            rounds=[RoundView.of(played, place, own) for place, played in enumerate(match.rounds, start=1)],
            turn=match.round.turn,
            moves=len(match.moves),
            can_stop=match.round.can_stop,
            over=match.over,
            leader=match.leader,
        )

    @property
    def round(self) -> RoundView:
        return self.rounds[-1]

    @property
    def is_duel(self) -> bool:
        return self.terms.format == Format.DUEL

    @property
    def board_in_play(self) -> BoardView | None:
        return self._board_of(self.turn.breaker) if self.turn else None

    @property
    def is_last_guess(self) -> bool:
        """Whether the board in play is at its last row, or the other player has broken their code."""
        board, is_broken = self.board_in_play, any(each.position.won for each in self.round.boards)
        return board is not None and (is_broken or len(board.position.history) == self.terms.rules.turns - 1)

    def correction(self, breaker: Seat | None, row: int | None) -> Correction | None:
        board = self._board_of(breaker)
        return Correction(board, row) if board and row in board.correctable else None

    def _board_of(self, breaker: Seat | None) -> BoardView | None:
        return next((board for board in self.round.boards if board.breaker == breaker), None)
