"""Where Numba or NumPy cannot be loaded, the game runs and the rest says why."""

import os
import subprocess
import sys
from unittest import mock

import pytest

from tests.hosting.remote import RemoteVisitor
from tests.hosting.servers import COMMAND, Server
from tests.solving import do_all_background_work, patient_pages
from webapp.jobs import background
from webapp.jobs.answers import Answers
from webapp.jobs.process import worker
from webapp.storage.games import analysis
from webapp.web import waiting

WHY = "cannot load Numba"
FAULTS = {
    "neither is installed": {"numba": "ModuleNotFoundError", "numpy": "ModuleNotFoundError"},
    "only NumPy is missing": {"numpy": "ModuleNotFoundError"},
    "the compiler's library does not load": {"numba": "OSError"},
}


@pytest.fixture
def broken(request, tmp_path, monkeypatch):
    """New processes find modules that fail to load, ahead of the real ones."""
    (folder := tmp_path / "modules").mkdir()
    for module, error in FAULTS[getattr(request, "param", "neither is installed")].items():
        (folder / f"{module}.py").write_text(f"raise {error}('no {module} for this computer')")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))


@pytest.fixture
def broken_worker(broken):
    """Answers are kept for the life of a process, so this worker's are kept apart."""
    worker.stop()
    with mock.patch.object(waiting, "answers", Answers(worker)), patient_pages():
        yield
    worker.stop()


def games_waiting(app):
    with app.app_context():
        return len(analysis.pending(10))


def test_a_server_starts_plays_and_says_once_what_is_missing(broken, tmp_path):
    with Server(tmp_path / "data") as server, RemoteVisitor(server.port) as player:
        player.open()
        assert player.finish_game().over
        while player.request("GET", "/solver/break?seed=1").status == 202:
            pass
        assert WHY in player.open("/solver/break?seed=1").text
        (line,) = server.log.splitlines()
    assert "The solvers need Numba and NumPy, which cannot be loaded here: no numba for this" in line


def test_pages_that_need_a_solver_say_why_and_do_not_ask_again(broken_worker, visitor):
    key = visitor.finish(3)
    visitor.begin("3632", "1122", address="/?level=standard&practice=yes")
    for address in (
        f"/games/{key}/review",
        "/hints?level=easy&step=1",
        "/solver/break",
        "/solver/help?rows=1122-1-0",
        "/solver/compare",
    ):
        page = visitor.get(address)
        assert (page.status, WHY in page.text) == (200, True), address
        assert not page.soup.select("[hx-trigger*=every], meta[http-equiv=refresh]"), address
    assert WHY in visitor.press("Compare").text
    assert visitor.page.response.request.path == "/solver/compare"


def test_steps_of_help_need_no_solver(broken_worker, visitor):
    visitor.begin("12345", "11223", address="/?level=super&practice=yes")
    assert "Step 1 of" in visitor.follow("Help").text
    visitor.get("/solver/help?rows=1122-1-0+1344-0-1+3526-1-2+1462-1-1")
    assert "Step 1 of" in visitor.follow("What do the rows show?").text
    assert "Guess 1: " in visitor.get("/learn/puzzle").text


def test_games_wait_for_their_luck_until_the_solvers_are_there(broken_worker, app, visitor, monkeypatch):
    visitor.finish(3)
    do_all_background_work(app)
    assert not background.of(app).do_some_work()
    assert games_waiting(app) == 1
    monkeypatch.undo()
    worker.stop()
    do_all_background_work(app)
    assert games_waiting(app) == 0


@pytest.mark.parametrize(
    ("broken", "line"),
    list(zip(FAULTS, ["review 1234 1122 1234", "solve 1234", "bench --jobs 2"], strict=True)),
    indirect=["broken"],
)
def test_a_command_says_why_in_one_line(broken, line):
    ended = subprocess.run([*COMMAND, *line.split()], capture_output=True, text=True, check=False)
    (message,) = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert message.startswith("Error: The solvers need Numba and NumPy, which cannot be loaded here: no num")


def test_reasoning_needs_no_solver(broken):
    assert "no 1 2" in subprocess.check_output([*COMMAND, "explain", "1122=0,0"], errors="replace")
