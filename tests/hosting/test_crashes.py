"""TEST_KILLS=50 makes this the long run; add -s for its counts."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.hosting.remote import RemoteVisitor
from tests.hosting.stored import contents, sound_games

KILLS = int(os.environ.get("TEST_KILLS", "4"))
PLAYERS = 8


class Crowd:
    """Players who play flat out, note each answer, and reload when the server is back."""

    def __init__(self, server):
        self.server = server
        self.answers = []
        self.finished = threading.Event()

    def play(self):
        with RemoteVisitor(self.server.port) as visitor:
            while not self.finished.is_set():
                server = self.server
                try:
                    visitor.turn_to(server.port)
                    visitor.open()
                    while not self.finished.is_set():
                        self._move(visitor)
                except (OSError, HTTPException):
                    while self.server is server and not self.finished.wait(0.01):
                        pass

    def _move(self, visitor):
        if visitor.page.over:
            visitor.new_game()
        key = visitor.page.fields["game"]
        self.answers.append((key, visitor.guess().rows))


def test_no_answered_guess_is_lost_to_sigkill(serve, database_url):
    server, chance = serve(rate_limits="off").ready(), random.Random(1)
    crowd = Crowd(server)
    with ThreadPoolExecutor(PLAYERS) as pool:
        players = [pool.submit(crowd.play) for _ in range(PLAYERS)]
        try:
            for kill in range(1, KILLS + 1):
                enough, deadline = len(crowd.answers) + chance.randint(20, 150), time.monotonic() + 60
                while len(crowd.answers) < enough:
                    assert time.monotonic() < deadline, server.log
                    assert not [player.exception() for player in players if player.done()]
                    time.sleep(0.005)
                if kill % 5 == 0:
                    time.sleep(5)  # Long enough for the analysis of games to be cut short too.
                assert server.log == ""
                server.process.kill()
                server.process.wait()
                server = crowd.server = serve(rate_limits="off").ready()
        finally:
            crowd.finished.set()
    for player in players:
        player.result()

    games = sound_games(database_url)
    for key, rows in crowd.answers:
        assert list(games[key].position.history[: len(rows)]) == rows
    analysed = sum(game["luck"] is not None for game in contents(database_url)["games"])
    print(f"\n{KILLS} kills, {len(crowd.answers)} answered guesses, {len(games)} games, {analysed} analysed")
