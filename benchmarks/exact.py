"""How fast the exact strategies play every code, beside the fastest C++ known.

Times are processor time on one core, the best of a few runs, with compilation aside. Each run makes a new
solver, which remembers nothing. Exits with 1 if a total is wrong or a time is past its limit.
"""

import sys
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from webapp.rules import Rules
from webapp.solvers.evaluation import Trial, evaluate
from webapp.solvers.published import published_figure


class Case(NamedTuple):
    trial: Trial
    runs: int
    target: float | None = None  # Seconds, as is the next.
    cpp: float | None = None  # mikemag/Mastermind and widmaN/mastermind-strategy, on an AMD EPYC core.


CASES = (
    Case(Trial("knuth", Rules(6, 4)), runs=20, target=0.020, cpp=0.0066),
    Case(Trial("most-parts", Rules(6, 4)), runs=20),
    Case(Trial("entropy", Rules(6, 4)), runs=20),
    Case(Trial("optimal", Rules(6, 4), tables=False), runs=5, target=1, cpp=0.16),
    Case(Trial("optimal", Rules(10, 4, repeats=False)), runs=1),
    Case(Trial("knuth", Rules(8, 5)), runs=2, target=15, cpp=5.8),
)


def main() -> int:
    table = Table("Strategy", "Board", "Total", "Seconds", "Target", "C++", "Verdict", box=None)
    missed = False
    for trial, runs, target, cpp in CASES:
        best = min((evaluate(trial) for _ in range(runs)), key=lambda evaluation: evaluation.seconds)
        is_met = best.total == published_figure(trial.strategy, trial.rules).total
        is_met &= target is None or best.seconds <= target
        missed |= not is_met
        figures = (best.total, f"{best.seconds:.4f}", target or "", cpp or "")
        table.add_row(trial.strategy, trial.rules.board, *map(str, figures), "met" if is_met else "MISSED")
    Console().print(table)
    return missed


if __name__ == "__main__":
    sys.exit(main())
