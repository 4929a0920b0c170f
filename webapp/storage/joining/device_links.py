"""Links that sign a player in on another device: good once, and for a few minutes."""

import hashlib
import hmac
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from webapp.storage.database import db
from webapp.storage.database.base import new_key
from webapp.storage.joining.models import DeviceLink
from webapp.storage.players.models import Browser, Player

LIFETIME = timedelta(minutes=10)


def offer(browser: Browser, browser_key: str, player: Player, now: datetime) -> None:
    """A new link, in place of this browser's last one for the player."""
    salt = new_key()
    link = DeviceLink(
        browser_id=browser.id,
        player_id=player.id,
        salt=salt,
        token_hash=_digest(token(browser_key, salt)),
        expires_at=now + LIFETIME,
        is_used=False,
    )
    db.session.merge(link)


def token(browser_key: str, salt: str) -> str:
    """Derived from the cookie, so that its browser can show it again though only a hash is stored."""
    return hmac.digest(browser_key.encode(), salt.encode(), "sha256")[:16].hex()


def offered(browser: Browser, player: Player, now: datetime) -> DeviceLink | None:
    link = db.session.get(DeviceLink, (browser.id, player.id))
    return link if link and link.expires_at > now else None


def find_unused(token: str, now: datetime, locked: bool = False) -> DeviceLink | None:
    query = select(DeviceLink).filter_by(token_hash=_digest(token), is_used=False)
    query = query.where(DeviceLink.expires_at > now)
    return db.session.scalar(query.with_for_update() if locked else query)


def withdraw(player: Player) -> None:
    db.session.execute(delete(DeviceLink).filter_by(player_id=player.id))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
