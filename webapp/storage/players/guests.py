"""Guests who make way for somebody else, and those whose cookie has expired, who are removed."""

from collections.abc import Container
from datetime import date, datetime, timedelta

from sqlalchemy import ColumnElement, ForeignKey, delete, exists, or_, select, update

from webapp.storage.database import db
from webapp.storage.database.base import Base
from webapp.storage.games.models import GameRecord
from webapp.storage.players import players
from webapp.storage.players.models import Browser, Player, SignIn

COOKIE_LIFETIME = timedelta(days=365)
NOTED_EVERY = timedelta(days=30)  # A visit renews the cookie, but is written down only this often.
# A longer absence means that the clock is wrong, since the guest would have been removed already.
_LONGEST_ABSENCE = timedelta(days=3 * 365)
_BROWSERS_AT_ONCE = 50


def make_way(browser: Browser, player: Player, known_as: str | None, now: datetime) -> Player:
    """Returns a fresh guest, who is now playing in `player`'s place.

    A guest who has only names in groups is signed out, since each owner can let them back in. Nothing could
    bring back a guest's own games or groups, so such a guest stays in the menu, under `known_as`.
    """
    if player.name is None:
        if has_belongings(player):
            player.nickname = known_as
        else:
            players.sign_out(browser, player)
    guest = players.create(browser, now)
    browser.player_id = guest.id
    return guest


def has_belongings(player: Player) -> bool:
    """Games, stars, matches, a group of their own: anything but a name in a group."""
    keys = _keys_to(Player, besides={"browsers", "sign_ins", "members", "seat_requests"})
    return bool(db.session.scalar(select(or_(*(exists().where(key.parent == player.id) for key in keys)))))


def note_visit(browser_key: str, today: date) -> None:
    players.lock_browser(browser_key, today).seen_on = today


def remove_expired(today: date) -> bool:
    """Inside `writing()`. Deals with a few browsers, and says whether there were any."""
    db.session.execute(update(Browser).filter_by(seen_on=None).values(seen_on=today))
    is_expired = Browser.seen_on.between(
        today - _LONGEST_ABSENCE, today - COOKIE_LIFETIME - NOTED_EVERY - timedelta(days=1)
    )
    ids = db.session.scalars(
        select(Browser.id).where(is_expired).limit(_BROWSERS_AT_ONCE).with_for_update(skip_locked=True)
    ).all()
    if ids:
        signed_in = select(SignIn.player_id).where(SignIn.browser_id.in_(ids))
        db.session.execute(
            delete(Player).where(Player.id.in_(signed_in), Player.name.is_(None), ~_is_needed())
        )
        is_empty = ~exists().where(SignIn.browser_id == Browser.id) & ~_is_referred_to(Browser)
        db.session.execute(delete(Browser).where(Browser.id.in_(ids), is_empty))
        db.session.execute(update(Browser).where(Browser.id.in_(ids)).values(seen_on=today))
    return bool(ids)


def _is_needed() -> ColumnElement[bool]:
    """Others see a guest's daily and challenge boards, and the guest as maker, opponent or member."""
    is_on_show = GameRecord.day.is_not(None) | GameRecord.challenge_id.is_not(None)
    has_boards = exists().where(GameRecord.player_id == Player.id, is_on_show)
    return has_boards | _is_referred_to(Player, besides={"browsers"})


def _is_referred_to(model: type[Player | Browser], besides: Container[str] = ()) -> ColumnElement[bool]:
    """By any foreign key that does not cascade, and so from a row that would outlast it."""
    others = [key for key in _keys_to(model, besides) if key.ondelete != "CASCADE"]
    return or_(*(exists().where(key.parent == model.id) for key in others))


def _keys_to(model: type[Player | Browser], besides: Container[str]) -> list[ForeignKey]:
    tables = [table for table in Base.metadata.sorted_tables if table.name not in besides]
    return [key for table in tables for key in table.foreign_keys if key.column.table is model.__table__]
