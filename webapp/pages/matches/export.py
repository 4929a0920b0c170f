"""A player's matches as rows of their download: one for each code that they had to solve."""

from collections.abc import Iterator, Sequence
from itertools import chain

from webapp.language import _
from webapp.match import MatchRound, Seat, other
from webapp.storage.matches import match_lists
from webapp.storage.players.models import Player
from webapp.web.spreadsheets import Codes, Name, Rows

_COLUMNS = ("match", "round", "opponent", "match_result")


def added_to(header: Sequence[str], games: Rows, player: Player | None) -> tuple[list[str], Rows]:
    """The columns and rows of solo games keep their places, and those of matches follow."""
    wider = [*header, *_COLUMNS]
    padded = ([*row, *[""] * len(_COLUMNS)] for row in games)
    played = ([cells.get(column, "") for column in wider] for cells in _cells(player)) if player else ()
    return wider, chain(padded, played)


def _cells(player: Player) -> Iterator[dict[str, object]]:
    for record in match_lists.history_of(player):
        seat = next(each for each in record.seats if each.player_id == player.id)
        opponent, rival = record.seats[other(seat.seat)], record.rival
        shared = {
            "player": Name(player.name or ""),
            "started": record.started_at,
            "finished": record.finished_at or "",
            "kind": "match",
            "level": record.level.name if record.level else _("Custom"),
            "board": record.rules.board,
            "repeats": "yes" if record.repeats else "no",
            "turns": record.turns,
            "match": f"/hotseat/{record.key}",
            "opponent": _("{name} (computer)", name=rival.name_on(record.rules))
            if rival
            else Name(opponent.name or _("Deleted player")),
            "match_result": seat.result or "open",
        }
        games = [_game(each, seat.seat) for each in record.match.rounds if seat.seat in each.games]
        yield from (shared | game for game in games or [{}])


def _game(played: MatchRound, breaker: Seat) -> dict[str, object]:
    position, is_played_out = played.position(breaker), played.stands and played.games[breaker].covered.over
    return {
        "round": played.number,
        "result": "won" if position.won else "lost" if played.over else "open",
        "score": position.score if is_played_out else "",
        "code": Codes(position.uncovered or ""),
        "guesses": Codes(" ".join(row.guess for row in position.history)),
    }
