"""Players, the browsers that they are signed in to, and their recovery codes."""

import base64
import hashlib
import secrets
import unicodedata
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select
from sqlalchemy.exc import IntegrityError

from webapp.language import Message
from webapp.names import BadNameError, name_key, read_name, read_player_name
from webapp.storage.database import db, insert_if_absent
from webapp.storage.groups import groups
from webapp.storage.matches import erasing
from webapp.storage.players import standings
from webapp.storage.players.models import Browser, Player, SignIn

RECOVERY_BYTES = 15
# Crockford's alphabet: no I, L, O or U, which are misread on paper.
_TO_CROCKFORD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ")
_MISREADINGS = str.maketrans("ILO", "110")

_PLAYING_LOCKED = (
    select(Player)
    .join(Browser, Browser.player_id == Player.id)
    .join(SignIn, (SignIn.browser_id == Browser.id) & (SignIn.player_id == Player.id))
    .where(Browser.key_hash == bindparam("key_hash"))
    # The player alone: locking the browser after them would deadlock with `lock_browser`, which comes first.
    .with_for_update(of=Player, key_share=True)
)
_BROWSER_LOCKED = select(Browser).filter_by(key_hash=bindparam("key_hash")).with_for_update(key_share=True)
_SIGNED_IN = (
    select(Player, Browser.player_id, Browser.seen_on)
    .join(SignIn, SignIn.player_id == Player.id)
    .join(Browser, Browser.id == SignIn.browser_id)
    .where(Browser.key_hash == bindparam("key_hash"))
    .order_by(Player.id)
)
_LOCKED = (
    select(Player)
    .filter_by(id=bindparam("player_id"))
    .with_for_update(key_share=True)
    .execution_options(populate_existing=True)
)


class NameTakenError(BadNameError):
    def __init__(self) -> None:
        super().__init__(
            Message("That name is taken. If it is yours, bring it here with your recovery code.")
        )


class Roster(NamedTuple):
    """Who is signed in to a browser, and which of them is playing."""

    players: list[Player]
    playing: Player | None
    seen_on: date | None = None


def playing_in(browser_key: str) -> Player | None:
    return roster(browser_key).playing


def roster(browser_key: str) -> Roster:
    """Once the chosen player is signed out or deleted, the browser's guest is playing, if it has one."""
    rows = db.session.execute(_SIGNED_IN, {"key_hash": _digest(browser_key)}).all()
    if not rows:
        return Roster([], None)
    here, (_, chosen_id, seen_on) = [row.Player for row in rows], rows[0]
    guests = [each for each in here if not (each.name or each.nickname)]
    chosen = [each for each in here if each.id == chosen_id] or guests
    return Roster(here, next(iter(chosen), None), seen_on)


def find_browser(browser_key: str) -> Browser | None:
    return db.session.scalar(select(Browser).where(Browser.key_hash == _digest(browser_key)))


def lock_browser(browser_key: str, today: date) -> Browser:
    """The browser's row, made if need be. Its other writes wait until this transaction ends."""
    known_by = {"key_hash": _digest(browser_key)}
    if browser := db.session.scalar(_BROWSER_LOCKED, known_by):
        return browser
    insert_if_absent(Browser, **known_by, seen_on=today)
    return db.session.scalars(_BROWSER_LOCKED, known_by).one()


def lock_player(player_id: int) -> Player | None:
    """Whatever changes a player's games or totals holds this lock."""
    return db.session.scalar(_LOCKED, {"player_id": player_id})


def lock_playing(browser_key: str, now: datetime) -> Player:
    """Whoever is playing in this browser, locked; its guest, if nobody is."""
    if player := db.session.scalar(_PLAYING_LOCKED, {"key_hash": _digest(browser_key)}):
        return player
    browser = lock_browser(browser_key, now.date())
    playing = playing_in(browser_key)
    player = (lock_player(playing.id) if playing else None) or create(browser, now)
    browser.player_id = player.id
    return player


def create(browser: Browser, now: datetime, name: str | None = None) -> Player:
    """A new player, signed in to `browser` but not yet the one who is playing."""
    player, browser.seen_on = Player(created_at=now), now.date()
    db.session.add(player)
    db.session.flush()
    db.session.add(SignIn(browser_id=browser.id, player_id=player.id))
    if name is not None:
        rename(player, name)
    return player


def find(player_id: int) -> Player | None:
    return db.session.get(Player, player_id)


def find_by_name(name: str) -> Player | None:
    return db.session.scalar(select(Player).where(Player.name_key == name_key(name)))


def rename(player: Player, text: str) -> None:
    """Give a guest their first name, or a player another. A taken name is never joined."""
    name = read_name(text) if name_key(text) == player.name_key else read_player_name(text)
    try:
        with db.session.begin_nested():
            player.name, player.name_key = name, name_key(name)
    except IntegrityError as error:
        raise NameTakenError from error
    standings.relist(player)


def switch_to(browser: Browser, player: Player) -> None:
    insert_if_absent(SignIn, browser_id=browser.id, player_id=player.id)
    browser.player_id = player.id


def sign_out(browser: Browser, player: Player) -> None:
    db.session.execute(delete(SignIn).filter_by(browser_id=browser.id, player_id=player.id))
    if browser.player_id == player.id:
        browser.player_id = None


def sign_out_elsewhere(browser: Browser, player: Player) -> None:
    db.session.execute(delete(SignIn).where(SignIn.player_id == player.id, SignIn.browser_id != browser.id))


def remove(player: Player, with_own_groups: bool = False) -> None:
    """Inside `writing(alone=True)`. Foreign keys take their games along. Raises OwnsGroupsError."""
    groups.forget(player, with_own_groups)
    erasing.forget(player)
    db.session.execute(delete(Player).where(Player.id == player.id))


def issue_recovery_code(player: Player, entropy: bytes | None = None) -> str:
    """A code that replaces the player's last one. Only its hash is kept."""
    code = recovery_code(entropy or secrets.token_bytes(RECOVERY_BYTES))
    player.recovery_hash = _digest(code.replace("-", ""))
    return code


def recovery_code(entropy: bytes) -> str:
    code = base64.b32encode(entropy[:RECOVERY_BYTES]).decode().translate(_TO_CROCKFORD)
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def find_by_recovery_code(text: str) -> Player | None:
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper().translate(_MISREADINGS)
    return db.session.scalar(select(Player).where(Player.recovery_hash == _digest(code)))


def _digest(token: str) -> str:
    """Tokens have 120 random bits or more, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()
