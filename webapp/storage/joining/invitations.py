"""Short codes that let someone into a match or a group."""

import re
import secrets
import unicodedata
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from webapp.storage.database import db, insert_if_absent
from webapp.storage.joining.models import Invitation

LIFETIME = timedelta(days=14)
CODE_LENGTH = 6
# No two look alike from the back of a room, and without vowels they spell nothing.
ALPHABET = "23456789CDFHJKMNPRTVWXY"
_MISREADINGS = str.maketrans("ZSGBU", "2568V")


def tidy(text: str) -> str:
    """What was meant by a code in any case and spacing, or by its whole link."""
    typed = unicodedata.normalize("NFKC", text)
    in_link = re.search(r"/join/([^/?#]*)", typed, re.IGNORECASE)
    return "".join(filter(str.isalnum, in_link[1] if in_link else typed)).upper().translate(_MISREADINGS)


def find(code: str) -> Invitation | None:
    """Also one that has lately expired."""
    return db.session.get(Invitation, code)


def current(kind: str, key: str, now: datetime) -> Invitation | None:
    query = select(Invitation).filter_by(kind=kind, key=key).where(Invitation.expires_at > now)
    return db.session.scalar(query)


def issue(kind: str, key: str, now: datetime) -> Invitation:
    """The invitation to something, good for a whole lifetime from now. An expired code is never revived."""
    invitation = current(kind, key, now)
    if invitation is None:
        withdraw(kind, key)
        db.session.execute(delete(Invitation).where(Invitation.expires_at < now - LIFETIME))
    while invitation is None:  # A second time only if the code was taken.
        code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
        insert_if_absent(Invitation, code=code, kind=kind, key=key, expires_at=now + LIFETIME)
        invitation = current(kind, key, now)
    invitation.expires_at = now + LIFETIME
    return invitation


def withdraw(kind: str, key: str) -> None:
    db.session.execute(delete(Invitation).filter_by(kind=kind, key=key))
