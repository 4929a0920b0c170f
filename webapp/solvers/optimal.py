"""Perfect play: the fewest guesses on average, from any position on a small board."""

import functools
import threading
from dataclasses import replace

from webapp.rules import Code, History, Rules
from webapp.solvers.base import read_history
from webapp.solvers.books import book_for
from webapp.solvers.branch_and_bound import UNLIMITED, empty_memo, prepare_board, solve
from webapp.solvers.catalogue import STRATEGIES
from webapp.solvers.listing import CodeSet, ListingSolver, list_board
from webapp.solvers.pausing import checkpoint


class _Search:
    """A board made ready for the search, and what has been proved on it so far."""

    def __init__(self, rules: Rules, tables: bool = True) -> None:
        self._book = book_for(rules) if tables else None
        self._board = prepare_board(list_board(rules))
        self._memo = empty_memo(2**18 if rules.code_count < 3000 else 2**20)
        self._lock = threading.Lock()  # The kernel writes to the memo without the GIL.

    def solve(self, codes: CodeSet) -> tuple[int, int]:
        checkpoint()
        if self._book and (known := self._book.look_up(codes)):
            return known
        with self._lock:
            return solve(self._board, self._memo, codes, UNLIMITED)


shared_search = functools.lru_cache(maxsize=4)(_Search)


class OptimalSolver(ListingSolver):
    """Solvers of one board share its book and what they prove. With `tables=False`, one has neither."""

    def __init__(self, rules: Rules, seed: int | None = None, tables: bool = True) -> None:
        STRATEGIES["optimal"].check_board(rules)
        super().__init__(rules, seed)
        board = replace(rules, turns=Rules.turns)  # The turn limit makes no difference.
        self._search = shared_search(board) if tables else _Search(board, tables=False)

    def _pick(self, codes: CodeSet) -> int:
        return self._search.solve(codes)[1]

    def total(self, history: History) -> int:
        """The guesses still needed under perfect play, added up over the codes that fit."""
        return self._search.solve(self._fitting(history))[0]

    def total_with(self, history: History, guess: Code) -> int:
        """The same, if `guess` is played next and perfect play follows it."""
        codes = self._fitting(history)
        parts = self.listing.parts(codes, self.listing.places[self.rules.read_code(guess)])
        return len(codes) + sum(self._search.solve(part)[0] for part in parts)

    def _fitting(self, history: History) -> CodeSet:
        return self.listing.fitting(read_history(self.rules, history))
