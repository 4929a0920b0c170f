"""The worker process: pickled calls come in on stdin, and their outcomes go out on stdout.

When the server ends, however abruptly, stdin closes and this process ends too.
"""

import contextlib
import functools
import importlib
import os
import pickle
import sys
import threading
import traceback
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

from webapp.rules import RuleError
from webapp.solvers.base import SolverError
from webapp.solvers.catalogue import STRATEGIES

NICENESS = 10  # About a tenth of a core that the server wants too: little, but a backlog still drains.

_importing = threading.Lock()
_replying = threading.Lock()


def main() -> None:
    if sys.platform != "win32":  # There, the server sets the priority.
        os.nice(NICENESS)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not land among the replies.
    # A thread for each lane. Kernels release the GIL, so a long search holds up only its own lane.
    lanes: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, lane, call = pickle.load(sys.stdin.buffer)
            lanes[lane].submit(_run, number, call, replies)
    os._exit(0)  # Without waiting for a search whose result nobody can read.


def _run(number: int, call: bytes, replies: BinaryIO) -> None:
    try:
        with _importing:
            _import_solvers()
        function: Callable[[], Any] = pickle.loads(call)
        reply = pickle.dumps((number, function(), None))
    except (RuleError, SolverError) as refusal:
        reply = pickle.dumps((number, None, refusal))
    except Exception:
        reply = pickle.dumps((number, None, RuntimeError(f"A solver failed.\n{traceback.format_exc()}")))
    with _replying:
        replies.write(reply)
        replies.flush()


@functools.cache
def _import_solvers() -> None:
    """Done by one thread: Numba's modules import each other in circles, which threads can trip over."""
    for strategy in STRATEGIES.values():
        importlib.import_module(f"webapp.solvers.{strategy.solver.partition('.')[0]}")


if __name__ == "__main__":
    main()
