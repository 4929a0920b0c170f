"""Processor time for the last guess of a rated game, alone and among 100,000 ranked players, on SQLite.

    python -m benchmarks.endings

The player is ranked last and every game improves their average, so each ending looks for a better rank.
It fails if the crowd makes an ending a quarter slower, or adds 10 ms to one that passes somebody.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import insert

from tests.visitor import HTMX, Visitor
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage.database import db, writing
from webapp.storage.players.models import Player, Standing, Tier

CROWD, GAMES = 100_000, 100
MOST_SLOWDOWN, MOST_FOR_A_CLIMB = 1.25, 10


def ending_times(folder: Path, crowd: int, to_pass: int = 0) -> Iterator[float]:
    app = create_app(Settings(folder, f"sqlite:///{folder}/{crowd}-{to_pass}.sqlite3", rate_limits=False))
    sums = {"games": 10, "wins": 10, "total": 15, "squares": 25, "analysed": 10, "luck": 0}
    ranked = sums | {"level_key": "standard", "tier": Tier.RANKED, "average": 1.5, "without_luck": 1.5}
    ids = range(1, crowd + 1)
    with app.app_context(), writing():
        db.session.execute(insert(Player), [{"id": each, "created_at": datetime.now(UTC)} for each in ids])
        averages = {each: 2 + 3 * each / to_pass if each <= to_pass else 1.5 for each in ids}
        rows = [ranked | {"player_id": each, "average": averages[each]} for each in ids]
        db.session.execute(insert(Standing), rows)
    player = Visitor(app)
    player.take_name("wren")
    for score in [5] * 10:
        player.finish(score)
    while True:
        address, fields = player.begin("3632", "1122").form("Guess")
        started = time.thread_time()
        answer = player.client.post(address, data=fields | {"guess": "3632"}, headers=HTMX)
        yield 1000 * (time.thread_time() - started)
        assert "The code was" in answer.text


def main(folder: Path) -> bool:
    # In turn, so that both meet the same noise.
    sites = [ending_times(folder, 1), ending_times(folder, CROWD), ending_times(folder, CROWD, to_pass=2000)]
    times = [[next(site) for site in sites] for _ in range(GAMES)]
    alone, crowded, climbing = map(statistics.median, zip(*times, strict=True))
    print(f"An ending takes {alone:.2f} ms beside one ranked player, and {crowded:.2f} ms among {CROWD:,}.")
    print(f"One that passes somebody at the foot of that table takes {climbing:.2f} ms.")
    return crowded > MOST_SLOWDOWN * alone or climbing > alone + MOST_FOR_A_CLIMB


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        sys.exit(main(Path(scratch)))
