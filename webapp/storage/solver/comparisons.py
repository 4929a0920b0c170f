"""Comparisons of strategies. Any server may play the next slice of any that is running."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Select, delete, func, select

from webapp.rules import Rules
from webapp.solvers.evaluation import Evaluation, Trial
from webapp.storage.database import db
from webapp.storage.database.base import new_key
from webapp.storage.solver.models import Comparison

MOST_RUNNING = 4
TIME_LIMIT = timedelta(minutes=5)
KEPT_FOR = timedelta(days=7)
LONGEST_TURN = timedelta(seconds=30)  # After this, the server that took a slice is presumed dead.


def find(key: str) -> Comparison | None:
    return db.session.scalar(select(Comparison).filter_by(key=key))


def has_room(now: datetime) -> bool:
    running = select(func.count()).select_from(Comparison).where(_running(now))
    return db.session.scalars(running).one() < MOST_RUNNING


def start(rules: Rules, strategies: Sequence[str], games: int, now: datetime) -> Comparison:
    """No more games are played than the board has codes."""
    db.session.execute(delete(Comparison).where(Comparison.deadline < now - KEPT_FOR))
    comparison = Comparison(
        key=new_key(),
        rules=rules,
        games=min(games, rules.code_count),
        seed=secrets.randbelow(10**6),
        results=_encode(dict.fromkeys(strategies, Evaluation())),
        ended=False,
        deadline=now + TIME_LIMIT,
        next_turn_at=now,
    )
    db.session.add(comparison)
    return comparison


def stop(key: str, now: datetime) -> bool:
    """False if it was not running."""
    if comparison := _lock_running(key, now):
        comparison.ended = True
    return comparison is not None


def is_running(comparison: Comparison, now: datetime) -> bool:
    return not comparison.ended and now < comparison.deadline


def trial_of(comparison: Comparison, strategy: str) -> Trial:
    games = None if comparison.games == comparison.rules.code_count else comparison.games
    return Trial(strategy, comparison.rules, games, comparison.seed)


def results_of(comparison: Comparison) -> dict[str, Evaluation]:
    return {
        strategy: Evaluation({int(n): games for n, games in each["distribution"].items()}, each["seconds"])
        for strategy, each in json.loads(comparison.results).items()
    }


def any_due(now: datetime) -> bool:
    """A look that takes no lock, for a server that is probably idle."""
    return db.session.scalar(_due(now)) is not None


def take_turn(now: datetime) -> Comparison | None:
    """The comparison that has waited longest, which other servers now leave alone."""
    comparison = db.session.scalar(_due(now).with_for_update(skip_locked=True))
    if comparison:
        comparison.next_turn_at = now + LONGEST_TURN
    return comparison


def end_turn(key: str, strategy: str, first_game: int, played: Evaluation, now: datetime) -> None:
    """Add a slice, unless the comparison has ended or another server has played the same games."""
    comparison = _lock_running(key, now)
    if comparison is None or (results := results_of(comparison))[strategy].games != first_game:
        return
    results[strategy] += played
    comparison.results, comparison.next_turn_at = _encode(results), now
    comparison.ended = all(result.games == comparison.games for result in results.values())


def _running(now: datetime) -> ColumnElement[bool]:
    return (Comparison.deadline > now) & ~Comparison.ended


def _due(now: datetime) -> Select[Comparison]:
    query = select(Comparison).where(_running(now), Comparison.next_turn_at <= now)
    return query.order_by(Comparison.next_turn_at, Comparison.id).limit(1)


def _lock_running(key: str, now: datetime) -> Comparison | None:
    query = select(Comparison).where(Comparison.key == key, _running(now))
    return db.session.scalar(query.with_for_update())


def _encode(results: Mapping[str, Evaluation]) -> str:
    return json.dumps({strategy: asdict(result) for strategy, result in results.items()})
