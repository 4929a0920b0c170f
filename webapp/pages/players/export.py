"""A player's games as the rows of a spreadsheet."""

from webapp.storage.models import GameRecord
from webapp.web.spreadsheets import as_text, bracketed

_COLUMNS = "player,started,finished,kind,day,level,board,repeats,turns,result,score,code,guesses"
HEADER = _COLUMNS.split(",")


def row(record: GameRecord) -> list[object]:
    position = record.game.position
    result = "won" if position.won else "resigned" if record.resigned else "lost" if position.over else "open"
    return [
        as_text(record.player.name or ""),
        record.started_at.isoformat(timespec="seconds"),
        record.finished_at.isoformat(timespec="seconds") if record.finished_at else "",
        record.kind,
        record.day or "",
        record.level.name if record.level else "Custom",
        record.rules.board,
        "yes" if record.repeats else "no",
        record.turns,
        result,
        record.score or "",
        bracketed(position.uncovered) if position.uncovered else "",
        " ".join(bracketed(guess) for guess, _ in position.history),
    ]
