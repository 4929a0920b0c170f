"""What forms were answered, kept for a day."""

from datetime import datetime, timedelta

from sqlalchemy import delete

from webapp.storage.database import db
from webapp.storage.players.models import Receipt

LIFETIME = timedelta(days=1)


def find(fingerprint: str) -> Receipt | None:
    return db.session.get(Receipt, fingerprint)


def keep(receipt: Receipt, now: datetime) -> None:
    db.session.execute(delete(Receipt).where(Receipt.created_at < now - LIFETIME))
    receipt.created_at = now
    db.session.add(receipt)
