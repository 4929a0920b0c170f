"""/learn: how the player is getting on, and what to do next."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from flask import Response

from webapp.deduction import Fitting
from webapp.deduction.puzzles import Difficulty
from webapp.jobs.answers import NotReadyError
from webapp.pages.learn import mistakes
from webapp.review import Habit
from webapp.rules import STANDARD, Level
from webapp.storage.games.models import GameRecord
from webapp.storage.learn import learning
from webapp.storage.learn.models import StudiedGame
from webapp.web import visitor, waiting
from webapp.wording.lesson import RULE

RECENT_GAMES = 10
# A player who heeds four rows in five averages about 5.2, so below this the one rule matters most.
PERCENT_THAT_KEEPS_THE_RULE = 80

Games = Sequence[tuple[GameRecord, StudiedGame | None]]


@dataclass(frozen=True)
class Progress:
    """Over the recent games, beside as many before them."""

    games: int
    percent: int | None
    games_before: int
    percent_before: int | None
    level: Level | None  # Of `without_luck`: Standard, or else the latest that has such a figure.
    without_luck: float | None
    habit: Habit | None  # The one that cost most.

    @classmethod
    def of(cls, games: Games) -> Self:
        recent, before = games[:RECENT_GAMES], games[RECENT_GAMES:]
        skill: dict[Level, list[float]] = {}
        costs: Counter[str] = Counter()
        for record, studied in recent:
            if studied and record.level and studied.without_luck is not None:
                skill.setdefault(record.level, []).append(studied.without_luck)
            if studied and studied.habit:
                costs[studied.habit] += round(100 * studied.shortfall)
        level = STANDARD if STANDARD in skill else next(iter(skill), None)
        percent = _percent_fitting(recent)
        habit = Habit(costs.most_common(1)[0][0]) if costs else None
        if habit and percent is not None and percent < PERCENT_THAT_KEEPS_THE_RULE:
            habit = Habit.IGNORED_ROW
        without_luck = statistics.fmean(skill[level]) if level else None
        return cls(len(recent), percent, len(before), _percent_fitting(before), level, without_luck, habit)


def _percent_fitting(games: Games) -> int | None:
    return Fitting.of(record.game.position.history for record, _ in games).percent


def show() -> Response:
    player, now = visitor.viewer(), visitor.now()
    games = learning.recent_games(player, 2 * RECENT_GAMES) if player else []
    delay = None
    # A custom board's review can take many seconds, so it is made only when the player asks for it.
    if player and (unstudied := [record for record, studied in games if record.level and not studied]):
        try:
            mistakes.study(unstudied)
        except NotReadyError as late:
            delay = late.delay
        games = learning.recent_games(player, 2 * RECENT_GAMES)
    waits = [mistake.due_at - now for mistake in learning.mistakes(player)] if player else []
    later = [wait for wait in waits if wait.total_seconds() > 0]
    due, has_finished_lesson = len(waits) - len(later), learning.has_finished_lesson(player)
    is_beginner = not has_finished_lesson and len(games) < RECENT_GAMES
    return waiting.render(
        "learn/index.html",
        "learn/_overview.html",
        rule=RULE,
        progress=Progress.of(games),
        delay=delay,
        due=due,
        later=later,
        solved=learning.puzzles_solved(player),
        difficulties=list(Difficulty),
        has_finished_lesson=has_finished_lesson,
        main_thing="mistakes" if due else "lesson" if is_beginner else "puzzles",
    )
