"""What the page of a match shows one browser now: its stage, and what goes with that."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple, Self

from flask import request

from webapp.match import SEATS, Match, Stage
from webapp.pages.matches import moves
from webapp.pages.matches.access import Visit
from webapp.pages.matches.views import BoardView, MatchView, RoundView, SeatView
from webapp.storage.joining import invitations
from webapp.storage.matches import matches
from webapp.storage.matches.models import PATIENCE, MatchRecord
from webapp.storage.players.models import Player
from webapp.web import forms, links, polling, visitor

_REMATCH_WATCH = timedelta(minutes=10)  # For so long, a finished match looks out for an offer.


class Wish(NamedTuple):
    """What is wanted beside the match as it stands."""

    sheet: int | None = None  # With `row`: the reply to correct.
    row: int | None = None
    changing: bool = False  # The maker wants another code.
    hid_twice: bool = False
    doubt: moves.DoubtfulCodeError | None = None

    @classmethod
    def asked(cls) -> Self:
        sheet, row = (forms.whole_number(request.values.get(name)) for name in ("sheet", "row"))
        changing, hid_twice = (forms.is_on(request.values.get(name)) for name in ("changing", "hid_twice"))
        return cls(sheet, row, changing, hid_twice)


class Correction(NamedTuple):
    """A reply that its maker is about to change."""

    board: BoardView
    row: int


@dataclass(frozen=True)
class Scene:
    match: MatchView
    wish: Wish
    correction: Correction | None
    changer: SeatView | None  # The maker who may still change their code.
    invitation: links.Link | None
    may_claim: bool
    is_rematch: bool  # The awaited seat has its browser, and needs no invitation.
    is_offered_rematch: bool
    made_here: list[Player]  # Players of this screen who have no way yet to another device.
    version: str | None  # While there is something to poll for.

    @classmethod
    def of(cls, visit: Visit, match: Match, wish: Wish) -> Self:
        record, own = visit
        shown, now = MatchView.of(record, own, match), visitor.now()
        board, changer = shown.round.board_of(wish.sheet), moves.code_to_change(match, own)
        is_inviting = record.awaited_seat is not None
        invitation = invitations.current(matches.INVITATION_KIND, record.key, now) if is_inviting else None
        pulse = matches.Pulse(record.revision, record.last_played_at)
        return cls(
            match=shown,
            wish=wish,
            correction=Correction(board, wish.row) if board and wish.row in board.correctable else None,
            changer=None if changer is None else shown.seats[changer],
            invitation=links.to_invitation(invitation) if invitation else None,
            may_claim=may_claim(visit, match),
            is_rematch=is_inviting and all(seat.browser_id for seat in record.seats),
            made_here=_made_here(shown),
            is_offered_rematch=bool(own) and _is_rematch_waiting(record),
            version=version_of(pulse) if _expects_news(visit, match) else None,
        )

    @property
    def stage(self) -> str:
        """The name of a template in matches/stages/."""
        match = self.match
        if match.awaited:
            return "offer" if match.awaited.is_own else "lobby"
        if match.turn is None:
            return "result"
        if self.correction:
            return "correct"
        if self.is_changing:
            return "code"
        if not match.is_own_turn:
            return "guess" if self.draft_board else "wait"
        is_doubted = self.wish.doubt and match.turn.stage == Stage.REVEAL
        return "confirm" if is_doubted else match.turn.stage.name.lower()

    @property
    def is_changing(self) -> bool:
        return self.wish.changing and self.changer is not None

    @property
    def polls(self) -> bool:
        """Not under a form that was asked for, which the answer would sweep away."""
        return self.version is not None and not (self.correction or self.is_changing or self.wish.doubt)

    @property
    def has_sheets(self) -> bool:
        is_unmade = self.match.turn is not None and self.match.turn.stage == Stage.CODE
        return self.stage not in {"offer", "lobby", "code", "hand_over"} and not is_unmade

    @property
    def draft_board(self) -> BoardView | None:
        """Where a row can be typed. On two screens it can be got ready while the other has the turn."""
        match, turn = self.match, self.match.turn
        is_aside = self.correction or self.is_changing
        if turn is None or turn.stage not in {Stage.GUESS, Stage.REPLY} or is_aside:
            return None
        if match.is_own_turn:
            return match.round.board_of(turn.breaker) if turn.stage == Stage.GUESS else None
        board = match.round.board_of(match.own[0]) if match.own else None
        return board if board and board.has_room else None

    @property
    def explains(self) -> bool:
        """Whether the latest reply is said in words too. Two sheets side by side have no room for it."""
        return not self.match.is_duel and self.match.round.place <= len(SEATS)

    @property
    def may_open_correction(self) -> bool:
        return not self.correction and any(board.correctable for board in self.match.round.boards)

    @property
    def is_time_to_write(self) -> bool:
        """By hand on two screens, where no hand-over asks the maker for a code."""
        match = self.match
        made = match.round.board_of(match.opponent.number) if match.opponent else None
        return match.terms.by_hand and made is not None and not made.position.history

    @property
    def step(self) -> str:
        """For ids: controls start afresh with each task, and outlast the other's moves."""
        board = self.match.board_in_play
        task = f"{board.breaker}-{len(board.position.history)}" if board else "end"
        return f"{self.match.round.place}-{self.stage}-{task}{'-again' * self.is_changing}"

    @property
    def last_round(self) -> RoundView | None:
        """On two screens the other may start a round before this seat has seen the last one end."""
        rounds = self.match.rounds
        is_fresh = not any(board.position.history for board in self.match.round.boards)
        is_playing = self.stage in {"code", "guess", "reply", "wait"}
        return rounds[-2] if self.match.is_apart and len(rounds) > 1 and is_fresh and is_playing else None

    def misfit_rows(self, board: BoardView) -> list[int]:
        doubt = self.wish.doubt if board is self.match.board_in_play else None
        return [misfit.row for misfit in doubt.misfits] if doubt else []


def version_of(pulse: matches.Pulse) -> str:
    """Time alone changes the page too."""
    quiet = visitor.now() - pulse.last_played_at
    return polling.version_of(pulse.revision, quiet >= _REMATCH_WATCH, quiet >= PATIENCE)


def may_claim(visit: Visit, match: Match) -> bool:
    record, own = visit
    is_under_way = record.is_apart and record.awaited_seat is None and len(own) == 1
    return (
        is_under_way and match.is_kept_waiting(own[0]) and visitor.now() - record.last_played_at >= PATIENCE
    )


def _expects_news(visit: Visit, match: Match) -> bool:
    record, own = visit
    if match.over:
        is_fresh = visitor.now() - record.last_played_at < _REMATCH_WATCH
        return record.is_apart and bool(own) and is_fresh and record.rematch_key is None
    if not record.is_apart:
        return not own
    is_others_move = match.round.over or any(turn.seat not in own for turn in match.round.due)
    # A reply given by hand may yet be corrected.
    return record.awaited_seat is not None or is_others_move or match.round.open_to_correction


def _made_here(match: MatchView) -> list[Player]:
    """Offered before the first move and after the last, when it interrupts nothing."""
    if match.is_apart or not match.own or (match.moves and not match.over):
        return []
    seated = (seat.player for seat in match.seats if seat.player in visitor.roster().players)
    return [player for player in seated if player and not player.recovery_hash]


def _is_rematch_waiting(record: MatchRecord) -> bool:
    following = matches.find(record.rematch_key) if record.rematch_key else None
    return following is not None and following.awaited_seat is not None
