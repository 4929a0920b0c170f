"""A finished game in, cost and luck per guess out.

Let V be the guesses that perfect play still needs on average, and Q the same once a guess is fixed, that
guess included. Then cost = Q - V, and luck = (Q - 1) - V of the position reached. Over a game the Vs
cancel: guesses made + V at the end = V at the start + costs - luck.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from webapp.review.grades import Judgement, judge_guess
from webapp.review.habits import Habit
from webapp.review.positions import analyse
from webapp.rules import Code, Feedback, Game, Position, Row, RuleError, Rules


@dataclass(frozen=True)
class ReviewedRow(Judgement):
    """A guess, and what came of it."""

    reply: Feedback
    won: bool
    codes_left: int
    codes: tuple[Code, ...]  # Those left, when they are few.
    luck: float | None  # Good luck is positive. None where the cost is.

    @property
    def bits_gained(self) -> float:
        return math.log2(self.split.codes / self.codes_left)


@dataclass(frozen=True)
class SkillAndLuck:
    """Where a game's guesses went: perfect + choices + chance = total, exactly, in hundredths of a guess."""

    perfect: Decimal
    choices: Decimal
    chance: Decimal  # Guesses added by luck, so bad luck is positive.
    total: Decimal  # If the code was not solved: the guesses made, and what perfect play would still need.
    without_luck: float  # Perfect play's average plus every cost in `cost_by_habit`.
    luck_to_add: float  # The score plus this is `without_luck`. For a won game it is the sum of the luck.
    cost_by_habit: tuple[tuple[Habit, float], ...]  # The costliest first.


@dataclass(frozen=True)
class Review:
    position: Position
    guesses: tuple[ReviewedRow, ...]
    sums: SkillAndLuck | None  # None where perfect play is not known. Grades must then be shown as estimates.


def review_game(game: Game) -> Review:
    """Review a game that was won, lost or resigned."""
    position = game.position
    if position.uncovered is None:
        raise RuleError("This game is still open, so it has no review yet.")
    history = position.history
    rows = tuple(_review_row(game.rules, history[:played], row) for played, row in enumerate(history))
    return Review(position, rows, _add_up(position, rows))


def _review_row(rules: Rules, history: tuple[Row, ...], row: Row) -> ReviewedRow:
    judgement = judge_guess(rules, history, row.guess)
    after = None if row.reply.black == rules.pegs else analyse(rules, (*history, row))
    needed, still_needed = analyse(rules, history).guesses_needed, after.guesses_needed if after else 0
    luck = None
    if needed is not None and still_needed is not None and judgement.cost is not None:
        luck = float(needed - 1 - still_needed) + judgement.cost
    return ReviewedRow(
        **vars(judgement),
        reply=row.reply,
        won=after is None,
        codes_left=after.count if after else 1,
        codes=after.few_codes if after else (row.guess,),
        luck=luck,
    )


def _add_up(position: Position, rows: tuple[ReviewedRow, ...]) -> SkillAndLuck | None:
    perfect = analyse(position.rules, ()).guesses_needed
    still_needed = 0 if position.won else analyse(position.rules, position.history).guesses_needed
    if perfect is None or still_needed is None:
        return None
    costs: dict[Habit, float] = defaultdict(float)
    for row in rows:
        if row.habit and row.cost:
            costs[row.habit] += row.cost
    parts = (perfect, sum(costs.values()), len(rows) + still_needed)
    shown_perfect, choices, total = (Decimal(f"{float(part):.2f}") for part in parts)

    # No guess costs more than one, so playing on can never come out worse than this charge for resigning.
    if not position.won and (unplayed := position.rules.turns - len(rows)) > 0:
        costs[Habit.RESIGNING] = float(unplayed)
    without_luck = perfect + sum(costs.values(), 0.0)
    return SkillAndLuck(
        shown_perfect,
        choices,
        total - shown_perfect - choices,  # Luck takes up the rounding, so that the parts add up as shown.
        total,
        without_luck,
        without_luck - position.score,
        tuple(sorted(costs.items(), key=lambda item: -item[1])),
    )
