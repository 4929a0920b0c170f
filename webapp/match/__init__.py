"""Two players' turns and scores, by seat.

A match has rounds, and a round has a game for each code. All are immutable: a move returns a new one.
"""

from webapp.match.course import Match, Move
from webapp.match.rounds import Round, Stage, Turn
from webapp.match.terms import ROUNDS, SEATS, WRONG_REPLY_POINTS, Format, Seat, Terms, other

__all__ = [
    "ROUNDS",
    "SEATS",
    "WRONG_REPLY_POINTS",
    "Format",
    "Match",
    "Move",
    "Round",
    "Seat",
    "Stage",
    "Terms",
    "Turn",
    "other",
]
