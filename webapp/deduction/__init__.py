"""Reasoning by cases: list the few ways that the code might be, and strike each out with one row.

case      one way that the code might be, as pegs with gaps
question  splits a case into a few smaller ones, which leave none of its codes out
strike    why one row rules a case out, by a count that can be made on the fingers
step      one question, its cases and their strikes

It is plain Python, so it works without Numba. docs/learning.md has the method.
"""

from webapp.deduction.cases import Case
from webapp.deduction.explaining import Explanation, can_explain, explain, lead_to_a_guess
from webapp.deduction.fitting import Fitting
from webapp.deduction.steps import Step

__all__ = ["Case", "Explanation", "Fitting", "Step", "can_explain", "explain", "lead_to_a_guess"]
