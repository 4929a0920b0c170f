"""Processor time for the two-player leaderboard after 100,000 matches, on SQLite.

    python -m benchmarks.two_players

The viewer has the worst record. It fails if a page's median is over 30 ms.
"""

import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import insert

from tests.visitor import Visitor
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage.database import db, writing
from webapp.storage.matches.match_records import WEIGHTS
from webapp.storage.matches.models import MatchResult, MatchTotals
from webapp.storage.players.models import Player

MATCHES, REPEATS, MOST_MILLISECONDS = 100_000, 11, 30
NOW = datetime.now(UTC)


def totals(players: int) -> list[dict[str, float]]:
    """Each match is between two players picked at random. The first player loses all of theirs."""
    dice, results = random.Random(1), list(MatchResult)
    sums: dict[int, Counter[str]] = defaultdict(lambda: Counter(won=0, drawn=0, lost=0))
    for _ in range(MATCHES):
        pair = sorted(dice.sample(range(1, players + 1), 2))
        outcome = 2 if pair[0] == 1 else dice.randrange(3)
        for player, result in zip(pair, (results[outcome], results[2 - outcome]), strict=True):
            sums[player].update({result.value: 1, "rounds": 1, "total": 5, "figure": WEIGHTS[result]})
    sums[1].update(lost=1, rounds=0, total=0, figure=1)
    return [{"player_id": player, **row} for player, row in sums.items()]


def medians(folder: Path, players: int) -> Iterator[float]:
    app = create_app(Settings(folder, f"sqlite:///{folder}/{players}.sqlite3", rate_limits=False))
    viewer = Visitor(app)
    viewer.take_name("wren")
    with app.app_context(), writing():
        names = [{"name": f"player {each}", "created_at": NOW} for each in range(1, players)]
        db.session.execute(insert(Player), names)
        db.session.execute(insert(MatchTotals), totals(players))
    for page in (1, players // 100):
        times = []
        for _ in range(REPEATS):
            started = time.process_time()
            answer = viewer.client.get(f"/leaderboard/two-players?page={page}")
            times.append(1000 * (time.process_time() - started))
            assert 'class="own"' in answer.text
        yield statistics.median(times)


def main(folder: Path) -> bool:
    slowest = 0.0
    for players in (1_000, 20_000, 100_000):
        first, middle = medians(folder, players)
        print(f"{players:,} players: {first:.0f} ms for the first page, {middle:.0f} ms for a middle one.")
        slowest = max(slowest, first, middle)
    return slowest > MOST_MILLISECONDS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        sys.exit(main(Path(scratch)))
