"""CI runs this against the wheel too, installed far from the checkout."""

import re
import time
from pathlib import Path

from tests.hosting.stored import contents

STATIC = Path(__file__).parents[2] / "static"
PAGES = ("/", "/daily", "/hotseat", "/leaderboard", "/player", "/solver", "/healthz")


def test_every_page_and_static_file_is_served(serve, visit):
    visitor = visit(serve())
    files = [f"/static/{path.relative_to(STATIC).as_posix()}" for path in STATIC.rglob("*") if path.is_file()]
    assert {
        path: status for path in (*PAGES, *files) if (status := visitor.request("GET", path).status) != 200
    } == {}


def test_a_game_is_played_listed_and_analysed(serve, visit, database_url):
    server = serve()
    visitor = visit(server)
    visitor.take_name("Ada")
    visitor.open()
    page = visitor.finish_game()
    assert re.search(r"The code was ([\d ]+)", page.text)[1].replace(" ", "") == page.rows[-1][0]
    assert "Ada" in visitor.open("/leaderboard").text

    deadline = time.monotonic() + 300  # A first start compiles the solvers.
    while contents(database_url)["games"][0]["luck"] is None:
        assert time.monotonic() < deadline, server.log
        time.sleep(0.2)
    assert server.log == ""
