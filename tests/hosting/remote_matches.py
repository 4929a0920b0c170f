"""Two `RemoteVisitor`s in a match on two screens, on Standard."""

import html
import re
from urllib.parse import urlsplit

from tests.hosting.remote import fitting_code
from tests.polling import poll
from webapp.rules import STANDARD

_INVITATION = re.compile(r'id="link"[^>]*>([^<]+)<')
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


def catch_up(visitor):
    """Poll, and make any news the open page. Returns the answer."""
    answer = poll(visitor)
    if answer.status == 200:
        visitor.page = answer
    return answer
