"""The smoke test. CI also runs it on a wheel with the oldest packages, and on a checkout without Numba."""

import html
import re
import subprocess
import time
from pathlib import Path

from tests.hosting.servers import COMMAND, environment
from tests.hosting.stored import contents

STATIC = Path(__file__).parents[2] / "static"
PAGES = (
    "/",
    "/daily",
    "/groups",
    "/hotseat",
    "/join",
    "/leaderboard",
    "/learn",
    "/player",
    "/solver",
    "/healthz",
)


def test_every_page_and_static_file_is_served(serve, visit):
    server = serve(public_url="https://games.example.org")
    visitor = visit(server)
    visitor.take_name("Ada")
    visitor.open()
    visitor.finish_game()
    static = re.search(r"/static/\w+", visitor.open().text)[0]
    files = [
        f"{static}/{path.relative_to(STATIC).as_posix()}" for path in STATIC.rglob("*") if path.is_file()
    ]
    assert [path for path in (*PAGES, *files) if visitor.request("GET", path).status > 202] == []

    waiting, kinds = list(PAGES), set(PAGES)
    for address in waiting:
        page = visitor.request("GET", address)
        assert page.status not in (404, 500), (address, server.log)
        for link in re.findall(r'<a [^>]*href="(/[^"#]*)', page.text):
            if (kind := re.sub(r"[\w-]{22}|\d+|\?.*", "", link)) not in kinds:
                kinds.add(kind)
                waiting.append(html.unescape(link))
    assert len(waiting) > 2 * len(PAGES)
    assert "Traceback" not in server.log

    german = visitor.request("GET", "/", headers={"Accept-Language": "de-AT"}).text
    assert '<html lang="de">' in german
    assert "Skip to the content" in visitor.open().text
    assert "Skip to the content" not in german


def test_the_commands_work_on_a_servers_data(new_visitor, settings, tmp_path):
    new_visitor("Ada")
    env, file = environment(data_dir=settings.data_dir, database=settings.database_url), tmp_path / "backup"
    for words, said in (
        (["backup", file], "Backed up"),
        (["restore", file, "--database", f"sqlite:///{tmp_path / 'restored'}"], "Restored 1 player"),
        (["explain", "1122=0,0"], "256"),
    ):
        assert said in subprocess.check_output([*COMMAND, *words], env=env, cwd=tmp_path, text=True)


def test_a_game_is_played_listed_and_analysed(serve, visit, database_url):
    server = serve()
    visitor = visit(server)
    visitor.take_name("Ada")
    visitor.open()
    page = visitor.finish_game()
    assert re.search(r"The code was ([\d ]+)", page.text)[1].replace(" ", "") == page.rows[-1][0]
    assert "Ada" in visitor.open("/leaderboard").text

    deadline = time.monotonic() + 600  # A first start compiles the solvers.
    while contents(database_url)["games"][0]["luck"] is None:
        assert time.monotonic() < deadline, server.log
        time.sleep(0.2)
    assert server.log == ""
