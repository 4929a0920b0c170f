"""A finished game in, cost and luck per guess out.

Let V be the guesses that perfect play still needs on average, and Q the same once a guess is fixed, that
guess included. Then cost = Q - V, and luck = (Q - 1) - V of the position reached. Over a game the Vs
cancel: guesses made + V at the end = V at the start + costs - luck. Luck averages zero at every turn, so
the score plus the luck is a fair measure of skill, however the game ends.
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
    """How a score came about: perfect + choices + chance + ending = score, exactly, in hundredths."""

    perfect: Decimal
    choices: Decimal
    chance: Decimal  # Guesses added by luck, so bad luck is positive.
    ending: Decimal  # Of an unsolved game: its score, less the guesses made and those still needed.
    score: int
    luck_to_add: float  # The sum of the rows' luck.
    cost_by_habit: tuple[tuple[Habit, float], ...]  # The costliest first.

    @property
    def without_luck(self) -> float:
        return self.score + self.luck_to_add


@dataclass(frozen=True)
class Review:
    position: Position
    guesses: tuple[ReviewedRow, ...]
    sums: SkillAndLuck | None  # None where perfect play is not known. Grades must then be shown as estimates.

    @property
    def was_resigned(self) -> bool:
        return not self.position.won and len(self.guesses) < self.position.rules.turns

    @property
    def key_row(self) -> int | None:
        """The number of the guess that fell shortest, the earliest of equals. None if all were sound."""
        faults = {number: row for number, row in enumerate(self.guesses, start=1) if not row.grade.is_sound}
        return max(faults, key=lambda number: faults[number].shortfall, default=None)

    @property
    def faults(self) -> int:
        return sum(not row.grade.is_sound for row in self.guesses)

    @property
    def resigning_cost_most(self) -> bool:
        """No guess costs more than one, and where costs are not known, resigning is taken to cost more."""
        if not self.was_resigned:
            return False
        return self.sums is None or all(self.sums.ending >= (row.cost or 0) for row in self.guesses)

    @property
    def habit(self) -> Habit | None:
        """The one to work on."""
        if self.resigning_cost_most:
            return Habit.RESIGNING
        return self.guesses[self.key_row - 1].habit if self.key_row else None

    @property
    def best_row(self) -> int | None:
        """The number of a guess to praise: that which found out most, of the sound ones if there are any."""
        rows = {number: row for number, row in enumerate(self.guesses, start=1) if row.won or row.bits_gained}
        rows.pop(self.key_row or 0, None)

        def merit(number: int) -> tuple[bool, bool, float]:
            return rows[number].grade.is_sound, rows[number].split.fits, rows[number].bits_gained

        return max(rows, key=merit, default=None)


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
    cost, needed = math.fsum(row.cost or 0 for row in rows), len(rows) + still_needed
    shown_perfect, choices, shown_needed = (Decimal(f"{float(part):.2f}") for part in (perfect, cost, needed))
    by_habit: dict[Habit, float] = defaultdict(float)
    for row in rows:
        if row.habit and row.cost:
            by_habit[row.habit] += row.cost
    if position.score > needed:
        by_habit[Habit.RESIGNING] = float(position.score - needed)
    return SkillAndLuck(
        perfect=shown_perfect,
        choices=choices,
        chance=shown_needed - shown_perfect - choices,  # It takes up the rounding, so that the parts add up.
        ending=position.score - shown_needed,
        score=position.score,
        luck_to_add=float(perfect - needed) + cost,
        cost_by_habit=tuple(sorted(by_habit.items(), key=lambda item: -item[1])),
    )
