"""A group, run from the far end of a socket."""

import re
from urllib.parse import urlsplit

from tests.hosting.remote import RefusedError
from tests.polling import poll


def make_group(owner, title="Maths club"):
    """Returns the path of its invitation. The owner is left in the room."""
    owner.open("/groups")
    room = owner.submit(htmx=False, title=title)
    return urlsplit(re.search(r'id="link"[^>]*>([^<]*)', room.text)[1]).path


def join(member, invitation, name):
    """Leaves the member at the waiting screen, or at the board if a round is open."""
    member.open(invitation)
    return member.submit(htmx=False, name=name)


def start_round(owner, number, **fields):
    return _change(owner, f"rounds/{number}/start", fields)


def end_round(owner, number):
    return _change(owner, f"rounds/{number}/end", {})


def go_to(visitor, path):
    """A group's front page sends a member on to the open round."""
    while following := visitor.open(path).headers.get("Location"):
        path = following
    return visitor.page


def news(visitor, page):
    """The page or fragment that a poll from `page` leads to, or None."""
    answer = poll(visitor, page)
    if following := answer.headers.get("HX-Redirect"):
        return go_to(visitor, following)
    return answer if answer.status == 200 else None


def _change(owner, step, fields):
    _checked(owner.post(f"{owner.path}/{step}", owner.page.fields | fields, htmx=False))
    return owner.open(owner.path)


def _checked(page):
    if page.status >= 400:
        raise RefusedError(page)
    return page
