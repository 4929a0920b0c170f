"""What boards and games are called."""

from webapp.storage.models import GameRecord
from webapp.web.modes import Mode
from webapp.wording.games import board_name

__all__ = ["board_name", "board_url", "game_title"]


def game_title(record: GameRecord) -> str:
    return Mode.of(record).title


def board_url(record: GameRecord) -> str:
    return Mode.of(record).url
