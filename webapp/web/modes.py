"""Why a solo game is played, and so what it offers. Each mode is a subclass, beside its routes."""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any, ClassVar, Self

from flask import current_app
from jinja2 import Environment

from webapp.language import Message
from webapp.rules import Level, Rules
from webapp.storage.games.games import Setup
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import Player

_BY_KIND: dict[str, type["Mode"]] = {}


class Mode(ABC):
    """One board to play on. Templates get it, so any record that holds a secret is a private attribute."""

    kind: ClassVar[Kind]
    folder: ClassVar[str]  # Of its templates.
    is_rated: ClassVar[bool] = False
    has_hints: ClassVar[bool] = False
    can_share: ClassVar[bool] = True  # False for a group's round, which has an ending of its own.
    description: Message | None = None  # For a link's preview.

    def __init_subclass__(cls, kinds: tuple[Kind, ...] = ()) -> None:
        """`kinds` are those under which its games are stored."""
        _BY_KIND.update(dict.fromkeys(kinds, cls))
        if kinds:
            cls.kind = kinds[0]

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

    @property
    def one_attempt(self) -> bool:
        return self.kind.has_one_attempt

    def breaker(self, player: Player | None) -> Player | None:
        """The player to whom this board's game is stored: in a group, the member's `breaker`."""
        return player

    def first_guess_fields(self) -> dict[str, str]:
        """Hidden fields of a blank board, for its route to check."""
        return {}

    def surroundings(self, player: Player | None, record: GameRecord | None) -> dict[str, Any]:
        """Extra context for its templates. It is skipped in mid-game, when only the board is redrawn."""
        return {}

    def part(self, name: str) -> str | None:
        """For `include`: its own template of that name, or else the common one, if there is one."""
        return _find_part(current_app.jinja_env, self.folder, name)


@cache  # Jinja would look on the disk for a missing template each time.
def _find_part(templates: Environment, folder: str, name: str) -> str | None:
    wanted = (f"{each}/_{name}.html" for each in (folder, "solo/common"))
    return next((each for each in wanted if each in templates.list_templates()), None)
