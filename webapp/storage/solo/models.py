"""The tables of the daily code and of challenges."""

from datetime import date, datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.storage.database.base import Base, HasRules
from webapp.storage.players.models import Player


class Calendar(Base):
    """The one row from which every daily code follows."""

    __tablename__ = "calendar"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    seed: Mapped[str]
    first_date: Mapped[date]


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
