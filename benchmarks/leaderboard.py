"""Time the leaderboard and a guess with 100,000 players and 1,000,000 games, on SQLite.

    python -m benchmarks.leaderboard

Every game is on Standard and every player has a name, which is the hardest case. Requests go through the
whole app, templates included, but not through a socket. Between two views a minute passes, so games leave
the last 30 days all the while. It fails if a page's median is over 30 ms.
"""

import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from flask import Flask
from flask.testing import FlaskClient
from sqlalchemy import insert, select

from tests.conftest import Clock
from webapp.app import create_app
from webapp.rules import STANDARD
from webapp.scoring import GAMES_TO_RANK, Tally
from webapp.settings import Settings
from webapp.storage.database import db, writing
from webapp.storage.database.base import new_key
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players import players
from webapp.storage.players.models import LUCK_UNIT, Player, Standing, Tier

PLAYERS, GAMES = 100_000, 1_000_000
RECENT_SHARE = 0.1
REPEATS = 31
MOST_MILLISECONDS = 30
GUESSES = 600
NOW = datetime.now(UTC)
SECRET = "3632"
MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344", "5566"]


def game_rows(dice: random.Random, ids: list[int], scores: dict[int, list[int]]) -> Iterator[dict[str, Any]]:
    """In the order played, by players picked at random, which spreads recent games most widely."""
    old = round(GAMES * (1 - RECENT_SHARE))
    for number in range(GAMES):
        days_ago = 365 - 334 * number / old if number < old else 30 * (GAMES - number) / (GAMES - old)
        player, score = dice.choice(ids), min(10, max(1, round(dice.gauss(5.3, 1.4))))
        scores.setdefault(player, []).append(score)
        yield game_row(dice, player, score, NOW - timedelta(days=days_ago))


def game_row(dice: random.Random, player: int, score: int, when: datetime) -> dict[str, Any]:
    return vars(STANDARD.rules) | {
        "key": new_key(),
        "player_id": player,
        "kind": Kind.RATED,
        "level_key": STANDARD.key,
        "secret": SECRET,
        "guesses": " ".join([*MISSES[: score - 1], SECRET][:9]),
        "resigned": False,
        "score": score,
        "luck": round((5.3 - score) * dice.random() * LUCK_UNIT),
        "started_at": when,
        "finished_at": when,
    }


def standing_row(dice: random.Random, player: int, scores: list[int]) -> dict[str, Any]:
    tally = Tally.of(scores, STANDARD.rules)
    return asdict(tally) | {
        "player_id": player,
        "level_key": STANDARD.key,
        "analysed": tally.games,
        "luck": 0,
        "scores": bytes(scores).hex(),
        "tier": Tier.RANKED if tally.games >= GAMES_TO_RANK else Tier.TOO_FEW_GAMES,
        "average": float(tally.average),
        "without_luck": dice.gauss(5.3, 0.3),
    }


def fill(app: Flask) -> str:
    """Returns the recovery code of the ranked player who is last, whose rank costs most to count."""
    dice, scores = random.Random(1), {}
    with app.app_context(), writing():
        names = [f"player {number}" for number in range(1, PLAYERS + 1)]
        db.session.execute(
            insert(Player), [{"name": name, "name_key": name, "created_at": NOW} for name in names]
        )
        ids = db.session.scalars(select(Player.id).where(Player.name.startswith("player "))).all()
        rows = game_rows(dice, list(ids), scores)
        for _ in range(GAMES // 10_000):
            db.session.execute(insert(GameRecord.__table__), [next(rows) for _ in range(10_000)])
        standings = [standing_row(dice, *each) for each in scores.items()]
        db.session.execute(insert(Standing), standings)
        last = max((row for row in standings if row["tier"] == Tier.RANKED), key=lambda row: row["average"])
        return players.issue_recovery_code(db.session.get_one(Player, last["player_id"]))


def hidden_fields(html: str) -> dict[str, str]:
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html))
    return {name: value for name, value in fields.items() if name != "action"}


def milliseconds(request: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    response = request(*arguments, **options)
    elapsed = time.perf_counter() - started
    assert response.status_code == 200, response.status
    return 1000 * elapsed


def guess_times(client: FlaskClient) -> Iterator[float]:
    """Five guesses a game, which is then resigned."""
    board, htmx = "/?level=standard", {"HX-Request-Type": "partial"}
    while True:
        for guess in MISSES[:5]:
            if "The code was" in (page := client.get(board).text):
                break
            yield milliseconds(client.post, board, data=hidden_fields(page) | {"guess": guess}, headers=htmx)
        client.post(board, data=hidden_fields(client.get(board).text) | {"action": "resign"})


def main(folder: Path) -> bool:
    clock, medians = Clock(), []
    clock.now = NOW

    def view(query: str) -> float:
        clock.advance(minutes=1)
        return milliseconds(viewer.get, f"/leaderboard?{query}")

    full, empty = (
        create_app(Settings(folder, f"sqlite:///{folder / name}", rate_limits=False), clock)
        for name in ("full", "empty")
    )
    code, viewer = fill(full), full.test_client()
    viewer.post("/player/recover", data=hidden_fields(viewer.get("/player/recover").text) | {"code": code})
    assert 'class="own"' in viewer.get("/leaderboard").text

    print(
        f"Counting everybody's last 30 days, as after an upgrade, takes {view('period=30-days'):,.0f} ms.\n"
    )
    print("| Request | Median | Slowest |\n|---|---|---|")
    for label, query in (
        ("All time, first page", ""),
        ("All time, page 1,000", "page=1000"),
        ("All time, page 1,999", "page=1999"),
        ("All time, without luck", "sort=without-luck"),
        ("Last 30 days, first page", "period=30-days"),
        ("Last 30 days, page 1,000", "period=30-days&page=1000"),
    ):
        times = [view(query) for _ in range(REPEATS + 1)][1:]
        medians.append(statistics.median(times))
        print(f"| {label} | {medians[-1]:.0f} ms | {max(times):.0f} ms |")

    # In turn, so that both meet the same noise.
    pairs = zip(guess_times(viewer), guess_times(empty.test_client()), strict=False)
    on_full, on_empty = map(statistics.median, zip(*(next(pairs) for _ in range(GUESSES)), strict=True))
    print(f"\nA guess takes {on_full:.2f} ms here and {on_empty:.2f} ms on an empty database (medians).")
    return max(medians) > MOST_MILLISECONDS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        sys.exit(main(Path(scratch)))
