"""What every strategy has in common: its one method and its refusals."""

import importlib
from abc import ABC, abstractmethod

from webapp.language import _
from webapp.rules import Code, Feedback, History, Row, RuleError, Rules
from webapp.solvers.pausing import checkpoint


class SolverError(ValueError):
    """A solver cannot do what was asked. The message is a sentence for a person."""


class NoCodeFitsError(SolverError):
    """Proved: the replies contradict each other."""

    def __str__(self) -> str:
        return _("No code fits these replies.")


class BoardTooLargeError(SolverError):
    """The strategy cannot handle this board. The message names one that can."""


class NoNumbaError(SolverError):
    """No solver can run on this computer."""


def require_numba() -> None:
    """Numba lags behind new Pythons and has left some platforms, and the game runs without it."""
    try:
        importlib.import_module("numba")
    except (ImportError, OSError) as error:  # Its compiler is a shared library, which may fail to load.
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise NoNumbaError(
            f"The solvers need Numba and NumPy, which cannot be loaded here: {cause}."
        ) from None


def read_history(rules: Rules, history: History) -> tuple[Row, ...]:
    """The rows of an open game, checked and tidied, or an error that names the row at fault."""
    rows = []
    for number, entry in enumerate(history, start=1):
        try:
            row = _read_row(rules, entry)
        except RuleError as error:
            raise RuleError(f"Row {number}: {error}") from None
        if row.reply.black == rules.pegs:
            raise SolverError(f"Row {number} already broke the code, so there is nothing left to guess.")
        rows.append(row)
    return tuple(rows)


def _read_row(rules: Rules, entry: object) -> Row:
    match entry:
        case (str(guess), (int(black), int(white))):
            row = Row(rules.read_code(guess), Feedback(black, white))
            rules.check_reply(row.reply)
            return row
    raise RuleError('A row is a guess and its black and white pegs, such as ("1122", (1, 0)).')


class Solver(ABC):
    """A strategy for one board. It sees the rules and the history, never the secret."""

    def __init__(self, rules: Rules, seed: int | None = None) -> None:
        self.rules = rules
        self.seed = seed

    def next_guess(self, history: History) -> Code:
        """The guess to play after `history`, whoever made the guesses in it."""
        checkpoint()
        return self._choose(read_history(self.rules, history))

    @abstractmethod
    def _choose(self, history: tuple[Row, ...]) -> Code:
        """The strategy itself. Each row is valid and none has won, but they may contradict each other."""
