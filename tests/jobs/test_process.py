"""The worker process: its priority, its lanes, and how it lives and dies."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from webapp.jobs import process, tasks
from webapp.jobs.answers import Answers
from webapp.jobs.process import Worker, WorkerDiedError, worker
from webapp.jobs.turns import Lane
from webapp.rules import Feedback, Row, Rules
from webapp.solvers.base import NoCodeFitsError

PATIENCE = 300  # A first run compiles.
CONTRADICTION = (Row("1111", Feedback(0, 0)), Row("1112", Feedback(2, 0)))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX processes.")


@pytest.fixture
def own_worker(monkeypatch):
    monkeypatch.setattr(process, "SECONDS_BETWEEN_STARTS", 0)
    started = Worker()
    yield started
    started.stop()


def call(function, *arguments, using=worker, lane=Lane.QUICK):
    return using.submit(lane, function, *arguments).result(PATIENCE)


@posix_only
def test_solvers_run_in_another_process_at_a_lower_priority():
    assert call(os.getpid) != os.getpid()
    assert call(os.nice, 0) == min(19, os.nice(0) + 10)


def test_a_refusal_comes_back_as_itself_and_a_fault_with_its_traceback():
    with pytest.raises(NoCodeFitsError, match="No code fits"):
        call(tasks.next_move, "knuth", Rules(), 0, CONTRADICTION)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        call(divmod, 1, 0)


def test_printing_does_not_garble_the_replies():
    assert call(os.write, 1, b"\n") == 1
    assert call(abs, -2) == 2


def test_a_worker_that_dies_is_replaced(own_worker):
    first = call(os.getpid, using=own_worker)
    interrupted = own_worker.submit(Lane.QUICK, time.sleep, PATIENCE)
    os.kill(first, signal.SIGTERM)
    with pytest.raises(WorkerDiedError):
        interrupted.result(PATIENCE)
    assert call(os.getpid, using=own_worker) != first


@posix_only
def test_the_worker_ends_with_a_killed_server_even_while_it_is_busy():
    program = (
        "import os, time; from webapp.jobs.process import Lane, worker;"
        "worker.submit(Lane.BACKGROUND, time.sleep, 600);"
        "print(worker.submit(Lane.QUICK, os.getpid).result(), flush=True); time.sleep(600)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as server:
        assert int(server.stdout.readline()) != server.pid
        server.kill()
        # The worker shares the server's stderr, which therefore ends only when the worker has.
        assert select.select([server.stderr], [], [], 60)[0]
        assert server.stderr.read() == b""


def test_answers_are_kept_and_free_their_place_in_the_lane():
    answers = Answers(worker)
    first = [answers.get("", Lane.QUICK, PATIENCE, os.urandom, size) for size in range(8, 80)]
    assert first == [answers.get("", Lane.QUICK, 0, os.urandom, size) for size in range(8, 80)]


def test_a_fault_is_not_kept(tmp_path):
    answers, path = Answers(worker), tmp_path / "late"
    with pytest.raises(RuntimeError, match="FileNotFoundError"):
        answers.get("", Lane.QUICK, PATIENCE, os.path.getsize, path)
    path.write_text("here")
    assert answers.get("", Lane.QUICK, PATIENCE, os.path.getsize, path) == 4


def test_warming_up_leaves_nothing_to_compile(own_worker):
    assert call(kernels_loaded_by_use, using=own_worker, lane=Lane.BACKGROUND) == []
    assert own_worker.is_warm


def kernels_loaded_by_use():
    """Runs in the worker, behind its warming up. The kernels that real use then still had to load."""
    from numba.extending import is_jitted

    from webapp.review import give_hint
    from webapp.solvers.catalogue import STRATEGIES
    from webapp.solvers.evaluation import Trial, play_slice

    def loaded():
        modules = [module for name, module in list(sys.modules.items()) if name.startswith("webapp.solvers.")]
        kernels = [each for module in modules for each in vars(module).values() if is_jitted(each)]
        return {(kernel.__name__, str(types)) for kernel in kernels for types in kernel.signatures}

    before = loaded()
    for rules in (Rules(), Rules(10, 4, repeats=False), Rules(6, 5), Rules(10, 6)):
        give_hint(rules, [("123456"[: rules.pegs], Feedback(1, 1))])
        for strategy in STRATEGIES.values():
            if strategy.supports(rules):
                play_slice(Trial(strategy.name, rules, games=2), 0, 2)
    return sorted(loaded() - before)
