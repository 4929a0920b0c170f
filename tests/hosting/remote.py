"""A player at the far end of a socket, who knows only what pages say. Light enough to make load."""

import functools
import gzip
import html
import http.client
import random
import re
from collections import defaultdict
from email.message import Message
from typing import NamedTuple
from urllib.parse import urlencode

from webapp.rules import STANDARD, Feedback, feedback

BOARD = "/?level=standard"
HTMX = {"HX-Request": "true", "HX-Request-Type": "partial"}

_HIDDEN_FIELD = re.compile(r'<input\s+type="hidden"\s+name="(\w+)"\s+value="([^"]*)"')
_ROW = re.compile(r"Guess (\d+): ([\w ]+): (\d+) black, (\d+) white")
_CODES = frozenset(STANDARD.rules.codes())


class Page(NamedTuple):
    status: int
    headers: Message
    text: str

    @property
    def main(self):
        return self.text[self.text.find("<main") + 1 :]

    @property
    def html(self):
        return self.text

    @property
    def fields(self):
        """The hidden fields of the page's main part, apart from those of the menu."""
        return {name: html.unescape(value) for name, value in reversed(_HIDDEN_FIELD.findall(self.main))}

    @property
    def rows(self):
        found = {int(number): row for number, *row in _ROW.findall(self.text)}
        return [
            (guess.replace(" ", ""), Feedback(int(black), int(white)))
            for _, (guess, black, white) in sorted(found.items())
        ]

    @property
    def over(self):
        return "The code was" in self.text


class RemoteVisitor:
    """Keeps its connection alive and takes compressed pages, as a browser does."""

    def __init__(self, port, tls=None):
        self.cookies = {}
        self.headers = {"Accept-Encoding": "gzip"}
        self.path = self.page = self._connection = None
        self.turn_to(port, tls)

    def turn_to(self, port, tls=None):
        """Go on with another server, keeping the cookies and the open page."""
        self.close()
        if tls:
            self._connection = http.client.HTTPSConnection("127.0.0.1", port, timeout=60, context=tls)
        else:
            self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def close(self):
        if self._connection:
            self._connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def request(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self._connection.request(method, path, body, self.headers | {"Cookie": cookies} | (headers or {}))
        response = self._connection.getresponse()
        content = response.read()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Page(response.status, response.headers, content.decode(errors="replace"))

    def post(self, path, fields, htmx=True):
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | (HTMX if htmx else {})
        return self.request("POST", path, urlencode(fields, doseq=True).encode(), headers)

    def fetch(self, path):
        """A fragment, as htmx asks for it."""
        return self._checked(self.request("GET", path, headers=HTMX))

    def open(self, path=BOARD):
        self.path, self.page = path, self.request("GET", path)
        return self._checked(self.page)

    def submit(self, htmx=True, **fields):
        """Send the form of the open page. What comes back is the open page from then on."""
        page = self._checked(self.post(self.path, self.page.fields | fields, htmx))
        if following := page.headers.get("HX-Redirect") or page.headers.get("Location"):
            return self.open(following)
        if page.headers.get("HX-Reswap") == "none":  # Only what has changed, which is then found first.
            page = page._replace(text=page.text + self.page.main)
        self.page = page
        return page

    def guess(self, code=None):
        return self.submit(action="guess", guess=code or fitting_code(self.page.rows))

    def finish_game(self):
        while not self.page.over:
            self.guess()
        return self.page

    def new_game(self):
        return self.submit(action="new")

    def take_name(self, name):
        """Returns the recovery code."""
        self.open("/player/name")
        return re.search(r"\b\w{4}(-\w{4}){5}\b", self.submit(htmx=False, name=name).text)[0]

    @staticmethod
    def _checked(page):
        if page.status >= 400:
            raise RefusedError(page)
        return page


class RefusedError(Exception):
    def __init__(self, page):
        super().__init__(page.status, " ".join(re.sub(r"<[^>]*>", " ", page.text).split())[:600])
        self.page = page


def fitting_code(rows):
    """Any Standard code that could still be the secret."""
    if not rows:
        return STANDARD.rules.random_code()
    return random.choice(
        tuple(frozenset.intersection(*(codes_by_reply(guess)[reply] for guess, reply in rows)))
    )


@functools.cache
def codes_by_reply(guess):
    parts = defaultdict(set)
    for code in _CODES:
        parts[feedback(code, guess)].add(code)
    return {reply: frozenset(codes) for reply, codes in parts.items()}
