"""The move that a form posts, and whether it still belongs to the match as that stands."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from flask import request

from webapp.match import Match, Move, Seat, other
from webapp.rules import Code, Feedback, Mistake, OutOfDateError, RuleError, Rules
from webapp.web import forms

_HIDING = {"code", "random", "replace"}
# What the other seat may do unseen, without changing what a move means.
_BESIDE_THE_POINT = {"code", "replace", "guess", "reveal"}


class AlreadyHiddenError(Exception):
    """A code came for a turn that has one. The answer is the same whether or not they are equal."""


class DoubtfulCodeError(Exception):
    """A revealed code does not fit the replies, and may only be mistyped."""

    def __init__(self, code: Code, misfits: Sequence[Mistake]) -> None:
        super().__init__()
        self.code, self.misfits = code, misfits


def play_once(match: Match, own: Sequence[Seat]) -> Match | None:
    """The match after the posted move; None, if that move has been made already.

    A form says how many moves it has seen, so it never acts in a later turn, such as the other player's.
    """
    seen, action = forms.whole_number(request.form.get("moves")), request.form.get("action", "guess")
    if seen is None or seen > len(match.moves):
        raise OutOfDateError
    unseen = match.moves[seen:]
    mine, theirs = ([move for move in unseen if (move.seat in own) == is_own] for is_own in (True, False))
    if len(mine) == 1:
        if action in _HIDING and mine[0].verb in _HIDING:
            raise AlreadyHiddenError
        with suppress(RuleError):
            if _read_move(match.terms.rules, mine[0].seat) == mine[0]:
                return None
    if action == "ready" and any(move.verb == action for move in theirs):
        return None
    # A guess makes a correction late.
    if mine or any(action == "correct" or move.verb not in _BESIDE_THE_POINT for move in theirs):
        raise OutOfDateError
    return match.play(_checked(match, own))


def code_to_change(match: Match, own: Sequence[Seat]) -> Seat | None:
    """Whose code this browser may change. At one screen, that ends when the maker passes it on."""
    if len(own) == 1:
        maker = own[0]
    elif own and match.moves and match.round.handing_over:
        maker = match.moves[-1].seat
    else:
        return None
    return maker if match.round.may_replace(maker) else None


def _checked(match: Match, own: Sequence[Seat]) -> Move:
    move = _read_move(match.terms.rules, match.next_seat if match.next_seat in own else own[0])
    if move.verb == "replace":
        if (maker := code_to_change(match, own)) is None:
            raise RuleError("It is too late to change the code.")
        return move._replace(seat=maker)
    if move.seat not in own:
        raise RuleError("You can correct only the replies that you gave.")
    is_unconfirmed = move.verb == "reveal" and not forms.is_on(request.form.get("sure"))
    if is_unconfirmed and (misfits := match.round.misfits(move.seat, move.words[0])):
        raise DoubtfulCodeError(move.words[0], misfits)
    return move


def _read_move(rules: Rules, seat: Seat) -> Move:
    fields = request.form
    hide = "replace" if forms.is_on(fields.get("changing")) else "code"
    match action := fields.get("action", "guess"):
        case "code":
            return Move(seat, hide, (_read_masked(rules, fields.get("secret", "")),))
        case "random":
            return Move(seat, hide, (rules.random_code(),))
        case "guess" | "reveal":
            return Move(
                seat, action, (rules.read_code(fields.get("guess" if action == "guess" else "secret", "")),)
            )
        case "reply":
            return Move(seat, action, tuple(map(str, _read_reply())))
        case "correct":
            breaker, row = (forms.whole_number(fields.get(name)) or 0 for name in ("sheet", "row"))
            return Move(other(breaker), action, tuple(map(str, (row, *_read_reply()))))
        case "ready" | "stop":
            return Move(seat, action)
    raise RuleError("There is no such move.")


def _read_masked(rules: Rules, text: str) -> Code:
    """The opponent may read a refusal, so it names no digit of the code."""
    code = replace(rules, repeats=True).read_code(text)
    if not rules.repeats and len(set(code)) < rules.pegs:
        raise RuleError("No repeats on this board: one digit is there more than once.")
    return code


def _read_reply() -> Feedback:
    """No pegs at all must be chosen too, so that a stray tap cannot reply for the maker."""
    given = [request.form.get(colour, "").strip() for colour in Feedback._fields]
    if not any(given):
        raise RuleError("Tap the black and white pegs first, or 0 if the guess draws none.")
    black, white = (forms.whole_number(text or "0") for text in given)
    if black is None or white is None:
        raise RuleError("Give the black and white pegs as whole numbers.")
    return Feedback(black, white)
