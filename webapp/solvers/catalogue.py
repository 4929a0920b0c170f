"""The strategies on offer, described without importing any of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from webapp.language import Message
from webapp.rules import BULLS_AND_COWS, Rules
from webapp.solvers.base import BoardTooLargeError, SolverError

DEFAULT_STRATEGY = "best"
MOST_CODES_LISTED = 2**16

# By pegs, the most digits that perfect play takes on.
PERFECT_WITH_REPEATS = {2: 12, 3: 12, 4: 7, 5: 5, 6: 3, 7: 2, 8: 2, 9: 2}
PERFECT_WITHOUT_REPEATS = {2: 12, 3: 12, 4: 10, 5: 6, 6: 6}


@dataclass(frozen=True)
class Strategy:
    """A way to play, and where its solver lives."""

    name: str
    title: Message
    description: Message
    solver: str  # As "module.name", inside this package: its class, or a function that makes one.
    supports: Callable[[Rules], bool] = lambda rules: True
    options: tuple[str, ...] = ()

    def check_board(self, rules: Rules) -> None:
        """Refuse a board that this strategy cannot handle."""
        if not self.supports(rules):
            raise BoardTooLargeError(
                f"The {rules.board} board, with {rules.code_count:,} codes, is too large for {self.name}:"
                f" use {DEFAULT_STRATEGY}."
            )


def can_list(rules: Rules) -> bool:
    """Whether every code can be tried against every other in a few seconds."""
    return rules.code_count <= MOST_CODES_LISTED


def can_play_perfectly(rules: Rules) -> bool:
    """Whether the exact search takes no more than a second or two on this board, or has a book."""
    most_digits = PERFECT_WITH_REPEATS if rules.repeats else PERFECT_WITHOUT_REPEATS
    return rules.digits <= most_digits.get(rules.pegs, 0)


def is_instant(rules: Rules) -> bool:
    """Whether the exact search settles any position on this board in a few tenths of a second at most."""
    if replace(rules, turns=BULLS_AND_COWS.rules.turns) == BULLS_AND_COWS.rules:
        return True  # Its large positions are in a book.
    # Where every guess finds all six digits, replies say little and the search goes deep.
    is_shuffle_of_six = not rules.repeats and rules.pegs == 6
    return can_play_perfectly(rules) and rules.code_count <= 6**4 and not is_shuffle_of_six


STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        Strategy(
            "best",
            # Translators: the name of a strategy, as are the other short messages of this file.
            Message("Best"),
            Message("Plays perfectly where it can, and elsewhere looks for the guess that tells it most."),
            "best.best_solver",
            options=("tables",),
        ),
        Strategy(
            "optimal",
            Message("Perfect play"),
            Message("Searches every line of play for the fewest guesses on average."),
            "optimal.OptimalSolver",
            supports=can_play_perfectly,
            options=("tables",),
        ),
        Strategy(
            "knuth",
            Message("Knuth"),
            Message("Plays the guess whose worst reply leaves the fewest codes."),
            "greedy.KnuthSolver",
            supports=can_list,
            options=("tables",),
        ),
        Strategy(
            "most-parts",
            Message("Most parts"),
            Message("Plays the guess that can draw the most different replies."),
            "greedy.MostPartsSolver",
            supports=can_list,
        ),
        Strategy(
            "entropy",
            Message("Entropy"),
            Message("Plays the guess whose reply tells it the most, on average."),
            "greedy.EntropySolver",
            supports=can_list,
        ),
        Strategy(
            "rosu",
            Message("Rosu"),
            Message("Plays a random code that fits every reply so far."),
            "rosu.RosuSolver",
        ),
        Strategy(
            "genetic",
            Message("Genetic"),
            Message("Breeds a population of guesses until one fits every reply, after Kalisker and Camens."),
            "genetic.GeneticSolver",
            options=("population", "effort"),
        ),
    )
}


def find_strategy(name: str) -> Strategy:
    """The strategy called `name`, or a SolverError that lists them."""
    if name not in STRATEGIES:
        raise SolverError(f"There is no strategy {name!r}: choose from {', '.join(STRATEGIES)}.")
    return STRATEGIES[name]
