"""The parts that steps are worded from: "there is no 1 and no 2", "4 is first", "rows 1 and 3"."""

from collections import defaultdict
from collections.abc import Iterable

from webapp.deduction.facts import Fact, Says
from webapp.rules import SYMBOLS, Feedback
from webapp.wording.numbers import in_words

PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def listed(parts: Iterable[str], word: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`. A comma sets off the last part if any is a list itself."""
    *most, last = parts
    has_lists = any(" and " in part or " or " in part or "," in part for part in most)
    return f"{', '.join(most)}{',' if has_lists else ''} {word} {last}" if most else last


def rows_named(numbers: Iterable[int], word: str = "and") -> str:
    """`row 2`, `rows 1 and 3`."""
    names = [str(number) for number in numbers]
    return f"{'row' if len(names) == 1 else 'rows'} {listed(names, word)}"


def so_many(count: int, noun: str) -> str:
    """`no pegs`, `one black peg`, `two 4s`."""
    return f"{in_words(count)} {noun}{'' if count == 1 else 's'}"


def reply_named(reply: Feedback) -> str:
    """`one black and two white pegs`, `no pegs`."""
    black, white = reply
    if black and white:
        return f"{in_words(black)} black and {so_many(white, 'white peg')}"
    return so_many(black + white, "black peg" if black else "white peg" if white else "peg")


def a_digit(digit: str) -> str:
    return f"an {digit}" if digit in "8A" else f"a {digit}"


def digits_named(claims: Iterable[Fact]) -> str:
    """Counts as the digits that they stand for: `a 3 and another 4`, `two 5s`."""
    parts = []
    for digit, counts in _numbers_by_digit(claims, Says.AT_LEAST).items():
        if counts[0] == 1:
            parts.append(a_digit(digit) if counts[-1] == 1 else so_many(counts[-1], digit))
        else:
            parts.append(f"another {digit}" if len(counts) == 1 else so_many(len(counts), f"more {digit}"))
    return listed(parts)


def places_named(facts: Iterable[Fact], word: str = "and") -> str:
    return listed((PLACES[place - 1] for place in sorted({fact.number for fact in facts})), word)


def in_their_places(facts: Iterable[Fact]) -> str:
    """`the 4 in first place and the 5 in third`."""
    in_order = sorted(facts, key=lambda fact: fact.number)
    first, *rest = (f"the {fact.digit} in {PLACES[fact.number - 1]}" for fact in in_order)
    return listed([f"{first} place", *rest])


def clause(facts: Iterable[Fact]) -> str:
    facts = list(facts)
    rings = _numbers_by_digit(facts, Says.THERE)
    parts = _counts(facts)
    for digit, places in sorted(rings.items(), key=lambda item: item[1]):
        parts.append(f"{digit} is {listed(PLACES[place - 1] for place in places)}")
    for digit, places in _numbers_by_digit(facts, Says.NOT_THERE).items():
        parts.append(f"{digit} is not {listed((PLACES[place - 1] for place in places), 'or')}")
    return listed(parts)


def _counts(facts: list[Fact]) -> list[str]:
    least, most = _numbers_by_digit(facts, Says.AT_LEAST), _numbers_by_digit(facts, Says.AT_MOST)
    bounds = [
        (digit, max(least.get(digit, [0])), min(most.get(digit, []), default=None))
        for digit in sorted({*least, *most}, key=SYMBOLS.index)
    ]
    if not bounds:
        return []
    bounds.sort(key=lambda bound: (not bound[1], bound[2] == 0))  # What is there, then what is not.
    _, low, high = bounds[0]
    return [f"there {'are' if (high or low) > 1 else 'is'} {listed(_amount(*bound) for bound in bounds)}"]


def _amount(digit: str, low: int, high: int | None) -> str:
    if high is None:
        return a_digit(digit) if low == 1 else f"at least {so_many(low, digit)}"
    if not high:
        return f"no {digit}"
    if low == high:
        return f"exactly {so_many(high, digit)}"
    return f"{in_words(low)} to {so_many(high, digit)}" if low else f"at most {so_many(high, digit)}"


def _numbers_by_digit(facts: Iterable[Fact], says: Says) -> dict[str, list[int]]:
    numbers = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: (SYMBOLS.index(fact.digit), fact.number)):
        if fact.says is says:
            numbers[fact.digit].append(fact.number)
    return dict(numbers)
