"""The words of a review: one sentence for each guess, and a title and a verdict for the game."""

from fractions import Fraction

from webapp.review.contradictions import find_contradiction
from webapp.review.habits import Habit
from webapp.review.positions import Outlook, Split
from webapp.review.results import Grade, GuessReview, Headline
from webapp.rules import Position, spaced

NOTABLE_LUCK = Fraction(1, 4)  # In guesses, for one reply or for a whole game.
NOTABLE_COST = Fraction(1, 2)  # For a whole game.


def comment_on_sound_guess(
    outlook: Outlook, split: Split, grade: Grade, left: int, luck: Fraction | None
) -> str:
    """For a guess graded best or good. `left` is 0 if it broke the code."""
    if outlook.count == 1:
        return "The only code left."
    if not left:
        return f"It broke the code, with a chance of 1 in {outlook.count:,}."
    if find_contradiction(outlook.history, split.guess):
        if split.tells_all_apart:
            return f"It could not be the code, but it told all {outlook.count} apart."
        return "It could not be the code, but it was a good guess: it split the rest well."
    if outlook.count == 2:
        return "One of two codes, with nothing to choose between them."
    if luck is not None and abs(luck) >= NOTABLE_LUCK:
        if luck < 0:
            return f"An unlucky reply: {_still_fit(left)}."
        return f"A lucky reply: just {_still_fit(left)}."
    if grade is Grade.GOOD:
        return f"{_rival(outlook)} is a shade better."
    if outlook.guesses_needed is None:
        return "By estimate, as good as the solver's guess."
    return "No guess is better."


def comment_on_costly_guess(outlook: Outlook, split: Split, habit: Habit, left: int) -> str:
    """For a guess graded fair or worse. `left` is 0 if it broke the code."""
    best = outlook.best_split
    if not left:
        return (
            f"It broke the code, but that was a 1 in {outlook.count:,} gamble: {_rival(outlook)} was sounder."
        )
    if contradiction := find_contradiction(outlook.history, split.guess):
        return f"This could not be the code: {contradiction.reason}."
    if habit is Habit.ONE_AT_A_TIME and best.tells_all_apart:
        return f"It might have won, but {_rival(outlook)} would have told all {outlook.count} apart."
    if not outlook.lists_all or max(split.sizes) <= max(best.sizes):
        return f"{_rival(outlook)} would have {_advantage(split, best)}."
    return (
        f"It could have left {max(split.sizes):,} codes,"
        f" where {_rival(outlook)} leaves at most {max(best.sizes):,}."
    )


def _advantage(split: Split, best: Split) -> str:
    if round(best.bits, 1) > round(split.bits, 1):
        return f"told you more: about {best.bits:.1f} bits on average, against {split.bits:.1f}"
    return "left codes that are easier to tell apart"


def _rival(outlook: Outlook) -> str:
    return spaced(outlook.best_guess)


def _still_fit(count: int) -> str:
    return "one code still fits" if count == 1 else f"{count:,} codes still fit"


def title_for(position: Position) -> str:
    turns = len(position.history)
    if position.won:
        return f"Broken in {turns}"
    if turns >= position.rules.turns:
        return f"Not broken in {turns}"
    return f"Resigned after {turns}" if turns else "Resigned without a guess"


def verdict_for(position: Position, guesses: tuple[GuessReview, ...], headline: Headline | None) -> str:
    if not guesses:
        return "There are no guesses to review."
    verdict = _weigh_skill_and_luck(headline) if headline else _count_sound_guesses(guesses)
    if position.won:
        return verdict
    return f"{verdict} {_still_fit(guesses[-1].codes_left).capitalize()}."


def _weigh_skill_and_luck(headline: Headline) -> str:
    is_sound = headline.choices < NOTABLE_COST
    if is_sound:
        skill = "You played well" if headline.choices else "You played perfectly"
    else:
        skill = f"Your choices cost you {headline.choices} guesses"
    if abs(headline.chance) < NOTABLE_LUCK:
        return f"{skill}, with ordinary luck."
    if headline.chance > 0:
        return f"{skill} and were unlucky." if is_sound else f"{skill}, and you were unlucky too."
    return f"{skill} and were lucky." if is_sound else f"{skill}, but you were lucky."


def _count_sound_guesses(guesses: tuple[GuessReview, ...]) -> str:
    sound = sum(guess.grade.is_sound for guess in guesses)
    return f"By estimate, your guess came close to the solver's in {sound} of {len(guesses)} rows."
