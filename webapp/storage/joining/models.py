"""The tables of invitations and of links to another device."""

from datetime import datetime

from sqlalchemy import ForeignKeyConstraint, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from webapp.storage.database.base import Base


class Invitation(Base):
    """A short code, and the thing that it lets someone into: a `kind`, such as a match, and its `key`."""

    __tablename__ = "invitations"
    __table_args__ = (UniqueConstraint("kind", "key"),)

    code: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str]
    key: Mapped[str]
    expires_at: Mapped[datetime] = mapped_column(index=True)


class DeviceLink(Base):
    """A browser's offer to sign one of its players in elsewhere. Signing out there takes it back."""

    __tablename__ = "device_links"
    __table_args__ = (
        ForeignKeyConstraint(
            ["browser_id", "player_id"], ["sign_ins.browser_id", "sign_ins.player_id"], ondelete="CASCADE"
        ),
    )

    browser_id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(primary_key=True)
    salt: Mapped[str]
    token_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]
    is_used: Mapped[bool]
