"""Time each page for a player with 20,000 games and for one with 20, and the download, on SQLite.

    python -m benchmarks.history

One game in twenty is a daily code, so the long history has a streak of 1,000 days. Fails if a page takes
more than twice as long for it.
"""

import random
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path

from flask import Flask
from flask.testing import FlaskClient
from sqlalchemy import insert

from benchmarks.leaderboard import MISSES, NOW, game_row, hidden_fields, milliseconds, standing_row
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage.database import db, writing
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players import players
from webapp.storage.players.models import Standing
from webapp.storage.solo import daily
from webapp.storage.solo.models import Calendar

SHORT, LONG = 20, 20_000
GAMES_A_DAY = 20
REPEATS = 41
PAGES = ("/", "/daily", "/daily/archive", "/player", "/leaderboard", "/learn", "/challenge", "/hotseat")
BOARD, HTMX = "/?level=standard", {"HX-Request-Type": "partial"}


def veteran(app: Flask, games: int) -> FlaskClient:
    """A browser whose player has finished so many games, the last of them yesterday."""
    dice, rows, client = random.Random(1), [], app.test_client()
    with app.app_context(), writing():
        db.session.get_one(Calendar, 1).first_date = NOW.date() - timedelta(days=LONG // GAMES_A_DAY)
        player = players.create(players.lock_browser(str(games), NOW.date()), NOW, f"{games} games")
        for left in range(games, 0, -1):
            days_ago, score = (left - 1) // GAMES_A_DAY + 1, dice.randint(3, 7)
            row = game_row(dice, player.id, score, NOW - timedelta(days=days_ago)) | {
                "day": None,
                "slot": None,
            }
            if left % GAMES_A_DAY == 0:
                day = daily.today(NOW).number - days_ago
                row |= {"kind": Kind.DAILY, "day": day, "slot": daily.slot(day)}
            rows.append(row)
        db.session.execute(insert(GameRecord.__table__), rows)
        rated = [row["score"] for row in rows if row["kind"] == Kind.RATED]
        db.session.execute(insert(Standing), [standing_row(dice, player.id, rated)])
        code = players.issue_recovery_code(player)
    client.post("/player/recover", data=hidden_fields(client.get("/player/recover").text) | {"code": code})
    while client.get("/learn/figures").status_code == 202:  # Until the recent games are reviewed.
        time.sleep(0.2)
    return client


def post_time(action: str, client: FlaskClient) -> float:
    """A game's first guess, or the resignation that ends it and lays out a new one."""
    times = {}
    for each in ("guess", "resign"):
        fields = hidden_fields(client.get(BOARD).text) | {"action": each, "guess": MISSES[0]}
        times[each] = milliseconds(client.post, BOARD, data=fields, headers=HTMX)
    return times[action]


def page_time(address: str, client: FlaskClient) -> float:
    return milliseconds(client.get, address)


def measure_download(client: FlaskClient, suffix: str) -> None:
    def read() -> None:
        with client.get(f"/player/games.{suffix}", headers={"Accept-Encoding": "gzip, deflate"}) as response:
            for _ in response.iter_encoded():
                pass

    started = time.perf_counter()
    read()
    seconds = time.perf_counter() - started
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"\nThe {suffix} download takes {seconds:.1f} s, and {peak:.1f} MB of memory.")


def main(folder: Path) -> bool:
    app = create_app(Settings(folder, f"sqlite:///{folder / 'games'}", rate_limits=False))
    clients = veteran(app, SHORT), veteran(app, LONG)
    requests: dict[str, Callable[[FlaskClient], float]] = {
        f"`{each}`": partial(page_time, each) for each in PAGES
    }
    requests |= {"A guess": partial(post_time, "guess"), "New game": partial(post_time, "resign")}
    print(f"| Page | {SHORT} games | {LONG:,} games | Ratio |\n|---|---|---|---|")
    ratios = []
    for label, timed in requests.items():
        # In turn, so that both meet the same noise.
        pairs = [[timed(client) for client in clients] for _ in range(REPEATS)]
        short, long = map(statistics.median, zip(*pairs, strict=True))
        ratios.append(long / short)
        print(f"| {label} | {short:.1f} ms | {long:.1f} ms | {ratios[-1]:.1f} |")
    for suffix in ("csv", "xlsx"):
        measure_download(clients[1], suffix)
    return max(ratios) <= 2


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        sys.exit(0 if main(Path(scratch)) else "A long history makes a page more than twice as slow.")
