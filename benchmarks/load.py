"""Real games against a real server on loopback. Linux only, since it reads /proc.

    python -m benchmarks.load rate --checkout OTHER    guesses for each second of processor time, in turn
    python -m benchmarks.load crowd                    1,000 players who each guess every 5 s
    python -m benchmarks.load crowd --players 250 --matches 50

Under scripts/with-postgres it uses PostgreSQL. `crowd` fails on an error, a slow 1% or growing memory.
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPException
from pathlib import Path

import click
from sqlalchemy import text

from tests.hosting import remote_matches
from tests.hosting.remote import RefusedError, RemoteVisitor, codes_by_reply
from tests.hosting.servers import COMMAND, Server
from tests.hosting.stored import sound_games, sound_matches
from tests.polling import is_polling
from webapp.rules import STANDARD
from webapp.storage.database import engines

MOST_MILLISECONDS = 100
MOST_GROWTH_MB = 5
POLL_SECONDS = 1
FAULTS = (RefusedError, OSError, HTTPException)


@click.group()
@click.pass_context
def main(context):
    context.with_resource(reporting_stolen_time())
    prepare_guesses()


def prepare_guesses():
    """So that choosing a guess costs the players next to nothing."""
    for code in STANDARD.rules.codes():
        codes_by_reply(code)
    gc.freeze()  # Or the collector would stop every player while it looks through these.


@main.command()
@click.option("--players", default=8, show_default=True)
@click.option("--rounds", default=7, show_default=True)
@click.option("--games", default=15, show_default=True, help="For each player, in each round.")
@click.option("--checkout", type=click.Path(exists=True), help="Another version, to serve in turn.")
def rate(players, rounds, games, checkout):
    """Players who never pause. A guess is charged its share of New game and of the game's analysis."""
    with ExitStack() as stack:
        sites = {}
        for folder in [None, checkout] if checkout else [None]:
            server, database = stack.enter_context(running(folder, rate_limits="off"))
            sites[folder or "this"] = server, database, stack.enter_context(arriving(server, players))
        results = {name: [] for name in sites}
        print("Guesses/s  CPU ms a guess  Version")
        for _ in range(rounds):
            for name, site in sites.items():
                results[name].append(flat_out(*site, games))
                print("{:9.0f}  {:14.2f} ".format(*results[name][-1]), name)
        sound_games(sites["this"][1])
    for name, figures in results.items():
        medians = map(statistics.median, zip(*figures, strict=True))
        print("{:9.0f}  {:14.2f} ".format(*medians), name, "(median)")
    if checkout:
        ratio = statistics.median(other[1] / ours[1] for ours, other in zip(*results.values(), strict=True))
        print(f"{ratio:.2f} times the other version's guesses for each second of processor time")


@main.command()
@click.option("--players", default=1000, show_default=True)
@click.option("--matches", default=0, show_default=True, help="On two screens, each with two more players.")
@click.option("--pause", default=5.0, show_default=True, help="Seconds from one move to the next.")
@click.option("--seconds", default=180.0, show_default=True)
@click.option("--checkout", type=click.Path(exists=True), help="Serve another version, from this folder.")
def crowd(players, matches, pause, seconds, checkout):
    """Players who each keep a connection, with rate limits and background analysis on."""
    with (
        running(checkout, trusted_proxies=1) as (server, database),
        arriving(server, players + 2 * matches) as visitors,
    ):
        pairs = list(zip(visitors[players::2], visitors[players + 1 :: 2], strict=True))
        for number, pair in enumerate(pairs):
            remote_matches.meet(*pair, format=("classic", "duel")[number % 2], rounds=10)
        start = time.perf_counter() + 1
        with ThreadPoolExecutor(players + matches) as pool:
            playing = [
                pool.submit(keep_pace, visitor, start + pause * number / players, pause, start + seconds)
                for number, visitor in enumerate(visitors[:players])
            ]
            paired = [
                pool.submit(keep_match, pair, start + pause * number / (matches + 1), pause, start + seconds)
                for number, pair in enumerate(pairs)
            ]
            memory = []
            for sixth in range(1, 7):
                time.sleep(max(0, start + seconds * sixth / 6 - time.perf_counter()))
                memory.append([megabytes(pid) for pid in (server.process.pid, *children(server.process.pid))])
        waits = {"solo guesses": [wait for player in playing for wait in player.result()]}
        for kind in ("moves in matches", "polls"):
            waits[kind] = [wait for match in paired for wait in match.result()[kind]]
        pending = awaiting_analysis(database)
        if not checkout:  # Another version has other tables.
            sound_games(database)
            sound_matches(database)
        log = server.log

    is_quick = [report(kind, each) for kind, each in waits.items() if each]
    print(log or "Nothing in the log")
    print(f"{pending:,} games await analysis")
    histories = list(zip(*memory, strict=True))
    for name, sizes in zip(("Server", "Solvers"), histories, strict=True):
        print(f"{name}, MB after each sixth of the run:", *(f"{size:.1f}" for size in sizes))
    growth = max(sizes[-1] - sizes[2] for sizes in histories)
    sys.exit(bool(log) or not all(is_quick) or growth > MOST_GROWTH_MB)


def report(kind, waits):
    """Returns whether they were all answered, and all but 1% in time."""
    answered = [1000 * wait for wait in waits if wait is not None]
    errors, percentiles = (
        len(waits) - len(answered),
        statistics.quantiles(answered, n=100, method="inclusive"),
    )
    print(
        f"{len(waits):,} {kind}, {errors} errors: median {percentiles[49]:.1f} ms, "
        f"99% in {percentiles[98]:.1f} ms, longest {max(answered):.1f} ms"
    )
    return not errors and percentiles[98] <= MOST_MILLISECONDS


@contextmanager
def reporting_stolen_time():
    """On a virtual machine, the host's other guests can spoil a run."""

    def ticks():
        return [int(count) for count in Path("/proc/stat").read_text().split()[1:9]]

    before = ticks()
    try:
        yield
    finally:
        spent = [end - start for start, end in zip(before, ticks(), strict=True)]
        print(f"The host withheld {spent[-1] / sum(spent):.1%} of the cores' time.")


@contextmanager
def running(checkout=None, **settings):
    # The solvers' process finds its code by PYTHONPATH.
    command = ["env", f"PYTHONPATH={Path(checkout).resolve()}", *COMMAND] if checkout else COMMAND
    with tempfile.TemporaryDirectory() as folder:
        database = os.environ.get("TEST_POSTGRES_URL") or f"sqlite:///{folder}/codebreaker.sqlite3"
        with Server(folder, command=command, database=database, **settings) as server:
            yield server.ready(), database


@contextmanager
def arriving(server, count):
    """Named players at the Standard board, once the solvers are warm."""
    with ExitStack() as stack:
        visitors = [stack.enter_context(RemoteVisitor(server.port)) for _ in range(count)]
        visitors[0].open()
        review = f"/games/{visitors[0].finish_game().fields['game']}/review"
        visitors[0].new_game()
        while visitors[0].request("GET", review).status == 202:
            time.sleep(0.2)
        for number, visitor in enumerate(visitors):
            # A crowd comes from many networks. From one, a thousand players would meet its rate limit.
            visitor.headers["X-Forwarded-For"] = f"192.0.2.{number % 250}"
            visitor.take_name(f"Visitor {number}")
            visitor.open()
        yield visitors


def awaiting_analysis(database):
    with engines.connected(engines.read_url(database)) as connection:
        return connection.scalar(text("SELECT count(*) FROM games WHERE score IS NOT NULL AND luck IS NULL"))


def flat_out(server, database, visitors, games):
    """Guesses a second, and the milliseconds of CPU that the serving process spent on each."""

    def play(visitor):
        guesses = 0
        for _ in range(games):
            guesses += len(visitor.finish_game().rows)
            visitor.new_game()
        return guesses

    start, spent = time.perf_counter(), cpu_seconds(server.process.pid)
    with ThreadPoolExecutor(len(visitors)) as pool:
        guesses = sum(pool.map(play, visitors))
    seconds = time.perf_counter() - start
    while awaiting_analysis(database):
        time.sleep(0.5)
    return guesses / seconds, 1000 * (cpu_seconds(server.process.pid) - spent) / guesses


def keep_pace(visitor, due, pause, end):
    """Each guess's wait, or None for an error. Counted from when it was due, so that no stall can hide."""
    waits = []
    while due < end:
        time.sleep(max(0, due - time.perf_counter()))
        try:
            page = visitor.guess()
            wait = time.perf_counter() - due
            if page.over:
                time.sleep(pause / 2)
                visitor.new_game()
        except FAULTS:
            wait = None
            visitor.close()
        waits.append(wait)
        due += pause
    return waits


def keep_match(pair, due, pause, end):
    """One move after each pause. Between moves, whoever waits polls at a page's quickest."""
    waits = {"moves in matches": [], "polls": []}

    def timed(kind, visitor, since, request, **fields):
        try:
            request(visitor, **fields)
            waits[kind].append(time.perf_counter() - since)
        except FAULTS:
            waits[kind].append(None)
            visitor.close()

    while due < end:
        mover, move = next(
            (each, move) for each in pair if (move := remote_matches.next_move(each.page)) is not None
        )
        time.sleep(max(0, due - time.perf_counter()))
        timed("moves in matches", mover, due, RemoteVisitor.submit, **move)
        for tick in range(max(1, round(pause / POLL_SECONDS))):
            time.sleep(max(0, due + (tick + 0.5) * POLL_SECONDS - time.perf_counter()))
            for visitor in (each for each in pair if is_polling(each.page)):
                timed("polls", visitor, time.perf_counter(), remote_matches.catch_up)
        if remote_matches.is_over(mover.page):
            remote_matches.meet(*pair, rounds=10)
        due += pause
    return waits


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def children(pid):
    return [
        int(child)
        for path in Path(f"/proc/{pid}/task").glob("*/children")
        for child in path.read_text().split()
    ]


if __name__ == "__main__":
    main()
