"""An explanation in words, for a reader of ten: one or two sentences a step, and a conclusion."""

from webapp.deduction import Explanation
from webapp.deduction.steps import Step
from webapp.rules import spaced
from webapp.wording.arguments import Words
from webapp.wording.facts import rows_named
from webapp.wording.numbers import counted

__all__ = ["conclusion", "rows_named", "sentence"]


def sentence(step: Step, explanation: Explanation) -> str:
    words = Words(step, explanation)
    if step.facts:
        return words.in_full()
    return f"{'But then' if len(explanation.steps) > 1 else 'Something is wrong:'} {words.what_breaks()}."


def conclusion(explanation: Explanation) -> str:
    if explanation.code:
        return f"So the code is {spaced(explanation.code)}."
    if explanation.codes_left:
        left = f"That leaves {counted(explanation.codes_left, 'code')}."
        return left if explanation.steps else f"No digit is surely in or out yet. {left}"
    rows = rows_named(explanation.disagreeing)
    if len(explanation.disagreeing) == 1:
        return f"So no code could draw the reply in {rows}."
    return f"So no code fits {rows} together: one of those replies is wrong."
