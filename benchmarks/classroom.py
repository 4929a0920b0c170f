"""A lesson against a real server on loopback, with the rate limits on and the whole class at one address.

    python -m benchmarks.classroom

Members join, a quarter of them after mistyping the code, and play some rounds. Every screen polls as often as
its page ever does. It fails on any refusal, or if a target is missed.
"""

import random
import re
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import click

from benchmarks.load import running
from tests.hosting import remote_group
from tests.hosting.remote import RefusedError, RemoteVisitor, codes_by_reply
from webapp.rules import STANDARD

MOST_MILLISECONDS = 100
MOST_SECONDS_BEHIND = 3
MEMBERS_POLL_SECONDS = 2
ROOM_POLL_SECONDS = 1

_TILE = re.compile(r"<bdi>(Pupil \d+)</bdi>(?:(?!</li>).)*?(\d+) guess", re.DOTALL)


@dataclass
class Log:
    """Moments are keyed by round, name and row."""

    waits: list = field(default_factory=list)
    guessed_at: dict = field(default_factory=dict)
    shown_at: dict = field(default_factory=dict)
    is_over: threading.Event = field(default_factory=threading.Event)


@click.command()
@click.option("--members", default=40, show_default=True)
@click.option("--rounds", default=3, show_default=True)
@click.option("--joining", default=20.0, show_default=True, help="Seconds within which everyone arrives.")
@click.option("--pause", default=3.0, show_default=True, help="Mean seconds of thought before a guess.")
def main(members, rounds, joining, pause):
    for code in STANDARD.rules.codes():
        codes_by_reply(code)  # So that choosing a guess costs the class next to nothing.
    log = Log()
    with running() as (server, _), RemoteVisitor(server.port) as teacher, ThreadPoolExecutor(members) as pool:
        wait_for_solvers(teacher)
        invitation = remote_group.make_group(teacher)
        pupils = [
            pool.submit(attend, server.port, invitation, number, joining, pause, log)
            for number in range(members)
        ]
        try:
            joined_in = teach(teacher, pupils, rounds, log)
        finally:
            log.is_over.set()
        trouble = server.log

    waits = [1000 * wait for wait in log.waits]
    percentiles = statistics.quantiles(waits, n=100, method="inclusive")
    behind = max(log.shown_at[guess] - moment for guess, moment in log.guessed_at.items())
    print(f"{members} members joined in {joined_in:.0f} s, and played {rounds} rounds with no refusal")
    print(f"{len(waits):,} guesses: median {percentiles[49]:.1f} ms, 99% in {percentiles[98]:.1f} ms")
    print(f"The room's view was at most {behind:.1f} s behind; {len(trouble.splitlines())} lines in the log")
    sys.exit(bool(trouble) or percentiles[98] > MOST_MILLISECONDS or behind > MOST_SECONDS_BEHIND)


def wait_for_solvers(visitor):
    """Their warm-up is over before a teacher has made a group."""
    visitor.open()
    review = f"/games/{visitor.finish_game().fields['game']}/review"
    while visitor.request("GET", review).status == 202:
        time.sleep(0.2)


def teach(teacher, pupils, rounds, log):
    """Returns the seconds until the room showed everyone."""

    def watch(number, has_seen_enough):
        room = teacher.page
        while not has_seen_enough(room.text):
            time.sleep(ROOM_POLL_SECONDS)
            room = remote_group.news(teacher, room) or room
            for name, rows in _TILE.findall(room.text):
                for row in range(1, int(rows) + 1):
                    log.shown_at.setdefault((number, name, row), time.perf_counter())
            for pupil in pupils:
                if pupil.done():
                    pupil.result()  # Raises whatever stopped them.

    start = time.perf_counter()
    watch(0, lambda room: room.count('<li id="tile-') == len(pupils))
    joined_in = time.perf_counter() - start
    for number in range(1, rounds + 1):
        remote_group.start_round(teacher, number)
        watch(number, lambda room: room.count("Solved in") + room.count("Not solved") == len(pupils))
        remote_group.end_round(teacher, number)
        time.sleep(1.5 * MEMBERS_POLL_SECONDS)  # Everyone loads the results.
    return joined_in


def attend(port, invitation, number, joining, pause, log):
    chance, name = random.Random(number), f"Pupil {number}"
    time.sleep(chance.uniform(0, joining))
    with RemoteVisitor(port) as pupil:
        type_code(pupil, invitation.rpartition("/")[2], slips=2 if number % 4 == 0 else 0)
        screen = pupil.submit(htmx=False, name=name)
        poll_due, guess_due = time.perf_counter(), None
        while not log.is_over.wait(max(0, min(filter(None, (poll_due, guess_due))) - time.perf_counter())):
            if guess_due and guess_due <= poll_due:
                row = len(pupil.guess().rows)
                log.waits.append(time.perf_counter() - guess_due)  # From when it was due, so no stall hides.
                log.guessed_at[int(pupil.path.split("/")[-2]), name, row] = guess_due
                guess_due = None
            else:
                screen = remote_group.news(pupil, screen) or screen
                poll_due = time.perf_counter() + MEMBERS_POLL_SECONDS
            if not guess_due and pupil.path.endswith("/play") and not pupil.page.over:
                guess_due = time.perf_counter() + pause * chance.uniform(0.5, 1.5)


def type_code(pupil, code, slips):
    pupil.open("/join")
    form = pupil.page
    for wrong in [each for each in "CDF" if each != code[-1]][:slips]:
        try:
            pupil.submit(htmx=False, code=code[:-1] + wrong)
        except RefusedError as refusal:
            if refusal.page.status != 404:  # Being told of the slip is no refusal.
                raise
        pupil.path, pupil.page = "/join", form
    pupil.submit(htmx=False, code=f"{code[:3]} {code[3:]}".lower())


if __name__ == "__main__":
    main()
