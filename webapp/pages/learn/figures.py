"""/learn/figures: how the player is getting on, and which of their mistakes are due."""

import statistics
from collections import Counter
from collections.abc import Sequence

from flask import Response

from webapp.deduction import Fitting
from webapp.jobs.answers import NotReadyError
from webapp.pages.learn import blueprint, mistakes
from webapp.review import Habit
from webapp.rules import STANDARD, Level
from webapp.storage.games.models import GameRecord
from webapp.storage.learn import learning
from webapp.storage.learn.models import StudiedGame
from webapp.web import visitor, waiting

RECENT_GAMES = mistakes.GAMES_STUDIED // 2
# A player who heeds four rows in five averages about 5.2. Below that, the advice is: guess codes that fit.
PERCENT_THAT_KEEPS_THE_RULE = 80

Games = Sequence[tuple[GameRecord, StudiedGame | None]]


class RecentForm:
    """Over the recent games, beside as many before them."""

    def __init__(self, games: Games) -> None:
        recent, before = games[:RECENT_GAMES], games[RECENT_GAMES:]
        skill: dict[Level, list[float]] = {}
        costs: Counter[str] = Counter()
        for record, studied in recent:
            if studied and record.level and studied.without_luck is not None:
                skill.setdefault(record.level, []).append(studied.without_luck)
            if studied and studied.habit:
                costs[studied.habit] += round(100 * studied.shortfall)
        self.percent, self.percent_before = _percent_fitting(recent), _percent_fitting(before)
        self.level = STANDARD if STANDARD in skill else next(iter(skill), None)
        self.without_luck = statistics.fmean(skill[self.level]) if self.level else None
        self.habit = Habit(costs.most_common(1)[0][0]) if costs else None
        if self.habit and self.percent is not None and self.percent < PERCENT_THAT_KEEPS_THE_RULE:
            self.habit = Habit.IGNORED_ROW


def _percent_fitting(games: Games) -> int | None:
    return Fitting.of(record.game.position.history for record, _ in games).percent


@blueprint.get("/figures")
def figures() -> Response:
    player, now, delay = visitor.viewer(), visitor.now(), None
    if player:
        try:
            mistakes.study_recent_games(player)
        except NotReadyError as late:
            delay = late.delay
    times = [each.due_at for each in learning.retries(player)] if player else []
    return waiting.render(
        "learn/figures.html",
        "learn/_figures.html",
        form=RecentForm(learning.recent_games(player, 2 * RECENT_GAMES) if player else []),
        delay=delay,
        due=sum(time <= now for time in times),
        wait=min((time - now for time in times if time > now), default=None),
    )
