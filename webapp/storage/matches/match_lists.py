"""The matches of a browser, or of a player. Newest first."""

from collections.abc import Iterator, Sequence

from sqlalchemy import ColumnElement, Select, select, true, union

from webapp.storage.database import db, paging
from webapp.storage.matches.models import MatchRecord, SeatRecord
from webapp.storage.players.models import Browser, Player, SignIn

PAGE_SIZE = 10
_READ_AT_ONCE = 200

_IS_OPEN = MatchRecord.finished_at.is_(None)


def in_browser(browser: Browser, number: int, is_open: bool | None) -> paging.Page[MatchRecord]:
    """The open ones, the finished ones, or with None all."""
    return _page(_is_in(browser) & {True: _IS_OPEN, False: ~_IS_OPEN, None: true()}[is_open], number)


def open_with_guess(browser: Browser, guess: str) -> Sequence[MatchRecord]:
    """The latest of those in which somebody has made this guess."""
    condition = _is_in(browser) & _IS_OPEN & MatchRecord.moves.contains(f"guess {guess}")
    return db.session.scalars(
        select(MatchRecord).where(condition).order_by(MatchRecord.id.desc()).limit(PAGE_SIZE)
    ).all()


def last_started_in(browser: Browser) -> MatchRecord | None:
    query = select(MatchRecord).filter_by(browser_id=browser.id).order_by(MatchRecord.id.desc())
    return db.session.scalar(query.limit(1))


def played_by(player: Player, number: int, own_browser: Browser | None) -> paging.Page[MatchRecord]:
    """Those that credited the player. In their own browser, also the open ones that it can show."""
    if own_browser is None:
        return _page(_credits(player), number)
    return _page(_seats(player) & (_credits(player) | (_IS_OPEN & _is_in(own_browser))), number)


def history_of(player: Player) -> Iterator[MatchRecord]:
    """Oldest first, a few at a time. No transaction stays open while a slow download waits."""
    query = select(MatchRecord).where(_seats(player), _credits(player) | _IS_OPEN).order_by(MatchRecord.id)
    last = 0
    while some := db.session.scalars(query.where(MatchRecord.id > last).limit(_READ_AT_ONCE)).all():
        db.session.commit()
        last = some[-1].id
        yield from some


def _page(condition: ColumnElement[bool], number: int) -> paging.Page[MatchRecord]:
    query = select(MatchRecord).where(condition).order_by(MatchRecord.id.desc())
    return paging.of_query(query, number, PAGE_SIZE)


def _is_in(browser: Browser) -> ColumnElement[bool]:
    """Played at this screen, or with a seat that is tied to it, as `match_seats.tied_to` has it."""
    is_signed_in = SeatRecord.player_id.in_(select(SignIn.player_id).filter_by(browser_id=browser.id))
    return MatchRecord.id.in_(
        union(
            select(MatchRecord.id).filter_by(browser_id=browser.id, is_apart=False).correlate(None),
            _with_seat(
                SeatRecord.browser_id == browser.id,
                SeatRecord.player_id.is_(None) | SeatRecord.is_lent | is_signed_in,
            ),
            _with_seat(SeatRecord.is_bound.is_(True), is_signed_in),
        )
    )


def _seats(player: Player) -> ColumnElement[bool]:
    return MatchRecord.id.in_(_with_seat(SeatRecord.player_id == player.id))


def _credits(player: Player) -> ColumnElement[bool]:
    return MatchRecord.id.in_(_with_seat(SeatRecord.player_id == player.id, SeatRecord.result.is_not(None)))


def _with_seat(*conditions: ColumnElement[bool]) -> Select[int]:
    return select(SeatRecord.match_id).where(*conditions)
