"""The words of a review. They speak of guesses and not of a player, so they suit anybody's game."""

from webapp.deduction.strikes import Peg
from webapp.language import Message, _, decimal, listed, ngettext, pgettext, spelled
from webapp.review import Grade, Habit, Judgement, Review, ReviewedRow, SkillAndLuck
from webapp.review.positions import Split
from webapp.rules import spaced
from webapp.wording.steps import WOULD_GET

NOTABLE_LUCK = 0.25  # In guesses, for one reply or for a whole game.

_HABITS = {
    Habit.WEAK_OPENING: (
        Message("Opening weakly"),
        Message("The best first guess is the same in every game: any review shows it."),
    ),
    Habit.MISSED_FINISH: (
        Message("Missing the finish"),
        Message("With one or two codes left, or on the last turn, play a code that fits every row."),
    ),
    Habit.FORGOT_TURNS: (
        Message("Forgetting the turns left"),
        Message("When turns are short, pick the guess that tells the most codes apart."),
    ),
    Habit.DEAD_DIGITS: (
        Message("Playing digits that are ruled out"),
        Message("Cross out the digits that cannot be in the code, and guess with the others."),
    ),
    Habit.IGNORED_ROW: (
        Message("Overlooking an earlier row"),
        Message("Before you guess, check each row: if your guess were the code, would it get the same pegs?"),
    ),
    Habit.ONE_AT_A_TIME: (
        Message("Trying codes one at a time"),
        Message("When the codes left are much alike, a guess that cannot win may tell them all apart."),
    ),
    Habit.TOO_FEW_DIGITS: (
        Message("Testing too few digits"),
        Message("A guess with more different digits asks more questions at once."),
    ),
    Habit.UNEVEN_SPLIT: (
        Message("Finding out too little"),
        Message("A good guess can get many different replies. One that you can foresee tells you little."),
    ),
    Habit.RESIGNING: (
        Message("Resigning"),
        Message("Resigning scores the same as running out of turns, so playing on can only help."),
    ),
}

# Translators: throughout a review, "It" is a guess.
_FAULTS = {
    Habit.WEAK_OPENING: Message("It was a weak start."),
    Habit.MISSED_FINISH: Message("It could not be the code."),
    Habit.FORGOT_TURNS: Message("It risked running out of turns."),
    Habit.DEAD_DIGITS: Message("It used a digit that was ruled out."),
    Habit.IGNORED_ROW: Message("It could not be the code."),
    Habit.ONE_AT_A_TIME: Message("It tried the codes one at a time."),
    Habit.TOO_FEW_DIGITS: Message("It tested too few digits."),
    Habit.UNEVEN_SPLIT: Message("It could have found out more."),
}


def habit_label(habit: Habit) -> str:
    return str(_HABITS[habit][0])


def habit_advice(habit: Habit) -> str:
    return str(_HABITS[habit][1])


def grade_name(grade: Grade) -> str:
    return {
        Grade.BEST: pgettext("grade of a guess", "Best"),
        Grade.GOOD: pgettext("grade of a guess", "Good"),
        Grade.FAIR: pgettext("grade of a guess", "Fair"),
        Grade.POOR: pgettext("grade of a guess", "Poor"),
        Grade.WASTED: pgettext("grade of a guess", "Wasted"),
    }[grade]


# One guess


def reason(judged: Judgement) -> str:
    """Why a guess has its grade."""
    return _praise(judged) if judged.grade.is_sound else f"{fault(judged)} {evidence(judged)}"


def comment(row: ReviewedRow) -> str:
    """The reason, with what came of the guess where that is worth telling."""
    left = row.codes_left
    if row.won and row.split.codes > 1:
        return _by_chance(row) if row.grade.is_sound else f"{reason(row)} {_by_chance(row)}"
    if row.grade.is_sound and not row.contradiction and row.luck and abs(round(row.luck, 9)) >= NOTABLE_LUCK:
        # A miss that leaves few codes is bad luck in the sums, but nobody would call it so.
        if row.luck < 0 and left > max(2, row.split.usually_left):
            return ngettext(
                "An unlucky reply: it left one code.", "An unlucky reply: it left {count} codes.", left
            )
        if row.luck > 0 and left < row.split.usually_left:
            return ngettext(
                "A lucky reply: it left just one code.", "A lucky reply: it left just {count} codes.", left
            )
    return reason(row)


def fault(judged: Judgement) -> str:
    """The habit, said of one guess."""
    assert judged.habit
    return str(_FAULTS[judged.habit])


def evidence(judged: Judgement) -> str:
    """What shows the fault: something true of this guess, and not of the better one."""
    if judged.better.fits:
        return _contrast(judged)
    why = why_it_need_not_fit(judged.better)
    return f"{_contrast(judged)} {why}" if judged.habit in {Habit.DEAD_DIGITS, Habit.FORGOT_TURNS} else why


def why_it_need_not_fit(better: Split) -> str:
    """It goes against the one rule, so a guess that does not fit is never recommended without this."""
    code = spaced(better.guess)
    if better.tells_all_apart:
        return _("{code} cannot be the code, but its reply tells all the codes left apart.", code=code)
    return _("{code} cannot be the code, but it is better at telling the codes left apart.", code=code)


def consequence(judged: Judgement) -> str:
    """What else there is to say of a fault, if anything."""
    if isinstance(judged, ReviewedRow) and judged.won:
        return _by_chance(judged)
    if judged.turns_left == 1 and judged.contradiction:
        return _("On the last turn, only a code that fits can win.")
    return _("It told nothing new, and cost a whole guess.") if judged.split.tells_nothing else ""


def progress(row: ReviewedRow) -> str:
    before = row.split.codes
    if row.won:
        return _by_chance(row) if before > 1 else _("It was the only code left.")
    return _("It cut the possible codes from {before} to {after}.", before=before, after=row.codes_left)


def _by_chance(row: ReviewedRow) -> str:
    return _("It won, with a chance of 1 in {codes}.", codes=row.split.codes)


def _contrast(judged: Judgement) -> str:
    split, better, code = judged.split, judged.better, spaced(judged.better.guess)
    if broken := judged.overlooked:
        black, white = broken.would_get
        peg, count = (Peg.WHITE, white) if black == broken.played.reply.black else (Peg.BLACK, black)
        misfit = _("With it as the code, row {row} would get another reply.", row=broken.row)
        return f"{misfit} {WOULD_GET[peg](count=count)}"
    if judged.habit is Habit.DEAD_DIGITS and (dead := judged.dead_digits):
        digits = listed(dead.digits, "or")
        return _("Row {row} got no pegs, so the code has no {digits}.", row=dead.row, digits=digits)
    if judged.habit is Habit.FORGOT_TURNS:
        return _(
            "In the turns left, it wins {wins} times in {codes}, and {code} wins {more}.",
            wins=split.wins,
            codes=split.codes,
            code=code,
            more=better.wins,
        )
    if judged.habit is Habit.TOO_FEW_DIGITS:
        few, many = (len(set(each.guess)) for each in (split, better))
        return ngettext(
            "{code} tests one digit, and this just {few}.",
            "{code} tests {spelled} different digits, and this just {few}.",
            many,
            code=code,
            few=spelled(few),
        )
    return _compare_splits(judged)


def _compare_splits(judged: Judgement) -> str:
    split, better, code = judged.split, judged.better, spaced(judged.better.guess)
    if split.counts_all and split.most_left > better.most_left:
        if isinstance(judged, ReviewedRow) and judged.codes_left > better.most_left:
            return ngettext(
                "It left one code, where {code} never leaves more than {most}.",
                "It left {count} codes, where {code} never leaves more than {most}.",
                judged.codes_left,
                code=code,
                most=better.most_left,
            )
        return ngettext(
            "Its worst reply leaves one code, where {code} never leaves more than {most}.",
            "Its worst reply leaves {count} codes, where {code} never leaves more than {most}.",
            split.most_left,
            code=code,
            most=better.most_left,
        )
    if len(split.sizes) < len(better.sizes):
        return _("{code} can get more different replies.", code=code)
    return _("{code} leaves codes that are easier to tell apart.", code=code)


def _praise(judged: Judgement) -> str:
    split, better = judged.split, judged.better
    if split.codes == 1:
        return _("It was the only code left.")
    if judged.turns_left == 1:
        return _("On the last turn, any code that fits is as good as another.")
    if split.codes == 2:
        return _("One of two codes, with nothing to choose between them.")
    if judged.contradiction and split.tells_all_apart:
        return _("It could not be the code, but it told all the codes left apart.")
    if judged.contradiction:
        return _("It could not be the code, but it was a good way to tell the codes apart.")
    if judged.grade is Grade.GOOD:
        return _("{code} is a little better.", code=spaced(better.guess)) if better.fits else evidence(judged)
    if judged.cost is None:
        return _("By estimate, as good as the solver's guess.")
    return _("No guess gives a better chance in the turns left.") if judged.cost else _("No guess is better.")


# A whole game


def verdict(review: Review) -> str:
    """It goes by the grades, so that it never praises a game with a poor guess in it."""
    if not review.guesses:
        return _("There are no guesses to review.")
    skill = _("Every guess was a good one.")
    if review.faults:
        skill = ngettext(
            "One guess could have been better.", "{Spelled} guesses could have been better.", review.faults
        )
    return " ".join(filter(None, [skill, "" if review.sums else _("That is an estimate."), _ending(review)]))


def _ending(review: Review) -> str:
    left = review.guesses[-1].codes_left
    if review.was_resigned:
        return ngettext(
            "The game stopped early, with one code left.",
            "The game stopped early, with {count} codes left.",
            left,
        )
    if not review.position.won:
        return ngettext(
            "The turns ran out with one code left.", "The turns ran out with {count} codes left.", left
        )
    if not review.sums or abs(review.sums.chance) < NOTABLE_LUCK:
        return ""
    return _("It was an unlucky game.") if review.sums.chance > 0 else _("It was a lucky game.")


def parts_of_score(sums: SkillAndLuck, was_stopped: bool = False) -> list[tuple[str, str]]:
    """Labels, and amounts that add up to the score."""
    chance = _("Luck") if not sums.chance else _("Unlucky replies") if sums.chance > 0 else _("Lucky replies")
    parts = [(_("Choices"), sums.choices), (chance, sums.chance)]
    if sums.ending > 0:
        parts.append((_("Not finishing") if was_stopped else _("Resigning"), sums.ending))
    elif sums.ending < 0:
        parts.append((_("No game scores over {score}", score=sums.score), sums.ending))
    signed = [(label, decimal(amount, signed=True)) for label, amount in parts]
    return [(_("Perfect play, on average"), decimal(sums.perfect)), *signed]


def cost(amount: float) -> str:
    return f"<{decimal(0.01)}" if 0 < amount < 0.005 else decimal(amount)


def luck(amount: float) -> str:
    if not round(amount, 2):
        return pgettext("luck", "none")
    shown = decimal(abs(amount))
    return _("{amount} lucky", amount=shown) if amount > 0 else _("{amount} unlucky", amount=shown)


def headline(sums: SkillAndLuck) -> str:
    """For the terminal and its JSON, so it stays English."""
    chance = "luck" if not sums.chance else "bad luck" if sums.chance > 0 else "good luck"
    return f"{sums.perfect} for perfect play, {sums.choices:+} your choices, {sums.chance:+} {chance}"
