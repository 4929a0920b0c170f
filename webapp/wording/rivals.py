"""What a rival says about its latest guess. It is worked out from the rows alone, so it is true of them."""

from webapp.deduction.codes import code_sets_for
from webapp.deduction.fitting import broken_rows
from webapp.language import _, ngettext
from webapp.rules import Position
from webapp.solvers.rivals import FORGETFUL, Rival, is_small


def remark(rival: Rival, position: Position) -> str:
    rules, rows = position.rules, position.history
    if position.won:
        return _("Got it!")
    if position.over:
        return _("I could not find it.")
    if not (rows or position.unanswered):
        return _("Let me think.")
    guess, earlier = (position.unanswered, rows) if position.unanswered else (rows[-1].guess, rows[:-1])
    broken = broken_rows(earlier, guess)
    if broken and rival is FORGETFUL:
        return _("Oops, I forgot row {row}.", row=broken[0])
    if rows and is_small(rules):
        sets = code_sets_for(rules)
        left = sets.common(map(sets.of_row, rows)).bit_count()
        return ngettext("Only one code is left.", "{Spelled} codes are left.", left)
    if not earlier:
        return _("I had to start somewhere.")
    return _("That one was only a test.") if broken else _("That one fitted every row.")
