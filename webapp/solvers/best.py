"""The default strategy: perfect play where that is instant, and elsewhere the most telling guess found."""

import numpy as np

from webapp.rules import Code, Feedback, Row, Rules
from webapp.solvers.base import NoCodeFitsError, Solver
from webapp.solvers.catalogue import is_instant
from webapp.solvers.climbing import Judge, climb
from webapp.solvers.counting import survey
from webapp.solvers.dice import dice_for
from webapp.solvers.optimal import OptimalSolver
from webapp.solvers.packed import batch_of, unpack

SAMPLE = 2000
STEPS = 2000


class BestSolver(Solver):
    def __init__(self, rules: Rules, seed: int | None = None, tables: bool = True) -> None:
        super().__init__(rules, seed)
        self._perfect = OptimalSolver(rules, seed, tables) if is_instant(rules) else None

    def _choose(self, history: tuple[Row, ...]) -> Code:
        if self._perfect:
            return self._perfect.next_guess(history)
        rules, dice = self.rules, dice_for(self.seed, history)
        total, sample = survey(rules, history, SAMPLE, dice)
        if not total:
            raise NoCodeFitsError
        sizes = np.arange(len(sample) + 1)
        judge = Judge(
            batch_of(sample, rules.pegs),
            rules.pegs,
            sizes * (1 + np.log1p(sizes)),
            np.empty(len(sample), np.uint8),
            np.empty(Feedback(rules.pegs, 0).score + 1, np.uint32),
        )
        return unpack(climb(judge, rules.digits, rules.repeats, STEPS, dice), rules.pegs)
