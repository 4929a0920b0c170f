"""The table of solo games."""

from datetime import datetime
from enum import StrEnum
from functools import lru_cache

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.rules import Code, Game, Rules
from webapp.storage.database.base import Base, HasRules
from webapp.storage.players.models import Player
from webapp.storage.solo.models import Challenge


class Kind(StrEnum):
    RATED = "rated"
    PRACTICE = "practice"
    DAILY = "daily"
    ARCHIVE = "archive"
    CHALLENGE = "challenge"
    ROUND = "round"  # Of a group.

    @property
    def has_one_attempt(self) -> bool:
        """If not, a new game can take a finished one's place."""
        return self not in {Kind.RATED, Kind.PRACTICE}

    @property
    def can_be_resigned(self) -> bool:
        """Resigning shows the code, which a pupil could then tell the rest of the class."""
        return self is not Kind.ROUND


class GameRecord(HasRules, Base):
    """A solo game: its rules, secret and moves. The replies are derived."""

    __tablename__ = "games"
    __table_args__ = (
        Index(None, "player_id", "slot", unique=True),
        Index(None, "player_id", "finished_at", "id"),
        Index(None, "player_id", "day", "kind", "score", "zone"),  # Covers the daily streak.
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    # The board on which the game lies, one game a player; None once a new game has taken its place.
    slot: Mapped[str | None]
    kind: Mapped[str]
    secret: Mapped[str]
    guesses: Mapped[str]
    resigned: Mapped[bool]
    score: Mapped[int | None]
    luck: Mapped[int | None]
    fitting: Mapped[int | None]  # In a group's round: how many guesses fitted the rows before them.
    day: Mapped[int | None] = mapped_column(index=True)
    zone: Mapped[str | None]  # Where a daily game was begun. None is UTC.
    # Set on attempts at a challenge, and on the game that it was made from.
    challenge_id: Mapped[int | None] = mapped_column(ForeignKey("challenges.id"), index=True)
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]

    player: Mapped[Player] = relationship()
    challenge: Mapped[Challenge | None] = relationship()

    @property
    def game(self) -> Game:
        return _game(self.rules, self.secret, self.guesses, self.resigned)


@lru_cache(maxsize=1024)  # A game works out its replies once, and one request asks for it many times.
def _game(rules: Rules, secret: Code, guesses: str, resigned: bool) -> Game:
    return Game(rules, secret, tuple(guesses.split()), resigned)
