"""The words of a hint."""

from webapp.review import Hint
from webapp.rules import Position, spaced
from webapp.wording.numbers import counted, in_words


def plain_meaning(position: Position) -> str:
    """What the latest row says, for when no short chain of steps leads further."""
    number, (guess, (black, white)) = len(position.history), position.history[-1]
    if not black + white:
        return f"Row {number} got no pegs, so leave out {_listed(list(dict.fromkeys(guess)))}."
    found = f"{in_words(black + white)} of the digits {spaced(guess)}"
    moves = {"keep {} in place": black, "move {}": white, "change {}": len(guess) - black - white}
    advice = _listed([move.format(in_words(count)) for move, count in moves.items() if count])
    return f"Row {number} shows that the code has {found}. So {advice}."


def _listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def reason(hint: Hint) -> str:
    split, count = hint.split, hint.codes_left
    if count == 1:
        return "It is the only code that fits."
    if hint.turns_left == 1:
        return f"This is the last turn, so only a code that fits can win. It is one of {count:,}."
    if count == 2:
        return "It is one of the two codes that fit: if it misses, the other wins."
    if hint.passed_over:
        return f"It cannot be the code, but {_advantage(hint)}"
    if split.tells_all_apart:
        return f"It could be the code, and its reply will tell all {count} codes apart."
    if split.counts_all:
        return (
            f"It could be the code, and any reply leaves at most {split.most_left:,} of the {count:,} codes."
        )
    return f"It could be the code, and its reply should cut the codes left to about 1 in {2**split.bits:.0f}."


def _advantage(hint: Hint) -> str:
    """Why a guess that cannot win is chosen over one that could."""
    split, count, fitting = hint.split, hint.codes_left, hint.passed_over
    assert fitting
    rival = f"{spaced(fitting.guess)} fits, but"
    if split.tells_all_apart and not fitting.tells_all_apart:
        return f"its reply will tell all {count} codes apart. No code that fits can do that."
    if split.counts_all and split.wins > fitting.wins:
        return (
            f"with {counted(hint.turns_left, 'turn')} left it wins against {split.wins:,} of the"
            f" {count:,} codes. {rival} wins against only {fitting.wins:,}."
        )
    if split.counts_all and split.most_left < fitting.most_left:
        return f"it leaves at most {split.most_left:,} codes. {rival} may leave {fitting.most_left:,}."
    if len(split.sizes) > len(fitting.sizes):
        return f"it can get {len(split.sizes)} different replies. {rival} can get only {len(fitting.sizes)}."
    return "the codes that it leaves are easy to tell apart."
