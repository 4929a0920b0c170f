"""The words of a review: a sentence for each guess, a title and a verdict for the game, and the habits."""

from webapp.review import Grade, Habit, Judgement, Review, ReviewedRow, SkillAndLuck
from webapp.rules import Position, spaced
from webapp.wording.hints import objection

NOTABLE_LUCK = 0.25  # In guesses, for one reply or for a whole game.
NOTABLE_COST = 0.5  # For a whole game.

_HABITS = {
    Habit.WEAK_OPENING: (
        "Opening weakly",
        "The best first guess is the same in every game: any review shows it.",
    ),
    Habit.MISSED_FINISH: (
        "Missing the finish",
        "Late in a game, work out which codes still fit. With one or two left, play one of them.",
    ),
    Habit.DEAD_DIGITS: (
        "Playing digits that are ruled out",
        "Keep track of the digits that cannot be in the code, and spend your pegs on the others.",
    ),
    Habit.IGNORED_ROW: (
        "Overlooking an earlier row",
        "Before you guess, check that your code would have drawn the key pegs of every row so far.",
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
        "Asking lopsided questions",
        "Prefer a guess that can draw many different replies, none much likelier than the rest.",
    ),
    Habit.RESIGNING: (
        "Resigning",
        "Play on: each turn that you leave unplayed counts as a wasted guess.",
    ),
}


def habit_label(habit: Habit) -> str:
    return _HABITS[habit][0]


def habit_advice(habit: Habit) -> str:
    return _HABITS[habit][1]


def reason(judged: Judgement) -> str:
    """Why a guess has its grade, whatever reply it drew."""
    return _praise(judged) if judged.grade.is_sound else _fault(judged)


def comment(row: ReviewedRow) -> str:
    """The reason, unless what came of the guess says more."""
    codes, is_sound = row.split.codes, row.grade.is_sound
    if row.won and not is_sound:
        return (
            f"It broke the code, but that was a 1 in {codes:,} gamble: {spaced(row.best_guess)} was sounder."
        )
    if row.won and codes > 1:
        return f"It broke the code, with a chance of 1 in {codes:,}."
    if (
        is_sound
        and codes > 2
        and not row.contradiction
        and row.luck
        and abs(round(row.luck, 9)) >= NOTABLE_LUCK
    ):
        return (
            f"{'An unlucky reply:' if row.luck < 0 else 'A lucky reply: just'} {_still_fit(row.codes_left)}."
        )
    return reason(row)


def _praise(judged: Judgement) -> str:
    split = judged.split
    if judged.contradiction:
        if split.tells_all_apart:
            return f"It could not be the code, but it told all {split.codes} apart."
        return "It could not be the code, but it was a good guess: it split the rest well."
    if split.codes <= 2:
        return (
            "The only code left."
            if split.codes == 1
            else "One of two codes, with nothing to choose between them."
        )
    if judged.grade is Grade.GOOD:
        return f"{spaced(judged.best_guess)} is a shade better."
    return "By estimate, as good as the solver's guess." if judged.cost is None else "No guess is better."


def _fault(judged: Judgement) -> str:
    split, best, rival = judged.split, judged.best, spaced(judged.best_guess)
    if judged.contradiction:
        return f"This could not be the code: {objection(judged.contradiction)}."
    if judged.habit is Habit.ONE_AT_A_TIME and best.tells_all_apart:
        return f"It might have won, but {rival} would have told all {split.codes} apart."
    if split.counts_all and split.most_left > best.most_left:
        return (
            f"It could have left {split.most_left:,} codes, where {rival} leaves at most {best.most_left:,}."
        )
    if round(best.bits, 1) > round(split.bits, 1):
        bits = f"about {best.bits:.1f} bits on average, against {split.bits:.1f}"
        return f"{rival} would have told you more: {bits}."
    return f"{rival} would have left codes that are easier to tell apart."


def _still_fit(count: int) -> str:
    return "one code still fits" if count == 1 else f"{count:,} codes still fit"


def title(position: Position) -> str:
    turns = len(position.history)
    if position.won:
        return f"Broken in {turns}"
    if turns >= position.rules.turns:
        return f"Not broken in {turns}"
    return f"Resigned after {turns}" if turns else "Resigned without a guess"


def verdict(review: Review) -> str:
    rows = review.guesses
    if not rows:
        return "There are no guesses to review."
    sound = sum(row.grade.is_sound for row in rows)
    estimate = f"By estimate, your guess came close to the solver's in {sound} of {len(rows)} rows."
    words = _weigh_skill_and_luck(review.sums) if review.sums else estimate
    return words if review.position.won else f"{words} {_still_fit(rows[-1].codes_left).capitalize()}."


def _weigh_skill_and_luck(sums: SkillAndLuck) -> str:
    is_sound = sums.choices < NOTABLE_COST
    if is_sound:
        skill = "You played well" if sums.choices else "You played perfectly"
    else:
        skill = f"Your choices cost you {sums.choices} guesses"
    if abs(sums.chance) < NOTABLE_LUCK:
        return f"{skill}, with ordinary luck."
    if sums.chance > 0:
        return f"{skill} and were unlucky." if is_sound else f"{skill}, and you were unlucky too."
    return f"{skill} and were lucky." if is_sound else f"{skill}, but you were lucky."


def chance_label(sums: SkillAndLuck) -> str:
    return "luck" if not sums.chance else "bad luck" if sums.chance > 0 else "good luck"


def headline(sums: SkillAndLuck) -> str:
    chance = f"{sums.chance:+} {chance_label(sums)}"
    return f"{sums.perfect} for perfect play, {sums.choices:+} your choices, {chance}"
