"""/hints: help with the visitor's open practice game on one board. No other kind of game can be named."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from flask import Blueprint, Response, abort, request, url_for

from webapp.deduction import Explanation, can_explain, what_is_new
from webapp.jobs import tasks
from webapp.jobs.answers import Delay, NotReadyError
from webapp.pages.solo import play
from webapp.review import Hint, hint_for_a_learner
from webapp.rules import Position, RuleError
from webapp.storage.games import games
from webapp.web import forms, htmx, visitor, waiting
from webapp.web.modes import Mode
from webapp.wording import hints

blueprint = Blueprint("hints", __name__, url_prefix="/hints")
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(hint_words=hints, no_help=Help))


class HintStep(StrEnum):
    """In the order in which they are offered."""

    NONE = auto()
    ROW = auto()  # Which row to look at,
    MEANING = auto()  # what it shows,
    GUESS = auto()  # and only then a guess.


@dataclass
class Help:
    """As much as the player has asked for."""

    mode: Mode
    position: Position
    step: HintStep = HintStep.NONE
    counted: int | None = None
    explanation: Explanation | None = None  # None where nothing can be worked out in a few steps.
    hint: Hint | None = None
    delay: Delay | None = None

    @property
    def codes_left(self) -> int | None:
        return self.counted if self.position.history else self.position.rules.code_count

    @property
    def rows(self) -> tuple[int, ...]:
        """Those to look at."""
        if self.step not in (HintStep.ROW, HintStep.MEANING):
            return ()
        return self.explanation.rows_used if self.explanation else (len(self.position.history),)

    @property
    def next_step(self) -> HintStep:
        steps = _steps_on_offer(self.position)
        return steps[(steps.index(self.step) + 1) % len(steps)]

    def url(self, step: HintStep) -> str:
        fields: dict[str, Any] = forms.rules_fields(self.mode.level, self.mode.rules)
        if step is not HintStep.NONE:
            fields |= {"step": step, "turn": len(self.position.history) + 1}
        return url_for("hints.show", **fields)


@blueprint.get("")
def show() -> Response:
    """The codes left, and one step of a hint. Without JavaScript, this is a page of its own."""
    mode, position = _practice_game()
    turn = forms.whole_number(request.args.get("turn"))
    if turn and (position.over or turn != len(position.history) + 1):
        return htmx.go_to(mode.url)  # The game has moved on in another tab.
    if position.over:
        abort(409, "This game is over, so it needs no hint. Its review tells the whole story.")
    found = _help_with(mode, position, _step_asked_for(position))
    return waiting.render(
        "solo/hints/page.html",
        "solo/hints/_bar.html",
        mode=mode,
        position=position,
        help=found,
        delay=found.delay,
    )


def _practice_game() -> tuple[Mode, Position]:
    try:
        mode = play.Practice(*forms.read_rules(request.args))
    except RuleError as error:
        abort(400, str(error))
    record = games.in_slot(visitor.viewer(), mode.slot)
    return mode, record.game.position if record else Position(mode.rules)


def _steps_on_offer(position: Position) -> list[HintStep]:
    """Before the first guess there is no row to look at."""
    return list(HintStep) if position.history else [HintStep.NONE, HintStep.GUESS]


def _step_asked_for(position: Position) -> HintStep:
    if forms.is_on(request.args.get("suggest")):
        return HintStep.GUESS
    asked = request.args.get("step")
    return next((step for step in _steps_on_offer(position) if step == asked), HintStep.NONE)


def _help_with(mode: Mode, position: Position, step: HintStep) -> Help:
    found, rules, rows = Help(mode, position, step), position.rules, position.history
    if found.rows and can_explain(rules) and (explanation := what_is_new(rules, rows)).steps:
        found.explanation = explanation
    try:
        found.counted = waiting.ask(rules, tasks.codes_left, rules, rows).count
        if step is HintStep.GUESS:
            found.hint = waiting.ask(rules, hint_for_a_learner, rules, rows)
    except NotReadyError as late:
        found.delay = late.delay
    return found
