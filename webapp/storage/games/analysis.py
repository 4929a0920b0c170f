"""What the reviews of rated games add to a player's figures: luck, and the cost of each habit."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import bindparam, select, update

from webapp.review import Habit, SkillAndLuck
from webapp.rules import Game, Level
from webapp.storage.database import db
from webapp.storage.database.statements import adding_up, run
from webapp.storage.games.models import GameRecord
from webapp.storage.players import standings
from webapp.storage.players.models import LUCK_UNIT, Player, Standing
from webapp.storage.solver.models import AWAITS_ANALYSIS, HabitCost

_PENDING = select(GameRecord).where(AWAITS_ANALYSIS).limit(bindparam("most"))
_UNCOUNTED = select(GameRecord.key).where(GameRecord.key.in_(bindparam("keys")), GameRecord.luck.is_(None))
_SET_LUCK = update(GameRecord).where(GameRecord.key == bindparam("game")).values(luck=bindparam("found"))


@dataclass(frozen=True)
class PendingGame:
    key: str
    player_id: int
    level_key: str
    game: Game


@dataclass(frozen=True)
class CostlyHabit:
    habit: Habit
    cost_a_game: float
    games: int  # In which it showed.
    analysed: int


def pending(most: int) -> list[PendingGame]:
    """Finished rated games whose luck is not counted yet, on the levels where perfect play is known."""
    records = db.session.scalars(_PENDING, {"most": most})
    return [PendingGame(each.key, each.player_id, each.level_key or "", each.game) for each in records]


def count(reviewed: Mapping[PendingGame, SkillAndLuck]) -> None:
    """Inside `writing()`. Leaves out a game if another server was first, or its player is busy or gone."""
    # A transaction that holds several players must never wait for one, or two could wait for each other.
    players = select(Player.id).where(Player.id.in_({each.player_id for each in reviewed}))
    locked = set(run(players.with_for_update(key_share=True, skip_locked=True)).scalars())
    asked = [each.key for each in reviewed if each.player_id in locked]
    keys = set(run(_UNCOUNTED, {"keys": asked}).scalars())
    luck = {each: round(sums.luck_to_add * LUCK_UNIT) for each, sums in reviewed.items() if each.key in keys}
    if not luck:
        return
    run(_SET_LUCK, [{"game": each.key, "found": found} for each, found in luck.items()])
    standings.count_luck((each.player_id, each.level_key, found) for each, found in luck.items())
    for_habits = [
        {"player_id": each.player_id, "level_key": each.level_key, "habit": habit.value}
        | {"games": 1, "cost": round(cost * LUCK_UNIT)}
        for each in luck
        for habit, cost in reviewed[each].cost_by_habit
    ]
    if for_habits:
        run(adding_up(HabitCost), for_habits)


def costliest_habit(player: Player, level: Level) -> CostlyHabit | None:
    theirs = {"player_id": player.id, "level_key": level.key}
    query = select(HabitCost).filter_by(**theirs).order_by(HabitCost.cost.desc(), HabitCost.habit)
    worst = db.session.scalar(query.limit(1))
    analysed = db.session.scalar(select(Standing.analysed).filter_by(**theirs))
    if worst is None or not analysed:
        return None
    return CostlyHabit(Habit(worst.habit), worst.cost / LUCK_UNIT / analysed, worst.games, analysed)
