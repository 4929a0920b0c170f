"""Whether replies that were placed by hand can be true."""

from functools import lru_cache

from webapp.deduction.codes import code_sets_for
from webapp.language import Message
from webapp.rules import Row, RuleError, Rules, spaced


def check_row(rules: Rules, row: Row) -> None:
    if not any_code_fits(rules, (row,)):
        raise RuleError(
            Message("That cannot happen: no code gives that reply to {guess}.", guess=spaced(row.guess))
        )


@lru_cache(maxsize=4096)  # Loading a match replays every reply.
def any_code_fits(rules: Rules, history: tuple[Row, ...]) -> bool:
    sets = code_sets_for(rules)
    return bool(sets.common(map(sets.of_row, history)))
