"""Strategies that break a code. Numba is imported only when a solver is created."""

import importlib
from collections.abc import Callable

from webapp.rules import Rules
from webapp.solvers.base import Solver, SolverError, require_numba
from webapp.solvers.catalogue import STRATEGIES, find_strategy

__all__ = ["create_solver"]


def create_solver(
    strategy: str,
    rules: Rules,
    seed: int | None = None,
    *,
    population: int | None = None,
    effort: int | None = None,
    tables: bool = True,
) -> Solver:
    """A solver for one board. The same seed gives the same games.

    `population` and `effort` tune `genetic`. With `tables=False`, a strategy uses no stored move and
    nothing that another solver has proved.
    """
    chosen = find_strategy(strategy)
    chosen.check_board(rules)
    given = {"population": population, "effort": effort}
    options = {name: value for name, value in given.items() if value is not None}
    for name in options:
        if name not in chosen.options:
            takers = " and ".join(other.name for other in STRATEGIES.values() if name in other.options)
            raise SolverError(f"Only {takers} takes the option {name}; {strategy} does not.")
    if "tables" in chosen.options:
        options["tables"] = tables
    require_numba()
    module, _, maker = chosen.solver.partition(".")
    make: Callable[..., Solver] = getattr(importlib.import_module(f"{__name__}.{module}"), maker)
    return make(rules, seed, **options)
