"""Why a solo game is played, and so what it offers. Each mode is a subclass, beside its routes."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

from flask import url_for

from webapp.rules import Level, Position, Rules
from webapp.storage.games.games import Setup
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import Player

_BY_KIND: dict[str, type["Mode"]] = {}


class Mode(ABC):
    """One board to play on. Templates get it, so it holds no secret: `setup` fetches that."""

    folder: ClassVar[str]  # Of its templates.
    is_rated: ClassVar[bool] = False
    has_hints: ClassVar[bool] = False
    one_attempt: ClassVar[bool] = False  # Or else a new game can take a finished one's place.
    can_resign: ClassVar[bool] = True
    can_share: ClassVar[bool] = True
    description: str | None = None  # For a link's preview.

    def __init_subclass__(cls, kinds: tuple[Kind, ...] = ()) -> None:
        """`kinds` are those under which its games are stored."""
        _BY_KIND.update(dict.fromkeys(kinds, cls))

    def __init__(self, level: Level | None, rules: Rules, slot: str, url: str, title: str) -> None:
        self.level, self.rules, self.slot, self.url, self.title = level, rules, slot, url, title

    @staticmethod
    def of(record: GameRecord) -> "Mode":
        return _BY_KIND[record.kind].for_game(record)

    @classmethod
    @abstractmethod
    def for_game(cls, record: GameRecord) -> Self:
        """The board on which a stored game was played."""

    @abstractmethod
    def setup(self) -> Setup:
        """What a new game on this board starts from."""

    @property
    def label(self) -> str:
        """The title, short enough for a phone's masthead."""
        return self.title

    def breaker(self, player: Player | None) -> Player | None:
        """Whose game lies on this board."""
        return player

    def lock_breaker(self, player: Player) -> Player:
        """Inside a move's transaction: whose game it goes to."""
        return player

    def promises(self) -> dict[str, str]:
        """Hidden fields that say what a blank board was drawn as, to be checked at the first guess."""
        return {}

    def surroundings(self, player: Player | None, position: Position) -> dict[str, Any]:
        """What its own templates need. Between the first guess and the last, only the board is redrawn."""
        return {}

    @staticmethod
    def sharing(record: GameRecord) -> tuple[str, str]:
        """A finished game's title and path for a friend. A code that they can play is not given away."""
        mode = Mode.of(record)
        if record.challenge and not record.day:
            return mode.title, url_for("challenges.board", key=record.challenge.key)
        return mode.title, mode.url if mode.one_attempt else url_for("games.show", key=record.key)

    def part(self, name: str) -> list[str]:
        """For `include`: its own template of that name, or else the common one."""
        return [f"{folder}/_{name}.html" for folder in (self.folder, "solo/common")]
