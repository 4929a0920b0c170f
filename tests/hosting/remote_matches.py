"""Two `RemoteVisitor`s in a match on two screens, on Standard."""

import html
import json
import re
from urllib.parse import urlencode, urlsplit

from tests.hosting.remote import HTMX, RefusedError, fitting_code
from webapp.rules import STANDARD

_INVITATION = re.compile(r'id="link"[^>]*>([^<]+)<')
_POLL_FIELDS = re.compile(r"""id="poller"[^>]* hx-vals='([^']+)'""")
_OWN_SHEET = re.compile(r'class="paper sheet[^"]* live".*?</section>', re.DOTALL)


def meet(host, friend, **terms):
    """Both are left on the page of a new match. A visitor who has a name plays under it."""
    host.open("/hotseat")
    name = html.unescape(re.search(r'name="name"[^>]* value="([^"]*)"', host.page.text)[1])
    host.submit(htmx=False, screens=2, name=name, **terms)
    friend.open(urlsplit(html.unescape(_INVITATION.search(host.page.text)[1])).path)
    friend.submit(htmx=False)
    host.open(host.path)


def next_move(page):
    """The fields to `submit`; None while it is the other's turn, or once the match is over."""
    if "<title>Your turn" not in page.text:
        return None
    match page.fields["action"]:
        case "code":
            return {"secret": STANDARD.rules.random_code()}
        case "guess":
            return {"guess": fitting_code(page._replace(text=_OWN_SHEET.search(page.text)[0]).rows)}
    return {}  # Next round.


def is_over(page):
    return "Match over" in page.text or "Rematch offered" in page.text


def is_polling(visitor):
    return _POLL_FIELDS.search(visitor.page.text) is not None


def poll(visitor):
    """As the page would, if it is waiting. Returns whether there was news."""
    return is_polling(visitor) and ask_for_news(visitor).status == 200


def ask_for_news(visitor):
    fields = json.loads(_POLL_FIELDS.search(visitor.page.text)[1])
    page = visitor.request("GET", f"{visitor.path}?{urlencode(fields)}", headers=HTMX)
    if page.status >= 400:
        raise RefusedError(page)
    if page.status == 200:
        visitor.page = page
    return page
