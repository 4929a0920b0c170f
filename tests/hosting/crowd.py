"""People who play flat out while their server is killed again and again, and note all that was answered."""

import itertools
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from urllib.parse import urlsplit

from tests.hosting import remote_group
from tests.hosting.remote import RemoteVisitor, fitting_code
from tests.hosting.stored import sound_games, sound_matches, sound_rounds
from webapp.match.moves import GuessCode
from webapp.rules import STANDARD

ROUNDS_A_GROUP = 5


class _GoneHomeError(Exception):
    pass


class _Stubborn(RemoteVisitor):
    """Sends each request again until it is answered, not knowing whether it arrived."""

    def __init__(self, crowd):
        super().__init__(crowd.port)
        self._crowd = crowd

    def request(self, *arguments, **options):
        while not self._crowd.gone_home.is_set():
            try:
                return super().request(*arguments, **options)
            except (OSError, HTTPException):
                time.sleep(0.02)
                self.turn_to(self._crowd.port)
        raise _GoneHomeError


class Crowd:
    """Two solo players, two matches on two screens, and two groups. Set `port` when the server moves."""

    def __init__(self, port):
        self.port, self.gone_home = port, threading.Event()
        self.answered = {"solo": [], "match": [], "round": []}  # Each a key, and the guesses so far.
        self._pool = ThreadPoolExecutor(6)
        self._parties = [
            self._pool.submit(self._keep, play) for play in (self._solo, self._match, self._group) * 2
        ]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.gone_home.set()
        self._pool.shutdown()
        for party in self._parties:
            party.result()

    @property
    def guesses(self):
        return Counter({kind: len(answers) for kind, answers in self.answered.items()})

    def wait_for(self, more):
        """Until that many more guesses are answered, and some of every kind."""
        enough, deadline = self.guesses.total() + more, time.monotonic() + 120
        while self.guesses.total() < enough or not all(self.guesses.values()):
            assert time.monotonic() < deadline, "Nobody gets an answer."
            for party in self._parties:
                if party.done():
                    party.result()
            time.sleep(0.005)

    def check(self, database):
        """Every answered guess is stored, in its place and once. At most one a party was never answered."""
        sound_rounds(database)
        stored = {key: game.guesses for key, game in sound_games(database).items()} | {
            key: tuple(move.code for move in match.moves if isinstance(move, GuessCode))
            for key, match in sound_matches(database).items()
        }
        for key, guesses in itertools.chain(*self.answered.values()):
            assert stored[key][: len(guesses)] == guesses, key
        assert sum(map(len, stored.values())) - self.guesses.total() in range(len(self._parties) + 1)

    def _keep(self, play):
        with suppress(_GoneHomeError):
            while True:
                with ExitStack() as stack:
                    play(*(stack.enter_context(_Stubborn(self)) for _ in range(2)))

    def _solo(self, *players):
        for player in players * 3:
            player.open()
            self._finish(player, "solo")
            player.new_game()

    def _group(self, owner, member):
        remote_group.join(member, remote_group.make_group(owner), "otter")
        for number in range(1, ROUNDS_A_GROUP + 1):
            remote_group.start_round(owner, number)
            remote_group.go_to(member, owner.path)
            self._finish(member, "round", at_most=number + 1)  # The first rounds cut a game off.
            remote_group.end_round(owner, number)

    def _finish(self, player, kind, at_most=STANDARD.rules.turns):
        key, guesses = player.page.fields["game"], ()
        while not player.page.over and len(guesses) < at_most:
            guesses += (fitting_code(player.page.rows),)
            player.guess(guesses[-1])
            self.answered[kind].append((key, guesses))

    def _match(self, host, friend):
        host.open("/hotseat")
        invited = host.submit(htmx=False, name=["", ""], screens=2)
        friend.open(urlsplit(re.search(r'id="link"[^>]*>([^<]*)', invited.text)[1]).path)
        friend.submit(htmx=False, name="")
        address, guesses = host.path, ()
        for maker, breaker in ((host, friend), (friend, host)):
            maker.open(address)
            if guesses:
                maker.submit(action="ready")
            maker.submit(action="code", secret=STANDARD.rules.random_code())
            breaker.open(address)
            while not breaker.page.over:
                guesses += (fitting_code(breaker.page.rows),)
                breaker.guess(guesses[-1])
                self.answered["match"].append((address.rpartition("/")[2], guesses))
