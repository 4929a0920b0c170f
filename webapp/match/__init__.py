"""Two players at one screen: whose turn it is, and who has scored what.

A match has rounds, and a round has a sheet for each code. All are immutable: a move returns a new one.
"""

from webapp.match.course import Match
from webapp.match.rounds import Round, Stage, Turn
from webapp.match.sheets import Mistake, Sheet, find_mistakes
from webapp.match.terms import ROUNDS, SEATS, WRONG_REPLY_POINTS, Format, Seat, Terms, other

__all__ = [
    "ROUNDS",
    "SEATS",
    "WRONG_REPLY_POINTS",
    "Format",
    "Match",
    "Mistake",
    "Round",
    "Seat",
    "Sheet",
    "Stage",
    "Terms",
    "Turn",
    "find_mistakes",
    "other",
]
