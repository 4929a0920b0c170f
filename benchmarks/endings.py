"""Processor time for the last guess of a rated game, alone and among 100,000 ranked players, on SQLite.

    python -m benchmarks.endings

The player is ranked last and every game improves their average, so each ending looks for a better rank.
It fails if the crowd makes an ending a quarter slower.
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
MOST_SLOWDOWN = 1.25


def ending_times(folder: Path, crowd: int) -> Iterator[float]:
    app = create_app(Settings(folder, f"sqlite:///{folder}/{crowd}.sqlite3", rate_limits=False))
    sums = {"games": 10, "wins": 10, "total": 15, "squares": 25, "analysed": 10, "luck": 0}
    ranked = sums | {"level_key": "standard", "tier": Tier.RANKED, "average": 1.5, "without_luck": 1.5}
    ids = range(1, crowd + 1)
    with app.app_context(), writing():
        db.session.execute(insert(Player), [{"id": each, "created_at": datetime.now(UTC)} for each in ids])
        db.session.execute(insert(Standing), [ranked | {"player_id": each} for each in ids])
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
    pairs = zip(ending_times(folder, 1), ending_times(folder, CROWD), strict=False)
    alone, crowded = map(statistics.median, zip(*(next(pairs) for _ in range(GAMES)), strict=True))
    print(f"An ending takes {alone:.2f} ms beside one ranked player, and {crowded:.2f} ms among {CROWD:,}.")
    return crowded > MOST_SLOWDOWN * alone


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        sys.exit(main(Path(scratch)))
