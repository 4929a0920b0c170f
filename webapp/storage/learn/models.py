"""The tables of what a player has learnt."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.storage.database.base import Base
from webapp.storage.games.models import GameRecord


class FinishedLesson(Base):
    __tablename__ = "finished_lessons"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


class SolvedPuzzle(Base):
    __tablename__ = "solved_puzzles"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    difficulty: Mapped[str]


class StudiedGame(Base):
    """What the review of a finished game found, and when its worst guess is to be tried again."""

    __tablename__ = "studied_games"
    __table_args__ = (Index(None, "player_id", "due_at"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    without_luck: Mapped[float | None]  # None where perfect play is not known.
    # The guess that fell shortest, unless all were sound.
    turn: Mapped[int | None]
    habit: Mapped[str | None]
    shortfall: Mapped[float]
    due_at: Mapped[datetime | None]  # None when there is nothing left to try again.

    record: Mapped[GameRecord] = relationship()
