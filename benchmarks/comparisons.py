"""A player's guesses while three visitors run 12x10 comparisons, against their usual time.

    python -m benchmarks.comparisons

Wall-clock times over loopback, so it needs a quiet machine. Quiet and busy rounds alternate. It fails if the
median or the 95th percentile grows more than threefold.
"""

import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from benchmarks.load import arriving, running
from tests.hosting.remote import HTMX, codes_by_reply
from webapp.rules import STANDARD

MOST_SLOWDOWN = 3
ROUNDS, SECONDS_A_ROUND = 3, 12
PAUSE, POLL = 0.02, 0.6  # Seconds between guesses, and between a comparison page's requests.
COMPARISON = {"digits": 12, "pegs": 10, "games": 10_000, "strategy": ["best", "rosu", "genetic"]}


def guess_times(player):
    times, end = [], time.perf_counter() + SECONDS_A_ROUND
    while (start := time.perf_counter()) < end:
        page = player.guess()
        times.append(1000 * (time.perf_counter() - start))
        if page.over:
            player.new_game()
        time.sleep(PAUSE)
    return times


@contextmanager
def comparing(visitors):
    """Each visitor starts a comparison, watches it as the page does, and stops it."""
    done = Event()

    def watch(visitor):
        visitor.open("/solver/compare")
        visitor.submit(**COMPARISON)
        while not done.wait(POLL):
            visitor.request("GET", visitor.path, headers=HTMX)
        return int(re.search(r"Stopped, after (\d+)", visitor.submit().text)[1])

    with ThreadPoolExecutor(len(visitors)) as pool:
        watching = [pool.submit(watch, visitor) for visitor in visitors]
        try:
            yield
        finally:
            done.set()
    assert all(each.result() for each in watching), "A comparison played no game, so it was no load."
    time.sleep(6)  # The game in hand is played out.


def main():
    for code in STANDARD.rules.codes():
        codes_by_reply(code)  # So that choosing a guess costs the player next to nothing.
    usual, busy = [], []
    with running(rate_limits="off") as (server, _), arriving(server, 4) as (player, *visitors):
        while player.request("GET", "/solver/help?digits=12&pegs=10").status == 202:
            time.sleep(0.2)  # Until every solver is warm.
        for _ in range(ROUNDS):
            usual += guess_times(player)
            with comparing(visitors):
                busy += guess_times(player)

    print(f"{len(usual):,} usual guesses, and {len(busy):,} beside comparisons")
    slowdowns = {}
    for percentile in (50, 95, 99):
        before, during = (statistics.quantiles(times, n=100)[percentile - 1] for times in (usual, busy))
        slowdowns[percentile] = during / before
        print(f"{percentile}% in {before:.1f} ms, and {during:.1f} ms beside them: x{during / before:.2f}")
    return max(slowdowns[50], slowdowns[95]) > MOST_SLOWDOWN


if __name__ == "__main__":
    sys.exit(main())
