"""The tables of what solvers have worked out."""

from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from webapp.storage.database.base import Base, HasRules
from webapp.storage.games.models import GameRecord

# Spelled out, because a database uses a partial index only for a query that repeats its condition.
AWAITS_ANALYSIS = text(
    "luck IS NULL AND score IS NOT NULL AND kind = 'rated'"
    " AND level_key IN ('easy', 'standard', 'bulls-and-cows')"
)

Index(
    "ix_games_awaiting_analysis",
    GameRecord.kind,
    GameRecord.level_key,
    GameRecord.id,
    sqlite_where=AWAITS_ANALYSIS,
    postgresql_where=AWAITS_ANALYSIS,
)


class HabitCost(Base):
    """The guesses that one habit has cost a player, over the analysed rated games of one level."""

    __tablename__ = "habit_costs"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    level_key: Mapped[str] = mapped_column(primary_key=True)
    habit: Mapped[str] = mapped_column(primary_key=True)
    games: Mapped[int]
    cost: Mapped[int] = mapped_column(BigInteger)  # In the unit of luck.


class Comparison(HasRules, Base):
    """Strategies that play the same secrets, a slice of games at a time."""

    __tablename__ = "comparisons"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    games: Mapped[int]  # For each strategy.
    seed: Mapped[int]
    # JSON: {"knuth": {"distribution": {"4": 10, "5": 12}, "seconds": 0.01}, ...}
    results: Mapped[str]
    ended: Mapped[bool]  # Complete, or stopped by whoever started it.
    deadline: Mapped[datetime] = mapped_column(index=True)
    # When a server may take the next slice. It lies ahead while one is playing a slice.
    next_turn_at: Mapped[datetime]
