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

from webapp.jobs.turns import THREADS, FairQueue, Lane, QueuedCall, TooLongError, UnwantedError
from webapp.rules import RuleError
from webapp.solvers import pausing
from webapp.solvers.base import SolverError, require_numba
from webapp.solvers.catalogue import STRATEGIES

NICENESS = 10  # On a core that the server needs too, the worker still gets about a tenth.
# A thread needs the GIL back after each of a review's hundreds of kernels, and waits this long if it is held.
SWITCH_INTERVAL = 0.0002

_importing = threading.Lock()
_replying = threading.Lock()
_unanswered: dict[int, QueuedCall] = {}


def main() -> None:
    if sys.platform != "win32":  # There, the server sets the priority.
        os.nice(NICENESS)
    if sys.platform == "linux":  # If a request started this process, it has inherited that thread's one core.
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, os.sched_getaffinity(os.getppid()))
    sys.setswitchinterval(SWITCH_INTERVAL)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not land among the replies.
    # Kernels release the GIL, so a long search holds up only its own thread.
    lanes = {lane: FairQueue() for lane in Lane}
    for lane, queue in lanes.items():
        for _ in range(THREADS[lane]):
            threading.Thread(target=_serve, args=(lane, queue, replies), daemon=True).start()
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            match pickle.load(sys.stdin.buffer):
                case "ask", number, lane, call, allowance:
                    _unanswered[number] = asked = QueuedCall(number, call, allowance)
                    lanes[lane].add(asked)
                case "want", number, seconds if question := _unanswered.get(number):
                    question.want_for(seconds)
    os._exit(0)  # Without waiting for a search whose result nobody can read.


def _serve(lane: Lane, queue: FairQueue, replies: BinaryIO) -> None:
    while True:
        with queue.take() as question:
            outcome = _work_out(lane, question)
        del _unanswered[question.number]
        with _replying, contextlib.suppress(BrokenPipeError):  # The server has just ended.
            replies.write(outcome)
            replies.flush()


def _work_out(lane: Lane, question: QueuedCall) -> bytes:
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
