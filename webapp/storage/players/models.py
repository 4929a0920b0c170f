"""The tables of players, their browsers and their totals."""

from datetime import UTC, date, datetime
from enum import IntEnum

from sqlalchemy import BigInteger, ForeignKey, ForeignKeyConstraint, Index, column, select, table
from sqlalchemy.orm import Mapped, column_property, mapped_column

from webapp.storage.database.base import Base

# Luck is stored in millionths of a guess, so that its sums are exact in any order.
LUCK_UNIT = 1_000_000
NEWCOMERS_GAMES = 3
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)

_games = table("games", column("player_id"))


class Player(Base):
    """Somebody who has played. Until they take a name, they are a guest of one browser."""

    __tablename__ = "players"
    # A deleted player's address must never lead to someone else.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str | None]
    name_key: Mapped[str | None] = mapped_column(unique=True)
    nickname: Mapped[str | None]  # What the menu calls a guest who has made way for another.
    recovery_hash: Mapped[str | None] = mapped_column(unique=True)
    last_slot: Mapped[str | None]
    created_at: Mapped[datetime]
    # True for their first few games. Loaded with the row, since every board needs it.
    is_newcomer: Mapped[bool] = column_property(
        ~select(_games).where(_games.c.player_id == id).offset(NEWCOMERS_GAMES).limit(1).exists(),
        expire_on_flush=False,
    )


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
    notice: Mapped[str | None]  # The name of a Notice.
    created_at: Mapped[datetime] = mapped_column(index=True)


class SignIn(Base):
    """A player whom a browser may switch to."""

    __tablename__ = "sign_ins"

    browser_id: Mapped[int] = mapped_column(ForeignKey("browsers.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class Tier(IntEnum):
    """The parts of a leaderboard, in the order shown."""

    RANKED = 1
    TOO_FEW_GAMES = 2
    NAMELESS = 3


class Totals:
    """What a leaderboard shows of a player's rated games on one level."""

    games: Mapped[int]
    wins: Mapped[int]
    total: Mapped[int]
    squares: Mapped[int]
    analysed: Mapped[int]
    # Derived from the sums, and stored so that an index can sort by them.
    tier: Mapped[int]
    average: Mapped[float]
    without_luck: Mapped[float]


class Standing(Totals, Base):
    """A player's running totals over all time."""

    __tablename__ = "standings"
    __table_args__ = (
        Index("ix_standings_by_average", "level_key", "tier", "average", "player_id"),
        Index("ix_standings_by_skill", "level_key", "tier", "without_luck", "player_id"),
        Index(None, "level_key", "recent_from"),
    )

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    level_key: Mapped[str] = mapped_column(primary_key=True)
    luck: Mapped[int] = mapped_column(BigInteger)
    # Oldest first, as the hex of a byte each, so that no page has to read a long history game by game.
    scores: Mapped[str] = mapped_column(server_default="")
    # When the oldest game in the RecentStanding ended. Any update resets it, which forces a recount.
    recent_from: Mapped[datetime | None] = mapped_column(default=_LONG_AGO, onupdate=_LONG_AGO)
    # The best rank that an ending has told of. Others' games move ranks, so it cannot be worked out later.
    best_rank: Mapped[int | None]
    games_at_best_rank: Mapped[int | None]


class RecentStanding(Totals, Base):
    """A player's totals over the last 30 days, as `recent.py` last counted them."""

    __tablename__ = "recent_standings"
    __table_args__ = (
        ForeignKeyConstraint(
            ["player_id", "level_key"], ["standings.player_id", "standings.level_key"], ondelete="CASCADE"
        ),
        Index("ix_recent_standings_by_average", "level_key", "tier", "average", "player_id"),
        Index("ix_recent_standings_by_skill", "level_key", "tier", "without_luck", "player_id"),
    )

    player_id: Mapped[int] = mapped_column(primary_key=True)
    level_key: Mapped[str] = mapped_column(primary_key=True)
