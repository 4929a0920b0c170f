"""A player's games as the rows of a spreadsheet."""

from webapp.storage.games.models import GameRecord
from webapp.web.spreadsheets import as_text, bracketed

_COLUMNS = "player,started,finished,kind,day,level,board,repeats,turns,result,score,code,guesses"
HEADER = _COLUMNS.split(",")


def row(name: str | None, record: GameRecord) -> list[object]:
    is_over, guesses = record.score is not None, record.guesses.split()
    result = "won" if guesses[-1] == record.secret else "resigned" if record.resigned else "lost"
    return [
        as_text(name or ""),
        record.started_at.isoformat(timespec="seconds"),
        record.finished_at.isoformat(timespec="seconds") if record.finished_at else "",
        record.kind,
        record.day or "",
        record.level.name if record.level else "Custom",
        record.rules.board,
        "yes" if record.repeats else "no",
        record.turns,
        result if is_over else "open",
        record.score or "",
        bracketed(record.secret) if is_over else "",
        " ".join(map(bracketed, guesses)),
    ]
