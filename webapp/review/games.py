"""A finished game in, cost and luck per guess out.

Let V be the guesses that perfect play still needs on average, and Q the same once a guess is fixed, that
guess included. Then cost = Q - V, and luck = (Q - 1) - V of the position reached. Over a game the Vs
cancel: guesses made + V at the end = V at the start + costs - luck.
"""

import math
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

from webapp.review import sentences
from webapp.review.habits import Habit, name_habit
from webapp.review.positions import Outlook, look_at
from webapp.review.results import Account, Grade, GuessReview, Headline, Review, grade_for
from webapp.rules import Game, Position, Row, RuleError


def review_game(game: Game) -> Review:
    """Review a game that was won, lost or resigned."""
    position = game.position
    if position.uncovered is None:
        raise RuleError("This game is still open, so it has no review yet.")
    rows = position.history
    start = before = look_at(game.rules, ())
    guesses = []
    for turn, row in enumerate(rows, start=1):
        after = None if row.guess == game.secret else look_at(game.rules, rows[:turn])
        guesses.append(_review_guess(before, row, after))
        if after is None:
            break
        before = after
    account = _account(position, guesses, start, before)
    verdict = sentences.verdict_for(position, tuple(guesses), account.headline if account else None)
    title = sentences.title_for(position)
    return Review(game.rules, position.uncovered, position.won, title, verdict, tuple(guesses), account)


def _review_guess(before: Outlook, row: Row, after: Outlook | None) -> GuessReview:
    """`after` is None if this guess broke the code."""
    split = before.split(row.guess)
    cost = before.cost(split)
    grade = grade_for(cost)
    luck = _luck(before, cost, after)
    habit = None if grade is Grade.BEST else name_habit(before, split)
    unbroken = after.count if after else 0
    if habit and not grade.is_sound:
        sentence = sentences.comment_on_costly_guess(before, split, habit, unbroken)
    else:
        sentence = sentences.comment_on_sound_guess(before, split, grade, unbroken, luck)
    codes_left = after.count if after else 1
    is_proved_best = luck is not None and not cost
    return GuessReview(
        guess=row.guess,
        reply=row.reply,
        codes_before=before.count,
        codes_left=codes_left,
        codes=after.few_codes if after else (row.guess,),
        best_guess=row.guess if is_proved_best else before.best_guess,
        grade=grade,
        cost=None if luck is None else float(cost),
        luck=None if luck is None else float(luck),
        bits_gained=math.log2(before.count / codes_left),
        bits_expected=split.bits,
        best_bits_expected=split.bits if is_proved_best else before.best_split.bits,
        habit=habit,
        sentence=sentence,
    )


def _luck(before: Outlook, cost: Fraction, after: Outlook | None) -> Fraction | None:
    still_needed = after.guesses_needed if after else Fraction(0)
    if before.guesses_needed is None or still_needed is None:
        return None
    return before.guesses_needed + cost - 1 - still_needed


def _account(position: Position, guesses: list[GuessReview], start: Outlook, end: Outlook) -> Account | None:
    """`end` is the last position in which the code was still unbroken."""
    if start.guesses_needed is None or end.guesses_needed is None:
        return None
    perfect = float(start.guesses_needed)
    costs: dict[Habit, float] = defaultdict(float)
    for guess in guesses:
        if guess.habit and guess.cost:
            costs[guess.habit] += guess.cost
    total = len(guesses) + (0 if position.won else float(end.guesses_needed))
    headline = _headline(perfect, sum(costs.values()), total)

    # No guess costs more than one, so playing on can never come out worse than this charge for resigning.
    if not position.won and (unplayed := position.rules.turns - len(guesses)) > 0:
        costs[Habit.RESIGNING] = float(unplayed)
    without_luck = perfect + sum(costs.values())
    costliest_first = tuple(sorted(costs.items(), key=lambda item: -item[1]))
    return Account(headline, without_luck, without_luck - position.score, costliest_first)


def _headline(perfect: float, choices: float, total: float) -> Headline:
    """Luck takes up the rounding, so that the parts add up as shown."""
    shown_perfect, shown_choices, shown_total = (Decimal(f"{part:.2f}") for part in (perfect, choices, total))
    return Headline(shown_perfect, shown_choices, shown_total - shown_perfect - shown_choices, shown_total)
