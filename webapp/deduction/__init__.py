"""Reasoning that a person can follow: rows in, a short chain of steps out. docs/learning.md has the method.

It is plain Python and takes milliseconds, so a page may call it while it answers a request.
"""

from webapp.deduction.explaining import Explanation, TooLargeError, can_explain, explain, what_is_new
from webapp.deduction.fitting import Fitting

__all__ = ["Explanation", "Fitting", "TooLargeError", "can_explain", "explain", "what_is_new"]
