"""A browser without JavaScript, which reads pages and submits the forms that it finds there."""

from functools import cached_property
from itertools import islice
from unittest import mock

from bs4 import BeautifulSoup
from sqlalchemy import select

from webapp.rules import LEVELS, Rules
from webapp.storage.database import db
from webapp.storage.games.models import GameRecord

HTMX = {"HX-Request": "true", "HX-Request-Type": "partial"}


class Page:
    def __init__(self, response):
        self.response, self.status, self.html = response, response.status_code, response.text

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @cached_property
    def text(self):
        return self.read(self.soup)

    @staticmethod
    def read(element):
        return " ".join(element.get_text().split())

    def texts(self, selector):
        return [self.read(element) for element in self.soup.select(selector)]

    def form(self, button):
        """The address and fields that pressing this button would send."""
        pressed = [each for each in self.soup.select("form button") if self.read(each) == button]
        assert pressed, f"No button {button!r} on: {self.text}"
        form = pressed[0].find_parent("form")
        inputs = form.select("input[name]:is([checked], :not([type=radio], [type=checkbox]))")
        fields = {each["name"]: each.get("value", "") for each in [*inputs, pressed[0]] if each.get("name")}
        return pressed[0].get("formaction") or form.get("action") or self.response.request.url, fields


class Visitor:
    def __init__(self, app):
        self.app, self.client, self.page = app, app.test_client(), None

    def get(self, address, **options):
        self.page = Page(self.client.get(address, follow_redirects=True, **options))
        return self.page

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
        links = [each for each in self.page.soup.select("a") if self.page.read(each) == label]
        assert links, f"No link {label!r} on: {self.page.text}"
        return self.get(links[0]["href"], **options)

    @property
    def game_key(self):
        return self.page.soup.select_one("input[name=game]")["value"]

    def begin(self, secret, *guesses, address="/?level=standard"):
        """Start a game on a clear board, with this secret."""
        self.get(address)
        if self.page.soup.select("#result"):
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
