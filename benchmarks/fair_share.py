"""How long a player waits for the solvers: at the first start, and while another browser tries to hog them.

    python -m benchmarks.fair_share

Wall-clock times over loopback, so it needs a quiet machine, and Linux. The server starts with nothing
compiled. Pages ask again as they do in a browser. It fails if the first Standard review takes over 15 s from
the start, or if a review or hint beside the hog takes over 1 s.
"""

import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from benchmarks.load import children, running
from tests.hosting.remote import HTMX, RemoteVisitor

MOST_SECONDS_TO_FIRST_REVIEW, MOST_SECONDS_BESIDE_HOG = 15, 1
POLL = 0.6
ROUNDS = 20
PRACTICE = "/?level=standard&practice=yes"


def seconds_to_answer(visitor, address):
    started = time.perf_counter()
    while (status := visitor.request("GET", address, headers=HTMX).status) == 202:
        time.sleep(POLL)
    assert status == 200, (address, status)
    return time.perf_counter() - started


def review_of_new_game(player):
    player.open()
    if player.page.over:
        player.new_game()
    return f"/games/{player.finish_game().fields['game']}/review"


def hint_in_new_game(player):
    player.open(PRACTICE)
    if player.page.rows:
        player.finish_game()
        player.new_game()
    for _ in range(2):
        if player.guess().over:
            return hint_in_new_game(player)
    return "/hints?level=standard&step=1"


def costly_review(hog, board, guesses):
    hog.open(board)
    if hog.page.over:
        hog.new_game()
    for guess in guesses:
        if not hog.page.over:
            hog.guess(guess)
    return f"/games/{hog.page.fields['game']}/review"


def costly_addresses(hog):
    """Reviews of poor games in both lanes, and perfect play after 36 different openings."""
    pairs = list(itertools.combinations("1234567890AB", 2))
    shuffles = ["".join(guess) for guess in itertools.permutations("12345", 4)]
    addresses = [
        f"/solver/break?digits=7&pegs=4&strategy=optimal&seed=1&rows={first}{first}{first}{second}-1-0"
        for first, second in itertools.islice(itertools.permutations("1234567", 2), 36)
    ]
    for _ in range(12):
        huge = [(first + second) * 5 for first, second in random.sample(pairs, 30)]
        addresses.append(costly_review(hog, "/?level=custom&digits=12&pegs=10&turns=30", huge))
        addresses.append(costly_review(hog, "/?level=bulls-and-cows", random.sample(shuffles, 10)))
    random.shuffle(addresses)
    return addresses


def keep_asking(hog, port, addresses, done):
    """One of the hog's tabs."""
    statuses = Counter()
    with RemoteVisitor(port) as tab:
        tab.cookies = hog.cookies
        while addresses and not done.wait(POLL):
            statuses[status := tab.request("GET", addresses[-1], headers=HTMX).status] += 1
            if status != 202:
                addresses.pop()
    return statuses


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")


def is_at_work(pid):
    before = processor_seconds(pid)
    time.sleep(0.5)
    return processor_seconds(pid) - before > 0.05


def main():
    with tempfile.TemporaryDirectory() as no_kernels:
        os.environ["NUMBA_CACHE_DIR"] = no_kernels
        started = time.perf_counter()
        with (
            running(rate_limits="off") as (server, _),
            RemoteVisitor(server.port) as player,
            RemoteVisitor(server.port) as hog,
        ):
            seconds_to_answer(player, review_of_new_game(player))
            first, (worker,) = time.perf_counter() - started, children(server.process.pid)
            print(
                f"First review: {first:.1f} s from the start; {processor_seconds(worker):.1f} s of processor"
            )
            seconds_to_answer(player, hint_in_new_game(player))
            print(f"First hint: {time.perf_counter() - started:.1f} s from the start")
            while is_at_work(worker):
                pass
            print(f"Everything compiled: {time.perf_counter() - started:.1f} s from the start")
            waits = beside_hog(server, worker, player, hog)
    for name, times in waits.items():
        print(f"{name} beside the hog: median {statistics.median(times):.2f} s, longest {max(times):.2f} s")
    return first > MOST_SECONDS_TO_FIRST_REVIEW or max(map(max, waits.values())) > MOST_SECONDS_BESIDE_HOG


def beside_hog(server, worker, player, hog):
    addresses, done, tabs = costly_addresses(hog), Event(), 10
    waits = {"Review": [], "Hint": []}
    with ThreadPoolExecutor(tabs) as pool:
        asking = [
            pool.submit(keep_asking, hog, server.port, addresses[tab::tabs], done) for tab in range(tabs)
        ]
        try:
            for _ in range(ROUNDS):
                time.sleep(1)
                waits["Review"].append(seconds_to_answer(player, review_of_new_game(player)))
                waits["Hint"].append(seconds_to_answer(player, hint_in_new_game(player)))
            assert not all(tab.done() for tab in asking), "The hog ran out of questions, so it was no load."
        finally:
            done.set()
    print("The hog's answers, by status:", dict(sum((tab.result() for tab in asking), Counter())))
    closed = time.perf_counter()
    while is_at_work(worker):
        pass
    print(f"Its work ended {time.perf_counter() - closed:.1f} s after its pages were closed")
    return waits


if __name__ == "__main__":
    sys.exit(main())
