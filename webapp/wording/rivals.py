"""What a rival says about its latest guess. It is worked out from the rows alone, so it is true of them."""

from webapp.deduction.codes import code_sets_for
from webapp.deduction.fitting import broken_rows
from webapp.rules import Position
from webapp.solvers.rivals import FORGETFUL, Rival, is_small
from webapp.wording.numbers import in_words


def remark(rival: Rival, position: Position) -> str:
    rules, rows = position.rules, position.history
    if position.won:
        return "Got it!"
    if position.over:
        return "I could not find it."
    if not (rows or position.unanswered):
        return "Let me think."
    guess, earlier = (position.unanswered, rows) if position.unanswered else (rows[-1].guess, rows[:-1])
    broken = broken_rows(earlier, guess)
    if broken and rival is FORGETFUL:
        return f"Oops, I forgot row {broken[0]}."
    if is_small(rules):
        sets = code_sets_for(rules)
        return _codes_left(sets.common(map(sets.of_row, rows)).bit_count())
    if not earlier:
        return "I had to start somewhere."
    return "That one was only a test." if broken else "That one fitted every row."


def _codes_left(count: int) -> str:
    if count < 2:
        return "Only one code is left." if count else "No code is left."
    return f"{in_words(count).capitalize()} codes are left."
