"""What Share sends a friend about a finished game."""

from dataclasses import dataclass
from typing import Self

from flask import url_for

from webapp.storage.games.models import GameRecord
from webapp.storage.solo import challenges
from webapp.web import links
from webapp.web.modes import Mode
from webapp.wording import sharing


@dataclass(frozen=True)
class Sharing:
    text: str
    link: links.Link
    makes_challenge: bool  # Sharing a game of one's own does.

    @classmethod
    def of(cls, record: GameRecord, mode: Mode) -> Self:
        """`mode` is the one that the game was stored under."""
        if mode.one_attempt:
            is_closed = record.challenge and record.challenge.deleted_at
            path = url_for("games.show", key=record.key) if is_closed else mode.url
        else:
            path = url_for("challenges.board", key=challenges.key_for(record))
        link = links.for_others(path)
        return cls(sharing.text(mode.title, record.game.position, link.url), link, not mode.one_attempt)
