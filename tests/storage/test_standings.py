import random
from concurrent.futures import ThreadPoolExecutor

from tests.hosting.stored import sound_games
from webapp.rules import EASY


def test_totals_equal_a_recount_after_random_concurrent_play(new_visitor, database_url):
    """Two players, each on three devices that guess and resign over one another."""
    devices = []
    for name in ("heron", "otter"):
        code = new_visitor().take_name(name)
        for _ in range(3):
            devices.append(new_visitor())
            devices[-1].get("/player/recover")
            devices[-1].press("Recover", code=code)
    codes = list(EASY.rules.codes())

    def play(seed):
        visitor, dice, statuses = devices[seed], random.Random(seed), set()
        visitor.get("/?level=easy")
        for _ in range(40):
            if visitor.page.soup.select("#confirm"):
                visitor.press("Resign")
            elif visitor.page.soup.select("#result") or (
                visitor.page.soup.select(".played") and dice.random() < 0.3
            ):
                visitor.press("New game")
            else:
                visitor.guess(dice.choice(codes))
            statuses.add(visitor.page.status)
        return statuses

    with ThreadPoolExecutor(len(devices)) as pool:
        assert set().union(*pool.map(play, range(len(devices)))) <= {200, 409, 422}
    devices[0].finish(3, "super")
    games = sound_games(database_url).values()
    assert sum(not game.position.over for game in games) <= 2
