"""Time every page that a link leads to, on a small site and on one with a million games, on SQLite.

    python -m benchmarks.pages

Requests go through the whole app, but not through a socket. It fails if a page's median is over 50 ms.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from benchmarks import leaderboard
from tests.conftest import Clock
from tests.hosting import crawling
from tests.hosting.sample import Sample
from tests.solving import patient_pages, warm_up
from webapp.app import create_app
from webapp.settings import Settings

REPEATS = 7
MOST_MILLISECONDS = 50
SHOWN = 12


def time_pages(folder, is_large):
    """The slowest median of each view, as any of the sample's visitors asks for it."""
    clock = Clock()
    clock.now = leaderboard.NOW
    app = create_app(Settings(Path(folder), f"sqlite:///{folder}/{is_large}", rate_limits=False), clock)
    sample, medians = Sample(app, clock), {}
    starts = crawling.starts_of(sample.notes(), sample.browsers)
    if is_large:
        leaderboard.fill(app)
    for request in crawling.crawl(app, sample.browsers, starts):
        if request.method == "GET":
            client, view = sample.browsers[request.who].client, request.kind(app)[0]
            times = [milliseconds(client, request) for _ in range(REPEATS)]
            medians[view] = max(medians.get(view, 0), statistics.median(times))
    return medians


def milliseconds(client, request):
    started = time.perf_counter()
    client.get(request.path, query_string=urlencode(request.query), buffered=True)
    return 1000 * (time.perf_counter() - started)


def main():
    warm_up()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, patient_pages():
        small, large = (time_pages(folder, is_large) for is_large in (False, True))
    print("| View | Small site | Large site |\n|---|---|---|")
    for view in sorted(small.keys() & large.keys(), key=large.get, reverse=True)[:SHOWN]:
        print(f"| {view} | {small[view]:.0f} ms | {large[view]:.0f} ms |")
    print(
        f"\n{len(large)} views. Medians:",
        *(f"{statistics.median(each.values()):.1f} ms" for each in (small, large)),
    )
    sys.exit(max(*small.values(), *large.values()) > MOST_MILLISECONDS)


if __name__ == "__main__":
    main()
