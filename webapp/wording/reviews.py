"""The words of a review. They speak of guesses and not of a player, so they suit anybody's game."""

from webapp.review import Grade, Habit, Judgement, Review, ReviewedRow, SkillAndLuck
from webapp.review.positions import Split
from webapp.rules import spaced
from webapp.wording.hints import objection
from webapp.wording.numbers import counted, in_words

NOTABLE_LUCK = 0.25  # In guesses, for one reply or for a whole game.

_HABITS = {
    Habit.WEAK_OPENING: (
        "Opening weakly",
        "The best first guess is the same in every game: any review shows it.",
    ),
    Habit.MISSED_FINISH: (
        "Missing the finish",
        "With one or two codes left, or on the last turn, play a code that fits every row.",
    ),
    Habit.FORGOT_TURNS: (
        "Forgetting the turns left",
        "When turns are short, pick the guess that tells the most codes apart.",
    ),
    Habit.DEAD_DIGITS: (
        "Playing digits that are ruled out",
        "Cross out the digits that cannot be in the code, and guess with the others.",
    ),
    Habit.IGNORED_ROW: (
        "Overlooking an earlier row",
        "Before you guess, check each row: if your guess were the code, would that row get the same pegs?",
    ),
    Habit.ONE_AT_A_TIME: (
        "Trying codes one at a time",
        "When the codes left are much alike, a guess that cannot win may tell them all apart.",
    ),
    Habit.TOO_FEW_DIGITS: (
        "Testing too few digits",
        "A guess with more different digits asks more questions at once.",
    ),
    Habit.UNEVEN_SPLIT: (
        "Finding out too little",
        "A good guess can get many different replies. One that you can foresee tells you little.",
    ),
    Habit.RESIGNING: (
        "Resigning",
        "Resigning scores the same as running out of turns, so playing on can only help.",
    ),
}

_FAULTS = {
    Habit.WEAK_OPENING: "was a weak start",
    Habit.MISSED_FINISH: "could not be the code",
    Habit.FORGOT_TURNS: "risked running out of turns",
    Habit.DEAD_DIGITS: "used a digit that was ruled out",
    Habit.IGNORED_ROW: "could not be the code",
    Habit.ONE_AT_A_TIME: "tried the codes one at a time",
    Habit.TOO_FEW_DIGITS: "tested too few digits",
    Habit.UNEVEN_SPLIT: "could have found out more",
}


def habit_label(habit: Habit) -> str:
    return _HABITS[habit][0]


def habit_advice(habit: Habit) -> str:
    return _HABITS[habit][1]


# One guess


def reason(judged: Judgement) -> str:
    """Why a guess has its grade."""
    return _praise(judged) if judged.grade.is_sound else f"It {_fault_with_evidence(judged)}"


def comment(row: ReviewedRow) -> str:
    """The reason, with what came of the guess where that is worth telling."""
    codes = row.split.codes
    if row.won and codes > 1:
        won = f"It solved the code, with a chance of 1 in {codes:,}."
        return won if row.grade.is_sound else f"{won} But it {_fault_with_evidence(row)}"
    if row.grade.is_sound and not row.contradiction and row.luck and abs(round(row.luck, 9)) >= NOTABLE_LUCK:
        # A miss that leaves few codes is bad luck in the sums, but nobody would call it so.
        if row.luck < 0 and row.codes_left > max(2, row.split.usually_left):
            return f"An unlucky reply: it left {row.codes_left:,} codes."
        if row.luck > 0 and row.codes_left < row.split.usually_left:
            return f"A lucky reply: it left just {_codes(row.codes_left)}."
    return reason(row)


def fault(judged: Judgement) -> str:
    """What follows `It` or `Guess 4`. It is the habit, said of one guess."""
    assert judged.habit
    return _FAULTS[judged.habit]


def evidence(judged: Judgement) -> str:
    """What shows any fault but an overlooked row: something true of this guess, and not of the better one."""
    if judged.better.fits:
        return _contrast(judged)
    why = why_it_need_not_fit(judged.better)
    return f"{_contrast(judged)} {why}" if judged.habit in {Habit.DEAD_DIGITS, Habit.FORGOT_TURNS} else why


def why_it_need_not_fit(better: Split) -> str:
    """It goes against the one rule, so a guess that does not fit is never recommended without this."""
    guess = spaced(better.guess)
    if better.tells_all_apart:
        return f"{guess} cannot be the code, but its reply tells all {better.codes:,} codes apart."
    return f"{guess} cannot be the code, but it is better at telling the {better.codes:,} codes apart."


def _contrast(judged: Judgement) -> str:
    split, best, better = judged.split, judged.better, spaced(judged.better.guess)
    match judged.habit:
        case Habit.DEAD_DIGITS if dead := judged.dead_digits:
            return f"Row {dead.row} got no pegs, so there is no {' and no '.join(dead.digits)}."
        case Habit.FORGOT_TURNS:
            return (
                f"With {counted(judged.turns_left, 'turn')} left, it wins against {split.wins:,} of the"
                f" {split.codes:,} codes, and {better} against {best.wins:,}."
            )
        case Habit.TOO_FEW_DIGITS:
            tested, more = (in_words(len(set(each.guess))) for each in (split, best))
            return f"{better} tests {more} different digits, and this just {tested}."
    return _compare_splits(judged)


def consequence(judged: Judgement) -> str:
    """What else there is to say of a fault, if anything."""
    if isinstance(judged, ReviewedRow) and judged.won:
        return f"It won, but that was a 1 in {judged.split.codes:,} chance."
    if judged.turns_left == 1 and judged.contradiction:
        return "On the last turn, only a code that fits can win."
    return "It told nothing new, and cost a whole guess." if judged.split.tells_nothing else ""


def progress(row: ReviewedRow) -> str:
    if row.won and row.split.codes == 1:
        return "It was the only code left."
    if row.won:
        return f"It hit the one code out of {row.split.codes:,}."
    return f"It cut the possible codes from {row.split.codes:,} to {row.codes_left:,}."


def _fault_with_evidence(judged: Judgement) -> str:
    if judged.overlooked:
        return f"{fault(judged)}: {objection(judged.overlooked)}."
    return f"{fault(judged)}. {evidence(judged)}"


def _compare_splits(judged: Judgement) -> str:
    split, best, better = judged.split, judged.better, spaced(judged.better.guess)
    if split.counts_all and split.most_left > best.most_left:
        left = judged.codes_left if isinstance(judged, ReviewedRow) else 0
        did = f"It left {left:,}" if left > best.most_left else f"Its worst reply leaves {split.most_left:,}"
        return f"{did} codes, where {better} never leaves more than {best.most_left:,}."
    if len(split.sizes) < len(best.sizes):
        replies = f"{'' if split.counts_all else 'about '}{len(split.sizes)} different replies"
        return f"It can get {replies}, and {better} can get {len(best.sizes)}."
    return f"{better} leaves codes that are easier to tell apart."


def _praise(judged: Judgement) -> str:
    split = judged.split
    if split.codes == 1:
        return "The only code left."
    if judged.turns_left == 1:
        return f"On the last turn, any of the {split.codes:,} codes that fit was as good as another."
    if split.codes == 2:
        return "One of two codes, with nothing to choose between them."
    if judged.contradiction and split.tells_all_apart:
        return f"It could not be the code, but it told all {split.codes} apart."
    if judged.contradiction:
        return "It could not be the code, but it was a good way to tell the codes apart."
    if judged.grade is Grade.GOOD:
        better = judged.better
        return f"{spaced(better.guess)} is a little better." if better.fits else why_it_need_not_fit(better)
    if judged.cost is None:
        return "By estimate, as good as the solver's guess."
    return "No guess gives a better chance in the turns left." if judged.cost else "No guess is better."


def _codes(count: int) -> str:
    return "one code" if count == 1 else f"{count:,} codes"


# A whole game


def verdict(review: Review) -> str:
    """It goes by the grades, so that it never praises a game with a poor guess in it."""
    rows = review.guesses
    if not rows:
        return "There are no guesses to review."
    if faults := review.faults:
        skill = f"{in_words(faults)} {'guess' if faults == 1 else 'guesses'} could have been better"
    else:
        skill = "the guess was a good one" if len(rows) == 1 else "every guess was a good one"
    skill = f"{skill.capitalize()}." if review.sums else f"By estimate, {skill}."
    if not review.position.won:
        return f"{skill} {_ending(review)}"
    if not review.sums or abs(review.sums.chance) < NOTABLE_LUCK:
        return skill
    return f"{skill} It was {'an unlucky' if review.sums.chance > 0 else 'a lucky'} game."


def _ending(review: Review) -> str:
    how = "The game stopped early," if review.was_resigned else "The turns ran out"
    return f"{how} with {_codes(review.guesses[-1].codes_left)} left."


def parts_of_score(sums: SkillAndLuck, was_stopped: bool = False) -> list[tuple[str, str]]:
    """Labels, and amounts that add up to the score."""
    parts = {
        "Choices": sums.choices,
        "Luck" if not sums.chance else "Unlucky replies" if sums.chance > 0 else "Lucky replies": sums.chance,
    }
    if sums.ending > 0:
        parts["Not finishing" if was_stopped else "Resigning"] = sums.ending
    elif sums.ending < 0:
        parts[f"No game scores over {sums.score}"] = sums.ending
    signed = [(label, f"{amount:+}".replace("-", "−")) for label, amount in parts.items()]
    return [("Perfect play, on average", str(sums.perfect)), *signed]


def luck(amount: float) -> str:
    shown = f"{abs(amount):.2f}"
    return "none" if shown == "0.00" else f"{shown} {'lucky' if amount > 0 else 'unlucky'}"


def headline(sums: SkillAndLuck) -> str:
    """For the terminal, and its JSON."""
    chance = "luck" if not sums.chance else "bad luck" if sums.chance > 0 else "good luck"
    return f"{sums.perfect} for perfect play, {sums.choices:+} your choices, {sums.chance:+} {chance}"
