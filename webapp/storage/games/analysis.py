"""What the reviews of rated games add to a player's figures: luck, and the cost of each habit."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select

from webapp.review import Habit, SkillAndLuck
from webapp.rules import Game, Level
from webapp.storage.database import db
from webapp.storage.games.models import GameRecord
from webapp.storage.players import players, standings
from webapp.storage.players.models import LUCK_UNIT, Player
from webapp.storage.solver.models import AWAITS_ANALYSIS, HabitCost

_UNCOUNTED = (
    select(GameRecord).filter_by(key=bindparam("key"), luck=None).execution_options(populate_existing=True)
)
_HABITS = select(HabitCost).filter_by(player_id=bindparam("player_id"), level_key=bindparam("level_key"))


@dataclass(frozen=True)
class PendingGame:
    key: str
    player_id: int
    game: Game


@dataclass(frozen=True)
class CostlyHabit:
    habit: Habit
    cost_a_game: float
    games: int  # In which it showed.
    analysed: int


def pending(most: int) -> list[PendingGame]:
    """Finished rated games whose luck is not counted yet, on the levels where perfect play is known."""
    records = db.session.scalars(select(GameRecord).where(AWAITS_ANALYSIS).limit(most))
    return [PendingGame(record.key, record.player_id, record.game) for record in records]


def count(game: PendingGame, sums: SkillAndLuck) -> None:
    """Inside `writing()`. Does nothing if another server was first, or if the player is gone."""
    players.lock_player(game.player_id)
    record = db.session.scalar(_UNCOUNTED, {"key": game.key})
    if record is None:
        return
    standings.count_luck(record, sums.luck_to_add)
    identity = {"player_id": record.player_id, "level_key": record.level_key}
    totals = {total.habit: total for total in db.session.scalars(_HABITS, identity)}
    for habit, cost in sums.cost_by_habit:
        total = totals.get(habit) or HabitCost(**identity, habit=habit.value, games=0, cost=0)
        total.games += 1
        total.cost += round(cost * LUCK_UNIT)
        db.session.add(total)


def costliest_habit(player: Player, level: Level) -> CostlyHabit | None:
    query = _HABITS.order_by(HabitCost.cost.desc(), HabitCost.habit).limit(1)
    worst = db.session.scalar(query, {"player_id": player.id, "level_key": level.key})
    standing = standings.find(player.id, level.key)
    if worst is None or standing is None:
        return None
    cost_a_game = worst.cost / LUCK_UNIT / standing.analysed
    return CostlyHabit(Habit(worst.habit), cost_a_game, worst.games, standing.analysed)
