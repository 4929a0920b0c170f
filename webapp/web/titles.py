"""What boards and games are called."""

from flask import url_for

from webapp.rules import Level, Rules
from webapp.storage.models import GameRecord, Kind


def board_name(level: Level | None, rules: Rules, kind: str = Kind.RATED) -> str:
    name = level.name if level else f"Custom {rules.board}"
    is_plain = kind == Kind.RATED or (kind == Kind.PRACTICE and level is None)
    return name if is_plain else f"{name} {kind}"


def game_title(record: GameRecord) -> str:
    if record.day:
        return f"Daily #{record.day}" + (" from the archive" if record.kind == Kind.ARCHIVE else "")
    return board_name(record.level, record.rules, record.kind)


def board_url(record: GameRecord) -> str:
    """Where a game is played."""
    if record.day:
        return url_for("daily.board", number=record.day)
    if record.challenge:
        return url_for("challenges.board", key=record.challenge.key)
    return f"{url_for('play.board')}?{record.slot}"
