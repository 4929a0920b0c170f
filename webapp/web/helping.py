"""The help panel that puzzles, Practice, mistakes and "Help with a game" share: templates/help/_panel.html.

Its step is in the address, so it survives a reload and needs no script. Only that step reaches the page.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlencode

from flask import request

from webapp.deduction import Explanation, Step, can_explain, explain, lead_to_a_guess
from webapp.jobs.answers import Delay, NotReadyError
from webapp.review import Hint, hint_for_a_learner
from webapp.rules import STANDARD, History, Position, Rules
from webapp.web import forms, waiting


@dataclass(frozen=True)
class Help:
    position: Position
    url: str  # Draws the panel, given a step.
    page_url: str  # What the address bar shows, if that differs.
    target: str  # The element that a step redraws, if that is more than the panel.
    number: int = 0  # Of the step asked for, or 0. After the last step comes the ending.
    is_put_aside: bool = False  # The panel is folded to the step's case, and the keys are back.
    explanation: Explanation | None = None
    hint: Hint | None = None  # A solver's guess, if there is no row to reason from or the board is large.
    delay: Delay | None = None

    @classmethod
    def asked_for(cls, position: Position, url: str, page_url: str = "", target: str = "") -> Self:
        """Reads the step from the address, and computes nothing. Posting an answer folds the panel."""
        number = forms.whole_number(request.args.get("step")) or 0
        is_put_aside = request.method == "POST" or forms.is_on(request.args.get("aside"))
        return cls(position, url, page_url or url, target, number, is_put_aside)

    def towards_a_guess(self) -> Self:
        rules, rows = self.position.rules, self.position.history
        if rows and can_explain(rules):
            return self._reasoned(lead_to_a_guess, is_quick=_is_small(self.position))
        if not self.number or self.shows_tip:
            return self
        try:
            return replace(self, hint=waiting.ask(rules, hint_for_a_learner, rules, rows))
        except NotReadyError as late:
            return replace(self, delay=late.delay)

    def with_proof(self) -> Self:
        return self._reasoned(explain, is_quick=False)

    def showing(self, explanation: Explanation) -> Self:
        """For a caller that has worked out the steps already."""
        return replace(self, explanation=explanation)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.explanation.steps if self.explanation else ()

    @property
    def step(self) -> Step | None:
        return self.steps[self.number - 1] if 0 < self.number <= len(self.steps) else None

    @property
    def is_crowded(self) -> bool:
        """Whether the rows and the longest step together are too tall for a phone."""
        rows = len(self.position.history)
        return rows > 5 or any(rows + step.size + len(step.splits) > 10 for step in self.steps)

    @property
    def guess(self) -> str | None:
        return self.explanation.guess if self.explanation else None

    @property
    def shows_tip(self) -> bool:
        """If there are no steps to show, step 1 explains the latest row, and step 2 gives the guess."""
        has_no_steps = not self.steps if self.guess else not self.explanation and not self.delay
        return self.number == 1 and bool(self.position.history) and has_no_steps

    @property
    def address(self) -> str:
        return _with_step(self.page_url, self.number, self.is_put_aside)

    def link(self, number: int, aside: bool = False) -> str:
        return _with_step(self.url, number, aside)

    def _reasoned(self, reason: Callable[[Rules, History], Explanation], is_quick: bool) -> Self:
        if not self.number:
            return self
        rules, rows = self.position.rules, self.position.history
        try:
            return self.showing(reason(rules, rows) if is_quick else waiting.ask_plain(reason, rules, rows))
        except NotReadyError as late:
            return replace(self, delay=late.delay)


def _is_small(position: Position) -> bool:
    """No larger than a Standard game in any way, so its steps take milliseconds and need no worker."""
    rules, standard = position.rules, STANDARD.rules
    return (
        rules.digits <= standard.digits
        and rules.pegs <= standard.pegs
        and len(position.history) < standard.turns
    )


def _with_step(url: str, number: int, aside: bool) -> str:
    if not number:
        return url
    return f"{url}{'&' if '?' in url else '?'}{urlencode({'step': number} | ({'aside': 1} if aside else {}))}"
