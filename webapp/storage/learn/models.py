"""The tables of what a player has learnt."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.storage.database.base import Base
from webapp.storage.games.models import GameRecord


class StageRecord(Base):
    """A player's best stars in one stage of the path, and their latest attempt at it."""

    __tablename__ = "path_stages"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    stage: Mapped[str] = mapped_column(primary_key=True)
    stars: Mapped[int]
    task: Mapped[int]
    deal_key: Mapped[str]
    secret: Mapped[str]  # Empty where a star was given for the lesson of an earlier release.
    guesses: Mapped[str]
    offered: Mapped[str]
    answers: Mapped[str]  # One a line.
    slips: Mapped[int]
    has_help: Mapped[bool]


class SolvedPuzzle(Base):
    __tablename__ = "solved_puzzles"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    difficulty: Mapped[str]


class StudiedGame(Base):
    """What the review of a finished game found."""

    __tablename__ = "studied_games"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    without_luck: Mapped[float | None]  # None where perfect play is not known.
    habit: Mapped[str | None]  # The one to work on, and what it cost.
    shortfall: Mapped[float]


class Retry(Base):
    """A guess of a finished game to try again: the game's worst, or another that was tried and missed."""

    __tablename__ = "retries"
    __table_args__ = (Index(None, "player_id", "due_at"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    turn: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    shortfall: Mapped[float]
    due_at: Mapped[datetime | None]  # None once it is mended.

    record: Mapped[GameRecord] = relationship()
