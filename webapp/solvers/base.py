"""What every strategy has in common: its one method and its refusals."""

from abc import ABC, abstractmethod

from webapp.rules import Code, History, Rules


class SolverError(ValueError):
    """A solver cannot do what was asked. The message is a sentence for a person."""


class NoCodeFitsError(SolverError):
    """Proved: the replies contradict each other."""


class SearchLimitError(SolverError):
    """No fitting code was found within the limit, though one may exist."""


class BoardTooLargeError(SolverError):
    """The strategy cannot handle this board. The message names one that can."""


class Solver(ABC):
    """A strategy for one board. It sees the rules and the history, never the secret."""

    def __init__(self, rules: Rules, seed: int | None = None) -> None:
        self.rules = rules
        self.seed = seed

    @abstractmethod
    def next_guess(self, history: History) -> Code:
        """The guess to play after `history`, whoever made the guesses in it."""
