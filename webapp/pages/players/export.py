"""A player's games as the rows of a spreadsheet."""

from webapp.language import _
from webapp.storage.games.models import GameRecord
from webapp.web.spreadsheets import Codes, Name

_COLUMNS = "player,started,finished,kind,day,level,board,repeats,turns,result,score,code,guesses"
HEADER = _COLUMNS.split(",")


def row(name: str | None, record: GameRecord) -> list[object]:
    is_over, guesses = record.score is not None, record.guesses.split()
    result = "won" if guesses[-1] == record.secret else "resigned" if record.resigned else "lost"
    return [
        Name(name or ""),
        record.started_at,
        record.finished_at or "",
        record.kind,
        record.day or "",
        record.level.name if record.level else _("Custom"),
        record.rules.board,
        "yes" if record.repeats else "no",
        record.turns,
        result if is_over else "open",
        record.score or "",
        Codes(record.secret) if is_over else "",
        Codes(record.guesses),
    ]
