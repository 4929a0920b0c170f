"""Results for pages. A request waits a moment at most; after that, its page asks again.

Every call is a pure function of its arguments. So a result can be kept for the next request, and another
server process, or this one after a restart, simply works it out afresh. Asking again also shows that the
page is still open: a question that is not repeated is dropped.
"""

import math
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from webapp.jobs.process import Answer, Worker, WorkerDiedError, worker
from webapp.jobs.turns import Allowance, Lane, TooLongError, UnwantedError
from webapp.rules import RuleError
from webapp.solvers.base import NoNumbaError, SolverError

MOST_UNANSWERED = {Lane.QUICK: 64, Lane.SLOW: 16, Lane.PLAIN: 64}
MOST_UNANSWERED_AN_ASKER = 4  # In one lane.
MOST_WAITING_REQUESTS = 2  # The server's other threads stay free for guesses.
ANSWERS_KEPT = 1000
SECONDS_TO_ASK_AGAIN = 5.0  # A waiting page asks every two seconds at least, and its link may be slow.
MOST_SECONDS = 30.0  # Of processor time, for one question.

Result = TypeVar("Result")


class Delay(StrEnum):
    WARMING_UP = "warming-up"
    WORKING = "working"
    BUSY = "busy"
    TOO_LONG = "too-long"
    UNAVAILABLE = "unavailable"

    @property
    def will_pass(self) -> bool:
        """Whether it is any use to ask again."""
        return self not in (Delay.TOO_LONG, Delay.UNAVAILABLE)


_DELAY_AFTER: dict[type[BaseException], Delay] = {
    WorkerDiedError: Delay.WARMING_UP,
    UnwantedError: Delay.WORKING,
    TooLongError: Delay.TOO_LONG,
    NoNumbaError: Delay.UNAVAILABLE,
}


class NotReadyError(Exception):
    """There is no answer, and `delay` says why."""

    def __init__(self, delay: Delay) -> None:
        super().__init__(delay)
        self.delay = delay


class Call(NamedTuple):
    lane: Lane
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]


class Answers:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._kept: OrderedDict[Call, Answer[Any]] = OrderedDict()
        # Keyed by asker too: the same question from another browser may be far back in that one's queue.
        self._asked: dict[tuple[str, Call], Answer[Any]] = {}
        self._lock = threading.Lock()
        self._waiting_askers: set[str] = set()

    def get(
        self, asker: str, lane: Lane, patience: float, function: Callable[..., Result], *arguments: Hashable
    ) -> Result:
        """The function's result or its refusal, if that comes within `patience` seconds."""
        call, patience = Call(lane, function, arguments), max(0, patience)
        answer: Answer[Result] = self._find_or_ask(asker, call, patience + SECONDS_TO_ASK_AGAIN)
        if not answer.done():
            self._wait_if_a_thread_is_spare(asker, answer, patience)
        if not answer.done():
            raise NotReadyError(Delay.WORKING if lane is Lane.PLAIN else self.usual_delay())
        if (error := answer.exception()) is None:
            return answer.result()
        if not isinstance(error, RuleError | SolverError | TooLongError):
            with self._lock:
                self._collect()
                self._kept.pop(call, None)  # A crash is not cached, since the next try may work.
        if type(error) in _DELAY_AFTER:
            raise NotReadyError(_DELAY_AFTER[type(error)])
        raise type(error)(*error.args)  # A fresh one, since a kept error would keep each request's frames.

    def usual_delay(self) -> Delay:
        """Why work that has been asked for is not done yet."""
        if self._worker.lacks_numba:
            return Delay.UNAVAILABLE
        return Delay.WORKING if self._worker.is_warm else Delay.WARMING_UP

    def _wait_if_a_thread_is_spare(self, asker: str, answer: Answer[Any], patience: float) -> None:
        with self._lock:
            if asker in self._waiting_askers or len(self._waiting_askers) >= MOST_WAITING_REQUESTS:
                return
            self._waiting_askers.add(asker)
        wait([answer], patience)
        self._waiting_askers.remove(asker)

    def _find_or_ask(self, asker: str, call: Call, wanted_for: float) -> Answer[Any]:
        with self._lock:
            self._collect()
            if call in self._kept:
                self._kept.move_to_end(call)
                return self._kept[call]
            if answer := self._asked.get((asker, call)):
                answer.want_for(wanted_for)
                return answer
            askers = [other for other, asked in self._asked if asked.lane == call.lane]
            if len(askers) >= MOST_UNANSWERED[call.lane] or askers.count(asker) >= MOST_UNANSWERED_AN_ASKER:
                raise NotReadyError(Delay.BUSY)
            # While kernels are still compiling, that time would count against the question.
            allowance = Allowance(asker, wanted_for, MOST_SECONDS if self._worker.is_warm else math.inf)
            answer = self._worker.submit(call.lane, call.function, *call.arguments, allowance=allowance)
            self._asked[asker, call] = answer
            return answer

    def _collect(self) -> None:
        """Keep the answers that have come, for whoever asks next."""
        for asker, call in [key for key, answer in self._asked.items() if answer.done()]:
            answer = self._asked.pop((asker, call))
            if not isinstance(answer.exception(), UnwantedError | WorkerDiedError):
                self._kept[call] = answer
        while len(self._kept) > ANSWERS_KEPT:
            self._kept.popitem(last=False)


answers = Answers(worker)
