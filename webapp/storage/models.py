"""The tables of players and solo games. A change here needs a migration."""

import secrets
from datetime import UTC, date, datetime
from enum import IntEnum, StrEnum
from typing import Any, ClassVar

from sqlalchemy import BigInteger, DateTime, Dialect, Double, ForeignKey, Index, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from webapp.rules import LEVELS, Game, Level, Rules

KEY_PATTERN = "[A-Za-z0-9_-]{22}"
# Luck is stored in millionths of a guess, so that its sums are exact in any order.
LUCK_UNIT = 1_000_000


def new_key() -> str:
    """An id for a URL that nobody can guess."""
    return secrets.token_urlsafe(16)


class UtcDateTime(TypeDecorator[datetime]):
    """Aware UTC in Python and naive UTC in the database, since SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # SQLite can alter only those constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {datetime: UtcDateTime, str: Text, float: Double}


class Player(Base):
    """Somebody who has played. Until they take a name, they are a guest of one browser."""

    __tablename__ = "players"
    # A deleted player's address must never lead to someone else.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str | None]
    name_key: Mapped[str | None] = mapped_column(unique=True)
    recovery_hash: Mapped[str | None] = mapped_column(unique=True)
    last_slot: Mapped[str | None]
    created_at: Mapped[datetime]


class Browser(Base):
    """A browser, known by the hash of its cookie, and who is playing in it now."""

    __tablename__ = "browsers"

    id: Mapped[int] = mapped_column(primary_key=True)
    key_hash: Mapped[str] = mapped_column(unique=True)
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"), index=True)
    # Roughly when its cookie was last renewed.
    seen_on: Mapped[date | None] = mapped_column(index=True)


class Receipt(Base):
    """The answer that a form got, for when it is sent again."""

    __tablename__ = "receipts"

    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    address: Mapped[str]
    notice: Mapped[str | None]  # Names nobody, since it may outlast them.
    created_at: Mapped[datetime] = mapped_column(index=True)


class SignIn(Base):
    """A player whom a browser may switch to."""

    __tablename__ = "sign_ins"

    browser_id: Mapped[int] = mapped_column(ForeignKey("browsers.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class Calendar(Base):
    """The one row from which every daily code follows."""

    __tablename__ = "calendar"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    seed: Mapped[str]
    first_date: Mapped[date]


class HasRules:
    """The rules are stored in full, so that a record never depends on how a level is defined."""

    level_key: Mapped[str | None]
    digits: Mapped[int]
    pegs: Mapped[int]
    repeats: Mapped[bool]
    turns: Mapped[int]

    @property
    def rules(self) -> Rules:
        return Rules(self.digits, self.pegs, self.repeats, self.turns)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.digits, self.pegs, self.repeats, self.turns = (
            rules.digits,
            rules.pegs,
            rules.repeats,
            rules.turns,
        )

    @property
    def level(self) -> Level | None:
        return LEVELS[self.level_key] if self.level_key else None


class Challenge(HasRules, Base):
    """A code that its maker hands out by link."""

    __tablename__ = "challenges"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    maker_id: Mapped[int | None] = mapped_column(ForeignKey("players.id", ondelete="SET NULL"), index=True)
    secret: Mapped[str]
    created_at: Mapped[datetime]
    # Its link lets nobody new in. The attempts stay, since they are their players' own games.
    deleted_at: Mapped[datetime | None]

    maker: Mapped[Player | None] = relationship()


class Kind(StrEnum):
    RATED = "rated"
    PRACTICE = "practice"
    DAILY = "daily"
    ARCHIVE = "archive"
    CHALLENGE = "challenge"
    ROUND = "round"  # Of a group.


class GameRecord(HasRules, Base):
    """A solo game: its rules, secret and moves. The replies are derived."""

    __tablename__ = "games"
    __table_args__ = (
        Index(None, "player_id", "slot", unique=True),
        # Covers the 30-day leaderboard.
        Index("ix_games_recent", "kind", "level_key", "finished_at", "player_id", "score", "luck"),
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
        return Game(self.rules, self.secret, tuple(self.guesses.split()), self.resigned)


class Tier(IntEnum):
    """The parts of a leaderboard, in the order shown."""

    RANKED = 1
    TOO_FEW_GAMES = 2
    NAMELESS = 3


class Standing(Base):
    """A player's running totals over the rated games of one level."""

    __tablename__ = "standings"
    __table_args__ = (
        Index("ix_standings_by_average", "level_key", "tier", "average", "player_id"),
        Index("ix_standings_by_skill", "level_key", "tier", "without_luck", "player_id"),
    )

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    level_key: Mapped[str] = mapped_column(primary_key=True)
    games: Mapped[int]
    wins: Mapped[int]
    total: Mapped[int]
    squares: Mapped[int]
    analysed: Mapped[int]
    luck: Mapped[int] = mapped_column(BigInteger)
    # Oldest first, as the hex of a byte each, so that no page has to read a long history game by game.
    scores: Mapped[str] = mapped_column(server_default="")
    # Derived from the sums, and stored so that an index can sort by them.
    tier: Mapped[int]
    average: Mapped[float]
    without_luck: Mapped[float]
