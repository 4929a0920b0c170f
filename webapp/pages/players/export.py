"""A player's download: a row for each solo game, and then for each code that they had to solve in a match."""

from collections.abc import Iterator
from itertools import chain

from webapp.language import _
from webapp.match import MatchRound, Seat, other
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord
from webapp.storage.matches import match_lists
from webapp.storage.matches.models import MatchRecord
from webapp.storage.players.models import Player
from webapp.web.spreadsheets import CodeCell, NameCell, SheetRows

COLUMNS = ["player", "started", "finished", "kind", "day", "level", "board", "repeats", "turns"]
COLUMNS += ["result", "score", "code", "guesses", "match", "round", "opponent", "match_result"]

Cells = dict[str, object]


def rows(player: Player) -> SheetRows:
    name = NameCell(player.name or "")
    for cells in chain(map(_solo_game, games.all_by(player)), _match_games(player)):
        yield [name, *(cells.get(column, "") for column in COLUMNS[1:])]


def _board_and_times(record: GameRecord | MatchRecord) -> Cells:
    return {
        "started": record.started_at,
        "finished": record.finished_at or "",
        "level": record.level.name if record.level else _("Custom"),
        "board": record.rules.board,
        "repeats": "yes" if record.repeats else "no",
        "turns": record.turns,
    }


def _solo_game(record: GameRecord) -> Cells:
    cells = _board_and_times(record) | {"kind": record.kind, "day": record.day or ""}
    cells |= {"guesses": CodeCell(record.guesses), "result": "open"}
    if record.score is None:
        return cells
    result = "won" if record.guesses.endswith(record.secret) else "resigned" if record.resigned else "lost"
    return cells | {"result": result, "score": record.score, "code": CodeCell(record.secret)}


def _match_games(player: Player) -> Iterator[Cells]:
    for record in match_lists.history_of(player):
        seat = next(each for each in record.seats if each.player_id == player.id)
        opponent: str = NameCell(record.seats[other(seat.seat)].name or _("Deleted player"))
        if record.rival:
            opponent = _("{name} (computer)", name=record.rival.name_on(record.rules))
        shared = _board_and_times(record) | {"kind": "match", "match": f"/hotseat/{record.key}"}
        shared |= {"opponent": opponent, "match_result": seat.result or "open"}
        played = [_match_game(each, seat.seat) for each in record.match.rounds if seat.seat in each.games]
        yield from (shared | game for game in played or [{}])


def _match_game(played: MatchRound, breaker: Seat) -> Cells:
    position, is_played_out = played.position(breaker), played.stands and played.games[breaker].covered.over
    return {
        "round": played.number,
        "result": "won" if position.won else "lost" if played.over else "open",
        "score": position.score if is_played_out else "",
        "code": CodeCell(position.uncovered or ""),
        "guesses": CodeCell(" ".join(row.guess for row in position.history)),
    }
