"""A posted form as a move, and whether that move still belongs to the match as it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from webapp.language import _
from webapp.match import Match, Seat, moves, other
from webapp.match.moves import ChangeCode, CodeMove, HideCode, MatchMove
from webapp.pages.matches.access import MatchAccess
from webapp.rules import Code, Feedback, OutOfDateError, RuleError, Rules
from webapp.web import forms


class AlreadyHiddenError(Exception):
    """A second code was posted for one turn. It is not compared with the first, which would leak that."""


def read_move(form: Mapping[str, str], access: MatchAccess) -> MatchMove:
    """The seat is never taken from the form: it is the one that this browser holds, or whose turn it is."""
    match, own = access.record.match, access.own
    rules, seat = match.terms.rules, match.next_seat if match.next_seat in own else own[0]
    match action := form.get("action", "guess"):
        case "code" | "random":
            code = rules.random_code() if action == "random" else _read_masked(rules, form.get("secret", ""))
            if not forms.is_on(form.get("changing")):
                return HideCode(seat, code)
            if (maker := access.code_to_change()) is None:
                raise RuleError(_("It is too late to change the code."))
            return ChangeCode(maker, code)
        case "guess":
            return moves.GuessCode(seat, rules.read_code(form.get("guess", "")))
        case "reveal":
            return moves.RevealCode(seat, rules.read_code(form.get("secret", "")))
        case "reply":
            return moves.GiveReply(seat, *_read_reply(form))
        case "correct":
            breaker, row = (forms.whole_number(form.get(name)) or 0 for name in ("sheet", "row"))
            if other(breaker) not in own:
                raise RuleError(_("You can correct only the replies that you gave."))
            return moves.CorrectReply(other(breaker), row, *_read_reply(form))
        case "ready":
            return moves.Ready(seat)
        case "stop":
            return moves.StopRound(seat)
    raise RuleError(_("There is no such move."))


def is_new(move: MatchMove, match: Match, seen: int, own: Sequence[Seat]) -> bool:
    """False if this move was already made. `seen` is the number of moves that its page showed.

    Raises OutOfDateError if the page has missed a move that matters, so that it never acts in a later turn.
    """
    unseen = match.moves[seen:]
    mine = [each for each in unseen if each.seat in own]
    theirs = [each for each in unseen if each.seat not in own]
    if len(mine) == 1 and all(isinstance(each, HideCode | ChangeCode) for each in (move, *mine)):
        raise AlreadyHiddenError
    if len(mine) == 1 and replace(move, seat=mine[0].seat) == mine[0]:
        return False
    if isinstance(move, moves.Ready) and any(isinstance(each, moves.Ready) for each in theirs):
        return False
    # Missing the opponent's code or guess is harmless, except for a correction: after a guess it is not free.
    is_harmless = not isinstance(move, moves.CorrectReply) and all(isinstance(t, CodeMove) for t in theirs)
    if mine or (theirs and not is_harmless):
        raise OutOfDateError
    return True


def _read_masked(rules: Rules, text: str) -> Code:
    """The opponent may read a refusal, so it names no digit of the code."""
    code = replace(rules, repeats=True).read_code(text)
    if not rules.repeats and len(set(code)) < rules.pegs:
        raise RuleError(_("No repeats on this board: one digit is there more than once."))
    return code


def _read_reply(form: Mapping[str, str]) -> Feedback:
    """An empty form is refused, not read as no pegs, so that a stray tap cannot reply for the maker."""
    given = [form.get(colour, "").strip() for colour in Feedback._fields]
    if not any(given):
        raise RuleError(_("Tap the black and white pegs first, or 0 if the guess draws none."))
    black, white = (forms.whole_number(text or "0") for text in given)
    if black is None or white is None:
        raise RuleError(_("Give the black and white pegs as whole numbers."))
    return Feedback(black, white)
