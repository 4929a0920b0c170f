"""Members' running totals, written in the transaction that ends a game, under the group's lock."""

from collections.abc import Iterable, Sequence
from typing import Any

from webapp.storage.database.base import HasRules
from webapp.storage.database.statements import adding_up, run
from webapp.storage.groups.models import MemberTotals


def board_key(board: HasRules) -> str:
    """Rounds are averaged together if they are of one level, or of one custom board."""
    return board.level_key or f"{board.digits} {board.pegs} {board.turns} {board.repeats:d}"


def count_games(board: HasRules, games: Iterable[Sequence[Any]]) -> None:
    """Add games that have just ended: each a breaker's id, a score, the guesses and how many fitted."""
    key, turns = board_key(board), board.turns
    totals = [
        {"breaker_id": breaker_id, "board_key": key, "games": 1, "wins": int(score <= turns)}
        | {"total": score, "squares": score**2, "fitting": fitting, "later_guesses": guesses.count(" ")}
        for breaker_id, score, guesses, fitting in games
    ]
    if totals:
        run(adding_up(MemberTotals), totals)
