"""How long a group at the stated limits holds up a stranger's guesses, on a real server.

    python -m benchmarks.large_group [--board 12x10]

250 members have played 199 rounds, and are all in the middle of the 200th. The owner ends it, and each screen
loads the results at its next poll. Then everybody opens the leaderboard, and the owner downloads the results
and deletes the group. Meanwhile another player guesses ten times a second.
It fails if one of those guesses waits 100 ms.
"""

import random
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import click
from sqlalchemy import insert, select

from benchmarks.classroom import wait_for_solvers
from benchmarks.load import running
from tests.hosting import remote_group
from tests.hosting.remote import RemoteVisitor
from webapp.app import create_app
from webapp.rules import STANDARD, Rules
from webapp.settings import Settings
from webapp.storage.database import db, disconnect, writing
from webapp.storage.database.base import new_key
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.groups import group_rounds
from webapp.storage.groups.group_members import MOST_MEMBERS
from webapp.storage.groups.models import Group, Member
from webapp.storage.solo import challenges

MOST_MILLISECONDS = 100
BOARDS = {"6x4": (STANDARD, STANDARD.rules), "12x10": (None, Rules(12, 10, turns=30))}


@click.command()
@click.option("--board", type=click.Choice(BOARDS), default="6x4", show_default=True)
def main(board):
    with running(rate_limits=0) as (server, database), ExitStack() as stack:
        stranger, owner, *pupils = (
            stack.enter_context(RemoteVisitor(server.port)) for _ in range(MOST_MEMBERS + 2)
        )
        wait_for_solvers(stranger)
        invitation = remote_group.make_group(owner)
        for number, pupil in enumerate(pupils):
            remote_group.join(pupil, invitation, f"Pupil {number}")
        fill(database, *BOARDS[board])
        home = owner.path
        for each in (stranger, owner, *pupils):
            each.close()  # Their connections have timed out meanwhile, and open again by themselves.
        screens = {pupil: remote_group.go_to(pupil, home) for pupil in pupils}
        seconds = int(re.search(r'data-quickest="(\d+)"', pupils[0].page.text)[1])
        owner.open(home)

        def end_the_round():
            remote_group.end_round(owner, group_rounds.MOST_ROUNDS)
            return spread(pupils, seconds, lambda pupil: remote_group.news(pupil, screens[pupil]))

        def open_the_leaderboard():
            return spread(pupils, seconds, lambda pupil: pupil.open(f"{home}/leaderboard"))

        def download():
            return spread([owner], 0, lambda owner: owner.open(f"{home}/results.csv"))

        def download_for_excel():
            return spread([owner], 0, lambda owner: owner.open(f"{home}/results.xlsx"))

        def delete_the_group():
            owner.close()
            fields = owner.open(f"{home}/settings").fields
            return [owner.post(f"{home}/delete", fields, htmx=False)]

        events = (end_the_round, open_the_leaderboard, download, download_for_excel, delete_the_group)
        print("| Meanwhile | Each page | Median guess | Slowest guess |\n|---|---|---|---|")
        slowest = [report(stranger, event) for event in events]
    sys.exit(max(slowest) >= MOST_MILLISECONDS)


def fill(database, level, rules):
    """Every game is one guess short of the last turn, which gives the largest pages."""
    now = datetime.now(UTC)
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder), database))
    secret, *misses = list(dict.fromkeys(rules.random_code() for _ in range(100)))
    attempts = [" ".join(random.sample(misses, rules.turns - 1)) for _ in range(MOST_MEMBERS)]
    with app.app_context():
        with writing():
            group, breakers = (
                db.session.scalar(select(Group)),
                db.session.scalars(select(Member.breaker_id)).all(),
            )
            for number in range(1, group_rounds.MOST_ROUNDS + 1):
                group_rounds.start(group, number, level, rules, secret, now)
                round_ = group_rounds.find(group, number)
                game = vars(rules) | {"kind": Kind.ROUND, "level_key": level and level.key, "secret": secret}
                game |= {"slot": challenges.slot(round_.challenge_id), "challenge_id": round_.challenge_id}
                game |= {"resigned": False, "fitting": 0, "started_at": now}
                rows = [
                    game | {"key": new_key(), "player_id": breaker, "guesses": guesses}
                    for breaker, guesses in zip(breakers, attempts, strict=True)
                ]
                db.session.execute(insert(GameRecord.__table__), rows)
                if number < group_rounds.MOST_ROUNDS:
                    group_rounds.end(group, round_, now)
        disconnect()


def spread(visitors, seconds, step):
    """Each takes the step at some moment within `seconds`. Returns the pages that they got."""
    start = time.perf_counter()

    def take(visitor, delay):
        time.sleep(max(0, start + delay - time.perf_counter()))
        visitor.close()
        while (page := step(visitor)) is None:  # A poll that was told to rest.
            time.sleep(2)
        return page

    with ThreadPoolExecutor(len(visitors)) as pool:
        return list(pool.map(take, visitors, [random.uniform(0, seconds) for _ in visitors]))


def report(stranger, event):
    waits = []
    with ThreadPoolExecutor(1) as pool:
        pages = pool.submit(event)
        while not pages.done():
            if stranger.page.over:
                stranger.new_game()
            start = time.perf_counter()
            stranger.guess()
            waits.append(1000 * (time.perf_counter() - start))
            time.sleep(0.1)
    size = max(len(page.text) for page in pages.result()) // 1000
    label = event.__name__.replace("_", " ").capitalize()
    print(f"| {label} | {size:,} KB | {statistics.median(waits):.0f} ms | {max(waits):.0f} ms |")
    return max(waits)


if __name__ == "__main__":
    main()
