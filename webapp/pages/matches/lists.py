"""Lists of matches, as a page shows them."""

from webapp.pages.matches import access
from webapp.pages.matches.views import MatchView
from webapp.storage.database.paging import Page
from webapp.storage.matches import match_lists
from webapp.storage.matches.models import MatchRecord
from webapp.storage.players import players
from webapp.storage.players.models import Browser, Player
from webapp.web import paging, visitor


def in_browser(browser: Browser | None, field: str, is_open: bool | None = None) -> Page[MatchView]:
    """`field` of the address has the page's number."""
    page = match_lists.in_browser(browser, paging.page_number(field), is_open) if browser else Page()
    return _shown(page, browser)


def of_player(player: Player | None, is_own: bool) -> Page[MatchView]:
    """A guest's are those of the browser, since against people no seat is theirs."""
    if player is None or player.name is None:
        return in_browser(players.find_browser(visitor.browser_key()), "matches")
    browser = players.find_browser(visitor.browser_key()) if is_own else None
    return _shown(match_lists.played_by(player, paging.page_number("matches"), browser), browser)


def _shown(page: Page[MatchRecord], browser: Browser | None) -> Page[MatchView]:
    return page.map(lambda record: MatchView(record, access.own_seats(record, browser)))
