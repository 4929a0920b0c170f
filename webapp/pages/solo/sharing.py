"""What Share sends a friend about a finished game."""

from dataclasses import dataclass
from typing import Self

from flask import url_for

from webapp.storage.games.models import GameRecord, Kind
from webapp.web import links
from webapp.web.modes import Mode
from webapp.wording import sharing


@dataclass(frozen=True)
class Sharing:
    text: str
    link: links.Link
    # Sharing a game of one's own makes it a challenge, to which the game's link then leads.
    makes_challenge: bool

    @classmethod
    def of(cls, record: GameRecord, mode: Mode) -> Self:
        """`mode` is the one that the game was stored under."""
        is_closed = record.kind == Kind.CHALLENGE and record.challenge and record.challenge.deleted_at
        path = mode.url if mode.one_attempt and not is_closed else url_for("games.show", key=record.key)
        link = links.for_others(path)
        return cls(sharing.text(mode.title, record.game.position, link.url), link, not mode.one_attempt)
