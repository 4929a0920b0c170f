"""More players than the server can take, for a while: python -m benchmarks.surge

Some play throughout, and some wait for a friend's move, polling once a second. For the middle third a crowd
joins in. It fails unless polls gave way meanwhile, and guesses are quick again in the last sixth.
"""

import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import click

from benchmarks.load import FAULTS, MOST_MILLISECONDS, arriving, prepare_guesses, running
from tests.hosting import remote_matches

PARTS = 12


@click.command()
@click.option("--players", default=100, show_default=True, help="Who guess every 5 s throughout.")
@click.option("--waiting", default=100, show_default=True)
@click.option("--crowd", default=400, show_default=True, help="Who guess every half second.")
@click.option("--seconds", default=60.0, show_default=True)
def main(players, waiting, crowd, seconds):
    prepare_guesses()
    events = defaultdict(list)

    def repeat(act, visitor, since, until):
        time.sleep(max(0, start + since - time.perf_counter()))
        visitor.close()  # Its connection may have timed out meanwhile, and opens again by itself.
        while (began := time.perf_counter()) < start + until:
            try:
                outcome, pause = act(visitor)
            except FAULTS:
                outcome, pause = "error", 1
                visitor.close()
            events[int(PARTS * (began - start) / seconds), outcome].append(time.perf_counter() - began)
            time.sleep(pause)

    with running(rate_limits="off") as (server, _), arriving(server, players + waiting + crowd) as visitors:
        steady, pollers, extra = visitors[:players], visitors[players:-crowd], visitors[-crowd:]
        for pair in zip(pollers[::2], pollers[1::2], strict=True):
            remote_matches.meet(*pair)
        start, third = time.perf_counter() + 1, seconds / 3
        with ThreadPoolExecutor(len(visitors)) as pool:
            for number, visitor in enumerate(steady):
                pool.submit(repeat, lambda each: guess(each, 5), visitor, 5 * number / players, seconds)
            for number, visitor in enumerate(pollers):
                pool.submit(repeat, wait_for_friend, visitor, number / waiting, seconds)
            for number, visitor in enumerate(extra):
                pool.submit(repeat, lambda each: guess(each, 0.5), visitor, third + number / crowd, 2 * third)

    print("From s  Moves  99% within ms  Polls answered  Polls put off  Errors")
    slowest = [
        1000 * statistics.quantiles(events[part, "move"], n=100, method="inclusive")[98]
        for part in range(PARTS)
    ]
    for part in range(PARTS):
        moves, *others = (len(events[part, each]) for each in ("move", "answered", "put off", "error"))
        print(
            "{:6.0f}  {:5}  {:13.0f}  {:14}  {:13}  {:6}".format(
                part * seconds / PARTS, moves, slowest[part], *others
            )
        )
    sys.exit(not events[PARTS // 2, "put off"] or max(slowest[-2:]) > MOST_MILLISECONDS)


def guess(visitor, pause):
    visitor.new_game() if visitor.page.over else visitor.guess()
    return "move", pause


def wait_for_friend(visitor):
    rest = remote_matches.catch_up(visitor).headers.get("Retry-After")
    return ("put off", int(rest)) if rest else ("answered", 1)


if __name__ == "__main__":
    main()
