"""Whether replies that were placed by hand can be true."""

import itertools
from functools import lru_cache

from webapp.language import Message
from webapp.rules import Row, RuleError, Rules, feedback, fits, spaced


def check_row(rules: Rules, row: Row) -> None:
    if not any_code_fits(rules, (row,)):
        raise RuleError(
            Message("That cannot happen: no code gives that reply to {guess}.", guess=spaced(row.guess))
        )


@lru_cache(maxsize=4096)  # Loading a match replays every reply.
def any_code_fits(rules: Rules, history: tuple[Row, ...]) -> bool:
    """Quick enough for the named levels, without the solvers' compiler.

    Black plus white ignores order, so only the sets of digits that pass that test are put in order.
    """
    choose = itertools.combinations_with_replacement if rules.repeats else itertools.combinations
    return any(
        fits("".join(code), history)
        for digits in map("".join, choose(rules.symbols, rules.pegs))
        if all(sum(feedback(digits, guess)) == sum(reply) for guess, reply in history)
        for code in set(itertools.permutations(digits))
    )
