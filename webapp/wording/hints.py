"""The words of a hint, and of a warning that a guess cannot be the code."""

from webapp.review import Contradiction, Hint
from webapp.rules import Code, spaced
from webapp.wording.numbers import in_words


def reason(hint: Hint) -> str:
    split = hint.split
    if hint.codes_left == 1:
        return "It is the only code that fits."
    if hint.codes_left == 2:
        return "It is one of the two codes that fit: if it misses, the other wins."
    chance = "It could be the code, and" if hint.fits else "It cannot be the code, but"
    if split.tells_all_apart:
        return f"{chance} its reply will tell all {split.codes} codes apart."
    if split.counts_all:
        return f"{chance} any reply leaves at most {split.most_left:,} of the {split.codes:,} codes."
    return f"{chance} by estimate its reply cuts the codes left to about 1 in {2**split.bits:.0f}."


def warning(contradiction: Contradiction) -> str:
    return f"This cannot be the code: {objection(contradiction)}."


def all_clear(guess: Code) -> str:
    return f"{spaced(guess)} fits every row, so it could be the code."


def objection(contradiction: Contradiction) -> str:
    """A clause: `row 2 says that just one of 1, 3, 4, 4 is in it, not two`."""
    number, (played, reply), would_get = contradiction
    if would_get.black == len(played):
        return f"row {number} already tried it"
    said, drawn, where = sum(reply), sum(would_get), "in it"
    if said == drawn:
        said, drawn, where = reply.black, would_get.black, "in the right place"
    amount = {0: "none", len(played): "all"}.get(said, in_words(said))
    if 0 < said < drawn:
        amount = f"just {amount}"
    claim = f"{amount} of {', '.join(played)} {'is' if said < 2 else 'are'} {where}"
    contrast = f", not {in_words(drawn)}" if said and drawn else ""
    return f"row {number} says that {claim}{contrast}"
