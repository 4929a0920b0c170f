"""Kills a server with SIGKILL during solo games, matches and group rounds, and counts what is lost.

    python -m benchmarks.crashes

Under scripts/with-postgres it uses PostgreSQL. To save the seconds that Python takes to start, each server is
forked from a process that has the site loaded, which Windows cannot do.
"""

import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext

import click

from tests.hosting.crowd import Crowd
from tests.hosting.servers import environment
from tests.hosting.stored import contents
from webapp.app import create_app, running
from webapp.cli import http_server
from webapp.settings import Settings
from webapp.storage.database import engines, schema

WITH_ANALYSIS = 100  # Every so many servers live long enough to analyse games, and are killed at that too.


@click.command()
@click.option("--kills", default=1000, show_default=True)
def main(kills):
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        address = os.environ.get("TEST_POSTGRES_URL") or f"sqlite:///{folder}/codebreaker.sqlite3"
        with (
            subprocess.Popen(
                [sys.executable, "-c", "from benchmarks.crashes import fork_servers; fork_servers()"],
                env=environment(data_dir=folder, database=address, rate_limits="off"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            ) as parent,
            Crowd(int(parent.stdout.readline())) as crowd,
        ):
            for kill in range(1, kills + 1):
                analyses = kill % WITH_ANALYSIS == 0
                print("analyse" * analyses, file=parent.stdin, flush=True)
                server = int(parent.stdout.readline())
                try:
                    crowd.wait_for(chance.randint(1, 10))
                    time.sleep(chance.uniform(4, 6) if analyses else chance.uniform(0, 0.02))
                finally:
                    os.kill(server, signal.SIGKILL)
        crowd.check(address)
        analysed = sum(game["luck"] is not None for game in contents(address)["games"])
    print(f"{kills:,} kills, {analysed:,} games analysed, and no guess lost or doubled of those answered:")
    print(*(f"{kind}: {count:,}" for kind, count in crowd.guesses.items()), sep="\n")


def fork_servers():
    """One for each line of input, once the last is dead. Each checks the database, as any start does."""
    settings = Settings.load()
    app = create_app(settings)
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(listener.getsockname()[1], flush=True)
        for line in sys.stdin:
            if os.fork():
                os.wait()
                continue
            schema.migrate(engines.url_of(settings))
            print(os.getpid(), flush=True)
            with running(app) if line.strip() else nullcontext():
                http_server.run(app, listener)
            return


if __name__ == "__main__":
    main()
