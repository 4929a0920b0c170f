"""What a template gets of a match: no code until its round is over, except on its maker's own screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from webapp.language import _
from webapp.match import Format, Match, MatchRound, MatchTerms, Seat, Turn, other
from webapp.match.moves import MatchMove
from webapp.rules import Code, Feedback, Level, Mistake, Position
from webapp.solvers.rivals import Rival
from webapp.storage.matches import match_seats
from webapp.storage.matches.models import MatchRecord, SeatRecord
from webapp.storage.players.models import Player


@dataclass(frozen=True)
class SeatView:
    number: Seat
    name: str
    player: Player | None  # Whom the match credits.
    is_own: bool
    is_you: bool  # A guest against a rival, on their own screen.
    is_nameless: bool
    is_deleted: bool
    may_vouch: bool
    total: int
    rival: Rival | None
    has_ticks: bool

    @classmethod
    def of(cls, seat: SeatRecord, record: MatchRecord, match: Match, own: Sequence[Seat]) -> Self:
        if match.over:
            player = seat.player if seat.result else None
        else:
            player = (
                seat.player if match_seats.is_credited(record, seat) else match_seats.arrived(record, seat)
            )
        rival, name = record.rival if seat.rival_key else None, (player and player.name) or seat.name
        is_you = seat.seat in own and seat.player is not None and seat.player.name is None
        if rival or is_you:
            name = rival.name_on(record.rules) if rival else _("You")
        return cls(
            number=seat.seat,
            name=name or _("Deleted player"),
            player=player,
            is_own=seat.seat in own,
            is_you=is_you,
            is_nameless=seat.is_nameless and player is None,
            is_deleted=name is None,
            may_vouch=seat.likely_player_id is not None,
            total=match.totals[seat.seat],
            rival=rival,
            has_ticks=seat.has_ticks,
        )

    @property
    def is_namesake(self) -> bool:
        """Whether this guest goes by the name of a player who is not signed in."""
        return not (self.player or self.rival or self.is_nameless or self.is_deleted)


@dataclass(frozen=True)
class BoardView:
    breaker: Seat
    maker: Seat
    position: Position
    own_code: Code | None
    late_corrections: dict[int, Feedback]
    mistakes: dict[int, Mistake]
    contradictory: bool
    correctable: list[int]
    free_row: int | None  # The one that can still be corrected at no cost.
    reviewable: bool

    @classmethod
    def of(cls, played: MatchRound, breaker: Seat, own: Sequence[Seat], on_show: Seat | None) -> Self:
        position, late = played.position(breaker), played.late.get(breaker, {})
        may_correct = played.open_to_correction and other(breaker) in own
        return cls(
            breaker=breaker,
            maker=other(breaker),
            position=position,
            own_code=played.games[breaker].secret if on_show == other(breaker) else None,
            late_corrections=late,
            mistakes=played.mistakes(breaker) if played.over else {},
            contradictory=played.is_contradictory(breaker),
            correctable=[
                row for row in range(1, len(position.history) + 1) if may_correct and row not in late
            ],
            free_row=played.free_row(breaker) if may_correct else None,
            reviewable=played.to_review(breaker) is not None,
        )

    @property
    def next_row(self) -> int:
        return len(self.position.history) + bool(self.position.unanswered) + 1

    @property
    def has_room(self) -> bool:
        return not self.position.over and self.next_row <= self.position.rules.turns


@dataclass(frozen=True)
class MatchRoundView:
    place: int  # Among all rounds, replayed ones too.
    number: int
    boards: list[BoardView]
    points: tuple[int, ...]
    over: bool
    void: bool
    cut_short: bool

    @classmethod
    def of(
        cls, played: MatchRound, place: int, own: Sequence[Seat] = (), on_show: Seat | None = None
    ) -> Self:
        boards = [BoardView.of(played, breaker, own, on_show) for breaker in played.games]
        return cls(place, played.number, boards, played.points, played.over, played.void, played.cut_short)

    def board_of(self, breaker: Seat | None) -> BoardView | None:
        return next((board for board in self.boards if board.breaker == breaker), None)


@dataclass(frozen=True)
class MatchView:
    key: str
    level: Level | None
    terms: MatchTerms
    own: Sequence[Seat]
    seats: list[SeatView]
    rounds: list[MatchRoundView]
    turn: Turn | None
    moves: int
    can_stop: bool
    over: bool
    leader: Seat | None
    forfeit: MatchMove | None
    is_apart: bool
    awaited_seat: Seat | None
    may_be_deleted: bool
    last_played_at: datetime

    @classmethod
    def of(cls, record: MatchRecord, own: Sequence[Seat] = (), on_show: Seat | None = None) -> Self:
        """For whoever holds the seats `own`. Only the maker `on_show` gets their hidden code."""
        match = record.match
        return cls(
            key=record.key,
            level=record.level,
            terms=match.terms,
            own=own,
            seats=[SeatView.of(seat, record, match, own) for seat in record.seats],
            rounds=[
                MatchRoundView.of(played, place, own, on_show)
                for place, played in enumerate(match.rounds, start=1)
            ],
            turn=match.round.turn_for(own),
            moves=len(match.moves),
            can_stop=match.round.can_stop and bool(own),
            over=match.over,
            leader=match.leader,
            forfeit=match.forfeit,
            is_apart=record.is_apart,
            awaited_seat=record.awaited_seat,
            may_be_deleted=record.may_be_deleted,
            last_played_at=record.last_played_at,
        )

    @property
    def round(self) -> MatchRoundView:
        return self.rounds[-1]

    @property
    def is_duel(self) -> bool:
        return self.terms.format == Format.DUEL

    @property
    def rival(self) -> SeatView | None:
        return next((seat for seat in self.seats if seat.rival), None)

    @property
    def has_ticks(self) -> bool:
        return any(seat.has_ticks for seat in self.seats)

    @property
    def totals(self) -> list[int]:
        """The better one first."""
        return sorted((seat.total for seat in self.seats), reverse=self.is_duel)

    @property
    def totals_are_guesses(self) -> bool:
        """In Classic, unless a code was not solved or a reply was wrong."""
        return not self.is_duel and all(each.boards[0].position.won and not each.void for each in self.rounds)

    @property
    def awaited(self) -> SeatView | None:
        return None if self.awaited_seat is None else self.seats[self.awaited_seat]

    @property
    def opponent(self) -> SeatView | None:
        """Where this browser plays one seat."""
        return self.seats[other(self.own[0])] if len(self.own) == 1 else None

    @property
    def is_own_turn(self) -> bool:
        """Between rounds it is both players' turn."""
        if self.awaited:
            return self.awaited.is_own
        return not self.over and bool(self.own) and (self.turn is None or self.turn.seat in self.own)

    @property
    def board_in_play(self) -> BoardView | None:
        return self.round.board_of(self.turn.breaker) if self.turn else None

    @property
    def is_last_guess(self) -> bool:
        """Whether the board in play is at its last row, or the other player has solved their code."""
        board, is_solved = self.board_in_play, any(each.position.won for each in self.round.boards)
        return board is not None and (is_solved or len(board.position.history) == self.terms.rules.turns - 1)

    @property
    def offers_rematch(self) -> bool:
        return self.over and bool(self.own) and not any(seat.is_deleted for seat in self.seats)
