"""What the page of a match shows one browser now: its panel, and what goes with that."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from flask import url_for

from webapp.jobs.answers import Delay
from webapp.match import SEATS, Match, TurnTask
from webapp.match.moves import MatchMove, RevealCode
from webapp.pages.matches.access import MatchAccess
from webapp.pages.matches.views import BoardView, MatchRoundView, MatchView
from webapp.rules import Code, Mistake
from webapp.storage.joining import invitations
from webapp.storage.matches import matches
from webapp.storage.matches.models import CLAIM_AFTER
from webapp.storage.players.models import Player
from webapp.web import forms, links, visitor
from webapp.wording import rivals

_REMATCH_WATCH = timedelta(minutes=10)  # How long a finished match's page polls for a rematch.


class DoubtfulCode(NamedTuple):
    """A revealed code that does not fit the replies, and may only be mistyped."""

    code: Code
    misfits: Sequence[Mistake]

    @classmethod
    def of(cls, move: MatchMove, match: Match) -> Self | None:
        if isinstance(move, RevealCode) and (misfits := match.round.misfits(move.seat, move.code)):
            return cls(move.code, misfits)
        return None


class PageOptions(NamedTuple):
    """What is shown besides the match as it stands. Most come from the query string."""

    sheet: int | None = None  # With `row`: the reply to correct.
    row: int | None = None
    changing: bool = False  # The maker wants another code.
    hid_twice: bool = False
    doubt: DoubtfulCode | None = None
    delay: Delay | None = None  # Why the rival has not guessed.
    skipping: bool = False  # The player has asked for all its guesses at once.

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> Self:
        sheet, row = (forms.whole_number(fields.get(name)) for name in ("sheet", "row"))
        return cls(sheet, row, forms.is_on(fields.get("changing")), forms.is_on(fields.get("hid_twice")))


class Correction(NamedTuple):
    """A reply that its maker is about to change."""

    board: BoardView
    row: int


class MatchPage:
    def __init__(self, seated: MatchAccess, options: PageOptions, now: datetime) -> None:
        record, own = seated
        self.match = match = MatchView(record, own, seated.code_on_show())
        self.options = options
        board, row, changer = match.round.board_of(options.sheet), options.row, seated.code_to_change()
        self.correction = Correction(board, row) if board and row in board.correctable else None
        self.changer = None if changer is None else match.seats[changer]  # May still change their code.
        self.is_changing = options.changing and self.changer is not None
        self.may_claim = len(own) == 1 and record.may_be_claimed(own[0], now)
        self.made_here = _made_here(match)
        self.shows_rules = bool(own) and not match.over and all(m.seat not in own for m in record.match.moves)
        self.awaits_rival = bool(own) and record.match.rival_to_guess is not None

        invitation = invitations.current(matches.INVITATION_KIND, record.key, now) if match.awaited else None
        self.invitation = links.to_invitation(invitation) if invitation else None
        # The awaited seat of a rematch has its browser, and needs no invitation.
        self.is_rematch = bool(match.awaited) and all(seat.browser_id for seat in record.seats)
        self.is_offered_rematch = bool(own) and matches.has_offer(record)

        if match.over:
            moment = record.last_played_at + _REMATCH_WATCH
            polls = record.is_apart and bool(own) and (self.is_offered_rematch or now < moment)
        else:
            moment = invitation.expires_at if invitation else record.last_played_at + CLAIM_AFTER
            # Also on its own turn: the other may resign, or hand over and come to look at this screen.
            polls = record.is_apart or not own
        self.revision = record.revision if polls and not record.rival else None
        self.good_until = moment if now < moment else None  # When time alone will change the page.

    @property
    def poll_address(self) -> str:
        """With the query that keeps a correction or a change of code open across polls."""
        sheet, row = (self.options.sheet, self.options.row) if self.correction else (None, None)
        return url_for(
            "hotseat.show", key=self.match.key, sheet=sheet, row=row, changing=self.is_changing or None
        )

    @property
    def panel(self) -> str:
        """What stands under the sheets: the name of a template in matches/panels/."""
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
        is_doubted = self.options.doubt and match.turn.task == TurnTask.REVEAL
        return "confirm" if is_doubted else match.turn.task.name.lower()

    @property
    def rival_remark(self) -> str | None:
        seat = self.match.rival
        board = self.match.round.board_of(seat.number) if seat else None
        return rivals.remark(seat.rival, board.position) if seat and seat.rival and board else None

    @property
    def is_watching_rival(self) -> bool:
        """Whether the rival makes all its guesses in a row, with nothing for the player to do between."""
        return not (self.match.is_duel or self.match.terms.by_hand)

    @property
    def has_sheets(self) -> bool:
        is_unmade = self.match.turn is not None and self.match.turn.task == TurnTask.CODE
        return self.panel not in {"offer", "lobby", "code", "hand_over"} and not is_unmade

    @property
    def draft_board(self) -> BoardView | None:
        """Where a row can be typed. On two screens it can be got ready while the other has the turn."""
        match, turn = self.match, self.match.turn
        is_aside = self.correction or self.is_changing
        if turn is None or turn.task not in {TurnTask.GUESS, TurnTask.REPLY} or is_aside:
            return None
        if match.is_own_turn:
            return match.round.board_of(turn.breaker) if turn.task == TurnTask.GUESS else None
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
        """Whether to remind the maker to write a code down: by hand on two screens, nothing else does."""
        match = self.match
        made = match.round.board_of(match.opponent.number) if match.opponent else None
        return match.terms.by_hand and made is not None and not made.position.history

    @property
    def step(self) -> str:
        """Part of the controls' ids, so that htmx resets them for a new task but not for the other's move."""
        board = self.match.board_in_play
        task = f"{board.breaker}-{len(board.position.history)}" if board else "end"
        return f"{self.match.round.place}-{self.panel}-{task}{'-again' * self.is_changing}"

    @property
    def last_round(self) -> MatchRoundView | None:
        """On two screens the other may start a round before this seat has seen the last one end."""
        rounds = self.match.rounds
        is_fresh = not any(board.position.history for board in self.match.round.boards)
        is_playing = self.panel in {"code", "guess", "reply", "wait"}
        has_two_screens = self.match.is_apart and not self.match.rival
        return rounds[-2] if has_two_screens and len(rounds) > 1 and is_fresh and is_playing else None

    def misfit_rows(self, board: BoardView) -> list[int]:
        doubt = self.options.doubt if board is self.match.board_in_play else None
        return [misfit.row for misfit in doubt.misfits] if doubt else []


def _made_here(match: MatchView) -> list[Player]:
    """Players with no recovery code yet. Once the match is over, each is offered a link to another device."""
    if match.is_apart or not match.own or not match.over:
        return []
    seated = (seat.player for seat in match.seats if seat.player in visitor.roster().players)
    return [player for player in seated if player and not player.recovery_hash]
