"""A player's games as CSV that a spreadsheet reads as text."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from webapp.storage.models import GameRecord

_HEADER = "player,started,finished,kind,day,level,board,repeats,turns,result,score,code,guesses"


def games_csv(records: Iterable[GameRecord]) -> str:
    sheet = io.StringIO()
    sheet.write("\ufeff")  # Without this mark, Excel does not read the file as UTF-8.
    # Quoted throughout, so that a semicolon in a name starts no cell where that is the separator.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADER.split(","))
    writer.writerows(map(_row, records))
    return sheet.getvalue()


def _row(record: GameRecord) -> list[object]:
    position = record.game.position
    result = "won" if position.won else "resigned" if record.resigned else "lost" if position.over else "open"
    return [
        _as_text(record.player.name or ""),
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
        _bracketed(position.uncovered) if position.uncovered else "",
        " ".join(_bracketed(guess) for guess, _ in position.history),
    ]


def _bracketed(code: str) -> str:
    """`[0123]` is neither a number nor a date to any spreadsheet, so it keeps its zero."""
    return f"[{code}]"


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula or a number."""
    first = unicodedata.normalize("NFKC", name)[:1]
    return f"'{name}" if first and (first in "=+-@" or first.isdecimal()) else name
