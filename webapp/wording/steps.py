"""A step in words, for a reader of ten. Each sentence only states the step's data."""

from collections.abc import Iterable

from webapp.deduction import Case, Explanation, Step
from webapp.deduction.cases import GAP
from webapp.deduction.questions import Asks, Question
from webapp.deduction.steps import Outcome
from webapp.deduction.strikes import Peg, Strike
from webapp.rules import Feedback, spaced
from webapp.wording.numbers import counted, in_words, so_many

PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PEG = {Peg.BLACK: "black peg", Peg.WHITE: "white peg", Peg.EITHER: "peg"}


def heading(step: Step) -> str:
    question = step.question
    if question is None:
        return "Could any code give these pegs?"
    if question.place is not None:
        is_only_gap = len(step.in_hand.gaps) == 1
        return "What goes in the gap?" if is_only_gap else f"What goes in the {PLACES[question.place]} place?"
    if digit := question.digit:
        return (
            f"Where can another {digit} go?"
            if digit in step.in_hand.pattern
            else f"Where can the {digit} go?"
        )
    if not question.needed:
        return _nothing_needed(question)
    if len(step.outcomes) == 1:
        return f"{_what_is_needed(question)} There is only one way."
    if question.earned:
        which = "Which digit earns it?" if question.needed == 1 else "Which digits earn them?"
        return f"{_what_is_needed(question)} {which}"
    return f"{_what_is_needed(question)} Which {in_words(question.needed)}?"


def _nothing_needed(question: Question) -> str:
    row, is_about_places = question.row, question.asks is Asks.PLACES
    if question.earned and is_about_places:
        return f"Row {row} needs no more black pegs. So no gap may match it."
    if question.earned:
        return f"Row {row} needs no more pegs. So its other digits must earn nothing."
    if is_about_places:
        return f"Row {row} has no black pegs. So none of its digits is in the right place."
    return f"Row {row} has no pegs. So none of its digits is in the code."


def _what_is_needed(question: Question) -> str:
    row, needed, is_about_places = question.row, question.needed, question.asks is Asks.PLACES
    if question.earned:
        return f"Row {row} needs {so_many(needed, 'more black peg' if is_about_places else 'more peg')}."
    count = in_words(needed).capitalize()
    if is_about_places and needed == 1:
        return f"One digit of row {row} is in the right place."
    if is_about_places:
        return f"{count} digits of row {row} are in the right place."
    if needed == 1:
        return f"One digit of row {row} is in the code."
    return f"{count} digits of row {row} are in the code."


def verdict(outcome: Outcome, step: Step) -> str:
    if strike := outcome.strike:
        if strike.too_many:
            return f"Row {strike.row} would get too many {_PEG[strike.counted]}s."
        return f"Row {strike.row} would get too few {_PEG[strike.counted]}s."
    if len(step.left) == 1:
        return "This one is left."
    return "Let’s try this one." if outcome.case == step.followed else "This one stays."


def evidence(case: Case, strike: Strike, reply: Feedback) -> str:
    """The count that strikes a case out, beside the row's real reply."""
    peg = _PEG[strike.counted]
    real = {Peg.BLACK: reply.black, Peg.WHITE: reply.white, Peg.EITHER: sum(reply)}[strike.counted]
    pegs = so_many(strike.counts_to, peg)
    if case.code or not strike.counts_to:
        would = f"It would get {pegs}."
    else:
        would = f"It would get at least {pegs}." if strike.too_many else f"It would get at most {pegs}."
    room = f"There is room for only {so_many(strike.from_gaps, 'more digit')}. " if strike.from_gaps else ""
    return f"{room}{would} It really got {in_words(real) if real else 'none'}."


def notes(case: Case) -> list[tuple[str, str]]:
    """The labels of the digits that are drawn beside a case's pegs, with those digits."""
    labelled = [("plus", case.unplaced), ("no", case.absent), ("no more", case.used_up)]
    return [(label, digits) for label, digits in labelled if digits]


def in_text(case: Case) -> str:
    """For a terminal or a screen reader: `6 (not 4) ? 4, plus 3, no 1 2`."""
    places = (
        f"(not {spaced(barred)})" if barred else digit
        for digit, barred in zip(case.pattern, case.barred, strict=True)
    )
    return ", ".join([spaced(places), *(f"{label} {spaced(digits)}" for label, digits in notes(case))])


def aloud(case: Case) -> str:
    return in_text(case).replace("(not", "(gap, not").replace(GAP, "gap")


def conclusion(explanation: Explanation) -> str:
    if explanation.code:
        return f"So the code is {spaced(explanation.code)}."
    if explanation.is_anything_known:
        return f"So all {counted(explanation.codes_left, 'code')} that fit are like this:"
    if explanation.codes_left:
        return f"{counted(explanation.codes_left, 'code')} fit. No digit is surely in or out yet."
    rows = rows_named(explanation.disagreeing)
    if len(explanation.disagreeing) == 1:
        return f"So no code could give the reply in {rows}."
    return f"So no code fits {rows} together. One of those replies is wrong."


def rows_named(numbers: Iterable[int], word: str = "and") -> str:
    """`row 2`, `rows 1, 2 and 4`."""
    *most, last = map(str, numbers)
    return f"rows {', '.join(most)} {word} {last}" if most else f"row {last}"
