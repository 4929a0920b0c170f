"""Two players' turns and scores, by seat.

A match has rounds, and a round has a game for each code. All are immutable: a move returns a new one.
"""

from webapp.match.course import Match
from webapp.match.rounds import MatchRound, Turn, TurnTask
from webapp.match.terms import SEATS, Format, MatchTerms, Seat, other

__all__ = ["SEATS", "Format", "Match", "MatchRound", "MatchTerms", "Seat", "Turn", "TurnTask", "other"]
