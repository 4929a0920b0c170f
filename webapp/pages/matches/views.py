"""What a template gets of a match: no code until its round is over, except on its maker's own screen."""

from collections.abc import Sequence

from webapp.language import _
from webapp.match import Format, MatchRound, Seat, other
from webapp.storage.matches import match_seats
from webapp.storage.matches.models import MatchRecord, SeatRecord


class SeatView:
    def __init__(self, seat: SeatRecord, record: MatchRecord, own: Sequence[Seat]) -> None:
        self.number, self.has_ticks = seat.seat, seat.has_ticks
        self.total = record.match.totals[seat.seat]
        self.player = match_seats.credited_player(record, seat)
        self.rival = record.rival if seat.rival_key else None
        self.is_own = seat.seat in own
        # A guest against a rival, on their own screen.
        self.is_you = self.is_own and seat.player is not None and seat.player.name is None
        self.is_nameless = seat.is_nameless and self.player is None
        name = (self.player and self.player.name) or seat.name
        if self.rival or self.is_you:
            name = self.rival.name_on(record.rules) if self.rival else _("You")
        self.name, self.is_deleted = name or _("Deleted player"), name is None
        # A guest who goes by the name of a player who is not signed in.
        self.is_namesake = not (self.player or self.rival or self.is_nameless or self.is_deleted)
        self.may_vouch = seat.likely_player_id is not None


class BoardView:
    def __init__(self, played: MatchRound, breaker: Seat, own: Sequence[Seat], on_show: Seat | None) -> None:
        self.breaker, self.maker = breaker, other(breaker)
        self.position = played.position(breaker)
        self.own_code = played.games[breaker].secret if on_show == self.maker else None
        self.late_corrections = played.late.get(breaker, {})
        self.mistakes = played.mistakes(breaker) if played.over else {}
        self.contradictory = played.is_contradictory(breaker)
        self.reviewable = played.to_review(breaker) is not None
        may_correct = played.open_to_correction and self.maker in own
        rows = range(1, len(self.position.history) + 1) if may_correct else ()
        self.correctable = [row for row in rows if row not in self.late_corrections]
        self.free_row = played.free_row(breaker) if may_correct else None  # To correct it costs nothing.

    @property
    def next_row(self) -> int:
        return len(self.position.history) + bool(self.position.unanswered) + 1

    @property
    def has_room(self) -> bool:
        return not self.position.over and self.next_row <= self.position.rules.turns


class MatchRoundView:
    def __init__(self, played: MatchRound, place: int, own: Sequence[Seat], on_show: Seat | None) -> None:
        self.place = place  # Among all rounds, replayed ones too.
        self.number, self.points = played.number, played.points
        self.over, self.void, self.cut_short = played.over, played.void, played.cut_short
        self.boards = [BoardView(played, breaker, own, on_show) for breaker in played.games]

    def board_of(self, breaker: Seat | None) -> BoardView | None:
        return next((board for board in self.boards if board.breaker == breaker), None)


class MatchView:
    """For whoever holds the seats `own`. Only the maker `on_show` gets their hidden code."""

    def __init__(self, record: MatchRecord, own: Sequence[Seat] = (), on_show: Seat | None = None) -> None:
        match = record.match
        self.key, self.level, self.terms, self.own = record.key, record.level, match.terms, own
        self.is_duel, self.is_apart = match.terms.format == Format.DUEL, record.is_apart
        self.over, self.leader, self.forfeit = match.over, match.leader, match.forfeit
        self.moves, self.last_played_at = len(match.moves), record.last_played_at
        self.may_be_deleted = record.may_be_deleted
        self.seats = [SeatView(seat, record, own) for seat in record.seats]
        self.rival = next((seat for seat in self.seats if seat.rival), None)
        self.awaited = None if record.awaited_seat is None else self.seats[record.awaited_seat]
        self.opponent = self.seats[other(own[0])] if len(own) == 1 else None
        self.rounds = [MatchRoundView(each, at, own, on_show) for at, each in enumerate(match.rounds, 1)]
        self.round = self.rounds[-1]
        self.turn = match.round.turn_for(own)
        self.board_in_play = self.round.board_of(self.turn.breaker) if self.turn else None
        self.can_stop = match.round.can_stop and bool(own)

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
    def is_own_turn(self) -> bool:
        """Between rounds it is both players' turn."""
        if self.awaited:
            return self.awaited.is_own
        return not self.over and bool(self.own) and (self.turn is None or self.turn.seat in self.own)

    @property
    def is_last_guess(self) -> bool:
        """Whether the board in play is at its last row, or the other player has solved their code."""
        board, is_solved = self.board_in_play, any(each.position.won for each in self.round.boards)
        return board is not None and (is_solved or len(board.position.history) == self.terms.rules.turns - 1)

    @property
    def offers_rematch(self) -> bool:
        return self.over and bool(self.own) and not any(seat.is_deleted for seat in self.seats)
