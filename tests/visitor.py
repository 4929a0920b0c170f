"""A browser without JavaScript, which reads pages and submits the forms that it finds there."""

from functools import cached_property
from itertools import islice
from unittest import mock

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser
from sqlalchemy import select

from webapp.rules import LEVELS, Rules
from webapp.storage.database import db
from webapp.storage.games.models import GameRecord

HTMX = {"HX-Request": "true", "HX-Request-Type": "partial"}


class Page:
    def __init__(self, response):
        self.response, self.status, self.headers = response, response.status_code, response.headers
        self.html = response.get_data().decode(errors="replace")
        response.close()

    @cached_property
    def soup(self):
        """For a test that walks the page. The methods below use a parser that is many times quicker."""
        return BeautifulSoup(self.html, "html.parser")

    @staticmethod
    def read(element):
        return " ".join(element.get_text().split())

    @cached_property
    def tree(self):
        tree = LexborHTMLParser(self.html)
        tree.strip_tags(["script"])
        return tree

    @cached_property
    def text(self):
        return _words(self.tree.root)

    def texts(self, selector):
        return [_words(node) for node in dict.fromkeys(self.tree.css(selector))]

    def attributes(self, selector, label=None):
        """Of the first element that matches, and has this text if one is given."""
        return attributes_of(self._first(selector, label))

    def form(self, button):
        """The address and fields that pressing this button would send."""
        form = pressed = self._first("form button", button)
        while form.tag != "form":
            form = form.parent
        inputs = form.css("input:is([checked], :not([type=radio], [type=checkbox]))")
        sent = map(attributes_of, [*inputs, pressed])
        fields = {each["name"]: each.get("value", "") for each in sent if each.get("name")}
        address = attributes_of(pressed).get("formaction") or attributes_of(form).get("action")
        return address or self.response.request.url, fields

    def _first(self, selector, label):
        found = [node for node in self.tree.css(selector) if label in (None, _words(node))]
        assert found, f"No {selector} {label!r} on: {self.text}"
        return found[0]


def _words(node):
    return " ".join(node.text().split())


def attributes_of(node):
    return {name: value or "" for name, value in node.attributes.items()}


class Visitor:
    def __init__(self, app):
        self.app, self.client, self.page = app, app.test_client(), None

    def get(self, address, **options):
        self.page = Page(self.client.get(address, follow_redirects=True, **options))
        return self.page

    def fetch(self, address):
        """A fragment, as htmx asks for it."""
        return Page(self.client.get(address, headers=HTMX))

    def post(self, address, fields, **options):
        self.page = Page(self.client.post(address, data=fields, follow_redirects=True, **options))
        return self.page

    def press(self, button, on=None, headers=None, **typed):
        """Submit a form of the current page, or of an earlier one."""
        address, fields = (on or self.page).form(button)
        return self.post(address, fields | typed, headers=headers)

    def guess(self, *guesses):
        for guess in guesses:
            self.press("Guess", guess=guess)
        return self.page

    def take_name(self, name):
        """Returns the recovery code."""
        self.get("/player/name")
        return self.press("Take this name", name=name).texts("#recovery-code")[0]

    def add_player(self, name):
        self.get("/player/add")
        return self.press("Add this player", name=name)

    def recover(self, code):
        self.get("/player/recover")
        return self.press("Recover", code=code)

    def follow(self, label, **options):
        """Open the current page's first link with this text."""
        return self.get(self.page.attributes("a", label)["href"], **options)

    @property
    def game_key(self):
        return self.page.attributes("input[name=game]")["value"]

    def begin(self, secret, *guesses, address="/?level=standard"):
        """Start a game on a clear board, with this secret."""
        self.get(address)
        if self.page.texts("#result"):
            self.press("New game")
        with dealing(secret):
            return self.guess(*guesses)

    def finish(self, score, level="standard"):
        """Play a rated game that scores `score`, and return its key."""
        rules = LEVELS[level].rules
        secret, *misses = islice(rules.codes(), score)
        self.begin(secret, *[*misses, secret][: rules.turns], address=f"/?level={level}")
        return self.game_key


def dealing(secret):
    """While this lasts, the computer draws `secret`."""
    return mock.patch.object(Rules, "random_code", return_value=secret)


def stored_game(app, key):
    with app.app_context():
        return db.session.scalars(select(GameRecord).filter_by(key=key)).one().game
