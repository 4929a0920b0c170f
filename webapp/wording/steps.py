"""A step in words, for a reader of ten. Each sentence only states the step's data."""

from webapp.deduction import Case, Explanation, Step
from webapp.deduction.cases import GAP
from webapp.deduction.questions import Asks, StepQuestion
from webapp.deduction.steps import Outcome
from webapp.deduction.strikes import Peg, Strike
from webapp.language import Message, PluralMessage, _, listed, ngettext, ordinal, pgettext
from webapp.rules import spaced

_TOO_MANY = {
    Peg.BLACK: Message("Row {row} would get too many black pegs."),
    Peg.WHITE: Message("Row {row} would get too many white pegs."),
    Peg.EITHER: Message("Row {row} would get too many pegs."),
}
_TOO_FEW = {
    Peg.BLACK: Message("Row {row} would get too few black pegs."),
    Peg.WHITE: Message("Row {row} would get too few white pegs."),
    Peg.EITHER: Message("Row {row} would get too few pegs."),
}
_AT_LEAST = {
    # Translators: "it" is a row of the board.
    Peg.BLACK: PluralMessage(
        "It would get at least one black peg.", "It would get at least {spelled} black pegs."
    ),
    Peg.WHITE: PluralMessage(
        "It would get at least one white peg.", "It would get at least {spelled} white pegs."
    ),
    Peg.EITHER: PluralMessage("It would get at least one peg.", "It would get at least {spelled} pegs."),
}
_AT_MOST = {
    Peg.BLACK: PluralMessage(
        "It would get at most one black peg.", "It would get at most {spelled} black pegs."
    ),
    Peg.WHITE: PluralMessage(
        "It would get at most one white peg.", "It would get at most {spelled} white pegs."
    ),
    Peg.EITHER: PluralMessage("It would get at most one peg.", "It would get at most {spelled} pegs."),
}
_TOO_FEW_DIGITS = PluralMessage(
    "Too few other digits are left, so one gap must take a digit of this row.",
    "Too few other digits are left, so {spelled} gaps must take digits of this row.",
)
_TOO_LITTLE_ROOM = PluralMessage(
    "There is room for only one more digit.", "There is room for only {spelled} more digits."
)
WOULD_GET = {
    Peg.BLACK: PluralMessage("It would get one black peg.", "It would get {spelled} black pegs."),
    Peg.WHITE: PluralMessage("It would get one white peg.", "It would get {spelled} white pegs."),
    Peg.EITHER: PluralMessage("It would get one peg.", "It would get {spelled} pegs."),
}


def heading(step: Step) -> str:
    question, in_hand = step.question, step.splits[0].in_hand
    if question is None:
        return _("Could any code give these pegs?")
    if question.place is not None:
        if len(in_hand.gaps) == 1:
            return _("What goes in the gap?")
        return _("What goes in the {nth} place?", nth=ordinal(question.place + 1))
    if digit := question.digit:
        if digit in in_hand.pattern:
            return _("Where can another {digit} go?", digit=digit)
        return _("Where can the {digit} go?", digit=digit)
    if not question.needed:
        return _nothing_needed(question)
    if question.asks is Asks.DIGITS and question.earned + question.needed == len(in_hand.pattern):
        return _("Every digit of row {row} earned a peg. So they are all in the code.", row=question.row)
    if len(step.outcomes) == 1:
        which = _("There is only one way.")
    elif question.earned:
        which = ngettext("Which digit earns it?", "Which digits earn them?", question.needed)
    else:
        which = ngettext("Which one?", "Which {spelled}?", question.needed)
    return f"{_what_is_needed(question)} {which}"


def _nothing_needed(question: StepQuestion) -> str:
    row, is_about_places = question.row, question.asks is Asks.PLACES
    if question.earned and is_about_places:
        return _("Row {row} needs no more black pegs. So no gap may match it.", row=row)
    if question.earned:
        return _("Row {row} needs no more pegs. So its other digits must earn nothing.", row=row)
    if is_about_places:
        return _("Row {row} has no black pegs. So none of its digits is in the right place.", row=row)
    return _("Row {row} has no pegs. So none of its digits is in the code.", row=row)


def _what_is_needed(question: StepQuestion) -> str:
    row, needed, is_about_places = question.row, question.needed, question.asks is Asks.PLACES
    if question.earned and is_about_places:
        return ngettext(
            "Row {row} needs one more black peg.",
            "Row {row} needs {spelled} more black pegs.",
            needed,
            row=row,
        )
    if question.earned:
        return ngettext(
            "Row {row} needs one more peg.", "Row {row} needs {spelled} more pegs.", needed, row=row
        )
    if is_about_places:
        return ngettext(
            "One digit of row {row} is in the right place.",
            "{Spelled} digits of row {row} are in the right place.",
            needed,
            row=row,
        )
    return ngettext(
        "One digit of row {row} is in the code.",
        "{Spelled} digits of row {row} are in the code.",
        needed,
        row=row,
    )


def verdict(outcome: Outcome, step: Step) -> str:
    if strike := outcome.strike:
        return (_TOO_MANY if strike.too_many else _TOO_FEW)[strike.counted](row=strike.row)
    if len(step.left) == 1:
        # Translators: "this one" is a case, which is one way that the code might be.
        return _("This one is left.")
    return _("Let’s try this one.") if outcome.case == step.followed else _("This one stays.")


def evidence(case: Case, strike: Strike) -> str:
    """The count that strikes a case out."""
    bounds = _AT_LEAST if strike.too_many else _AT_MOST
    would_get = (WOULD_GET if case.code or not strike.counts_to else bounds)[strike.counted](
        count=strike.counts_to
    )
    if not strike.from_gaps:
        return would_get
    gaps = _TOO_FEW_DIGITS if strike.too_many else _TOO_LITTLE_ROOM
    return f"{gaps(count=strike.from_gaps)} {would_get}"


def notes(case: Case) -> list[tuple[str, str]]:
    """The labels of the digits that are drawn beside a case's pegs, with those digits."""
    is_extra = any(digit in case.pattern for digit in case.unplaced)
    labelled = [
        # Translators: keep these short. The digits after "with" or "plus" are in, but not yet placed.
        (pgettext("case", "plus") if is_extra else pgettext("case", "with"), case.unplaced),
        # Translators: the digits after it are not in the code.
        (pgettext("case", "no"), case.absent),
        # Translators: the code has no further copies of the digits after it.
        (pgettext("case", "no more"), case.used_up),
    ]
    return [(label, digits) for label, digits in labelled if digits]


def in_text(case: Case, gap: str = GAP) -> str:
    """For a terminal or a screen reader: `6 (not 4) ? 4, with 3, no 1 2`."""
    not_ = pgettext("case", "not")
    places = (
        f"({not_} {spaced(barred)})" if barred else digit.replace(GAP, gap)
        for digit, barred in zip(case.pattern, case.barred, strict=True)
    )
    return ", ".join([spaced(places), *(f"{label} {spaced(digits)}" for label, digits in notes(case))])


def conclusion(explanation: Explanation) -> str:
    count, rows = explanation.codes_left, explanation.disagreeing
    if explanation.code:
        return _("So the code is {code}.", code=spaced(explanation.code))
    if explanation.is_anything_known:
        return ngettext(
            "So the one code that fits is like this:", "So all {count} codes that fit are like this:", count
        )
    if count:
        fit = ngettext("One code fits.", "{count} codes fit.", count)
        return " ".join([fit, _("No digit is surely in or out yet.")])
    if len(rows) == 1:
        return _("So no code could give the reply in row {row}.", row=rows[0])
    return _("So no code fits rows {rows} together. One of those replies is wrong.", rows=listed(rows))
