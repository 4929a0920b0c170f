"""The worker process: pickled questions come in on stdin, and their outcomes go out on stdout.

When the server ends, however abruptly, stdin closes and this process ends too.
"""

import contextlib
import functools
import importlib
import os
import pickle
import sys
import threading
import time
import traceback
from typing import BinaryIO

from webapp.jobs.turns import THREADS, Lane, Question, TooLongError, Turns, UnwantedError
from webapp.rules import RuleError
from webapp.solvers import pausing
from webapp.solvers.base import SolverError, require_numba
from webapp.solvers.catalogue import STRATEGIES

NICENESS = 10  # About a tenth of a core that the server wants too: little, but a backlog still drains.
# A thread needs the GIL back after each of a review's hundreds of kernels, and waits this long if it is held.
SWITCH_INTERVAL = 0.0002

_importing = threading.Lock()
_replying = threading.Lock()
_unanswered: dict[int, Question] = {}


def main() -> None:
    if sys.platform != "win32":  # There, the server sets the priority.
        os.nice(NICENESS)
    sys.setswitchinterval(SWITCH_INTERVAL)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not land among the replies.
    # Kernels release the GIL, so a long search holds up only its own thread.
    lanes = {lane: Turns() for lane in Lane}
    for lane, turns in lanes.items():
        for _ in range(THREADS[lane]):
            threading.Thread(target=_serve, args=(lane, turns, replies), daemon=True).start()
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            match pickle.load(sys.stdin.buffer):
                case "ask", number, lane, call, terms:
                    _unanswered[number] = asked = Question(number, call, terms)
                    lanes[lane].add(asked)
                case "want", number, seconds if question := _unanswered.get(number):
                    question.want_for(seconds)
    os._exit(0)  # Without waiting for a search whose result nobody can read.


def _serve(lane: Lane, turns: Turns, replies: BinaryIO) -> None:
    while True:
        with turns.take() as question:
            outcome = _work_out(lane, question)
        del _unanswered[question.number]
        with _replying, contextlib.suppress(BrokenPipeError):  # The server has just ended.
            replies.write(outcome)
            replies.flush()


def _work_out(lane: Lane, question: Question) -> bytes:
    number = question.number
    try:
        if lane is not Lane.PLAIN:
            with _importing:
                _import_solvers()
        pausing.watcher.set(functools.partial(question.check, time.thread_time()))
        pausing.checkpoint()
        return pickle.dumps((number, pickle.loads(question.call)(), None))
    except (RuleError, SolverError, UnwantedError, TooLongError) as refusal:
        return pickle.dumps((number, None, refusal))
    except Exception:
        return pickle.dumps((number, None, RuntimeError(f"A solver failed.\n{traceback.format_exc()}")))


@functools.cache
def _import_solvers() -> None:
    """Done by one thread: Numba's modules import each other in circles, which threads can trip over."""
    require_numba()
    for strategy in STRATEGIES.values():
        importlib.import_module(f"webapp.solvers.{strategy.solver.partition('.')[0]}")


if __name__ == "__main__":
    main()
