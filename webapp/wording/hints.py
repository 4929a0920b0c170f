"""The words of a solver's hint."""

from webapp.language import _, listed, ngettext
from webapp.review import Hint
from webapp.rules import Position, spaced


def plain_meaning(position: Position) -> str:
    """What to do about the latest row, where no steps lead further."""
    row, (guess, (black, white)) = len(position.history), position.history[-1]
    if not black + white:
        return _(
            "Row {row} got no pegs, so leave out {digits}.", row=row, digits=listed(dict.fromkeys(guess))
        )
    others = len(guess) - black - white
    advice = [
        _("Start from row {row}.", row=row),
        black and ngettext("Keep one digit in its place.", "Keep {spelled} digits in their places.", black),
        white and ngettext("Move one digit.", "Move {spelled} digits.", white),
        others and ngettext("Change one digit.", "Change {spelled} digits.", others),
    ]
    return " ".join(sentence for sentence in advice if sentence)


def reason(hint: Hint) -> str:
    split, count = hint.split, hint.codes_left
    if count == 1:
        return _("It is the only code that fits.")
    if hint.turns_left == 1:
        return _("This is the last turn, so only a code that fits can win.")
    if count == 2:
        return _("It is one of the two codes that fit: if it misses, the other wins.")
    if hint.passed_over:
        return " ".join([_("It cannot be the code."), _advantage(hint)])
    if split.tells_all_apart:
        worth = _("Its reply will tell all the codes left apart.")
    elif split.counts_all:
        worth = ngettext(
            "Any reply leaves at most one code.", "Any reply leaves at most {count} codes.", split.most_left
        )
    else:
        worth = _("Its reply should cut the codes left to about 1 in {share}.", share=round(2**split.bits))
    return " ".join([_("It could be the code."), worth])


def _advantage(hint: Hint) -> str:
    """Why a guess that cannot win is chosen over one that could."""
    split, fitting = hint.split, hint.passed_over
    assert fitting
    if split.tells_all_apart and not fitting.tells_all_apart:
        return _("But its reply will tell all the codes left apart. No code that fits can do that.")
    code = spaced(fitting.guess)
    if split.counts_all and split.wins > fitting.wins:
        return _("But in the turns left it wins against more codes than {code}, which fits.", code=code)
    if split.counts_all and split.most_left < fitting.most_left:
        return _("But at worst it leaves fewer codes than {code}, which fits.", code=code)
    if len(split.sizes) > len(fitting.sizes):
        return _("But it can get more different replies than {code}, which fits.", code=code)
    return _("But the codes that it leaves are easy to tell apart.")
