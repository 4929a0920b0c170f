"""No value in any field of any route gives a 500, or changes a game that it should not.

Nothing here lists routes or fields. Routes come from the URL map, sound requests from the links and forms of
the sample site, and fields from watching what each route reads.
"""

import contextlib
import re
import sqlite3
from functools import cached_property
from urllib.parse import quote, unquote, urlencode

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from werkzeug.datastructures import ImmutableMultiDict

from tests.hosting.crawling import Request, crawl, starts_of
from tests.hosting.sample import FORMATS, come_back, notes_on
from tests.visitor import HTMX, Visitor
from webapp.storage.database import engines, tables
from webapp.web.visitor import COOKIE

WORST = [b"1\x00", b"9" * 5000, b"\xff\xed\xa0\x80", b"-1", b"999999999", b""]
JUNK = [
    *WORST,
    *(
        text.encode()
        for text in ("0", "1e9", "NaN", "²", "٣", " ", "%", "'\"<b>", "a\r\nb: c", "\u202e", "İ" * 300)
    ),
    str(2**31).encode(),
    str(2**63).encode(),
]
PLAYED = ("SELECT id, secret, guesses, resigned, score FROM games", "SELECT id, moves FROM matches")
OTHERWISE_STORED = (
    "SELECT id, slot FROM games",
    "SELECT id, ended FROM comparisons",
    *(f"SELECT * FROM {table}" for table in ("players", "browsers", "sign_ins", "challenges", "matches")),
    *(f"SELECT * FROM {table}" for table in ("groups", "members", "group_rounds", "seat_requests")),
)
READ_CENTRALLY = {"shown", "nonce"}  # By the same code, whatever the route.
COOKIES = (COOKIE, "codebreaker_session")


class Site:
    """The sample site, which is put back as it was after any request that changes it."""

    def __init__(self, app, visitors, starts, connection, memory):
        self.app, self._connection, self._driver = app, connection, connection.connection.driver_connection
        self._rows = {
            table: [dict(row) for row in connection.execute(table.select()).mappings()]
            for table in tables.reflect(connection)
        }
        connection.rollback()
        self._copy = memory if isinstance(self._driver, sqlite3.Connection) else None
        if self._copy:  # SQLite can be put back whole, which is quicker.
            self._driver.backup(memory)
            self._driver.execute("PRAGMA synchronous = OFF")
        self._played, self._stored = self._read(*PLAYED), self._read(*PLAYED, *OTHERWISE_STORED)
        self._visitors, self._starts = visitors, starts
        self.keys = [
            key
            for table in ("games", "matches", "challenges", "comparisons", "groups")
            for _, (key,) in sorted(self._read(f"SELECT key FROM {table}"))[:3]
        ]
        self._tokens, self.cookies = {}, {}
        for who, visitor in (visitors | {"stranger": Visitor(app)}).items():
            self._tokens[who] = visitor.get("/").soup.select_one("[name=csrf_token]")["value"]
            self.cookies[who] = {name: visitor.client.get_cookie(name).value for name in COOKIES}

    @cached_property
    def sound_requests(self):
        return crawl(self.app, self._visitors, self._starts)

    def send(self, request, headers=None, cookies=None):
        form = request.form
        if request.method == "POST" and "csrf_token" not in dict(form):
            form = (*form, ("csrf_token", self._tokens[request.who]))
        cookie = "; ".join(map("=".join, (self.cookies[request.who] | (cookies or {})).items()))
        with self.app.test_client(use_cookies=False).open(
            request.path,
            method=request.method,
            query_string=urlencode(request.query),
            data=urlencode(form),
            content_type="application/x-www-form-urlencoded",
            headers={"Cookie": cookie} | (headers or {}),
        ) as response:
            self._check(request, response.status_code)
            return response.status_code

    def _check(self, request, status):
        """A post that is accepted may move in its sender's own games. Nothing else may change a game."""
        assert status < 500, str(request)[:1000]
        if self._read(*PLAYED, *OTHERWISE_STORED) == self._stored:
            return
        assert request.method == "POST", str(request)[:1000]
        if status >= 400:
            assert self._read(*PLAYED) == self._played, str(request)[:1000]
        elif request.who == "stranger":
            assert self._read(*PLAYED) >= self._played, str(request)[:1000]
        self._put_back()

    def _put_back(self):
        if self._copy:
            self._copy.backup(self._driver)
            return
        for table in reversed(self._rows):
            self._connection.execute(table.delete())
        for table, rows in self._rows.items():
            if rows:
                self._connection.execute(table.insert(), rows)
        self._connection.commit()

    def _read(self, *queries):
        rows = {(query, row) for query in queries for row in self._driver.execute(query).fetchall()}
        self._driver.rollback()
        return rows


@pytest.fixture
def site(command, start_app, clock, database_url, closing):
    file = max(FORMATS.glob("*.sqlite3"))
    command("restore", file)
    notes = notes_on(file)
    app = start_app(rate_limits=False)
    app.testing = True  # A fault then arrives with its traceback.
    visitors = come_back(app, clock, notes)
    starts = starts_of(notes, visitors)
    memory = closing(contextlib.closing(sqlite3.connect(":memory:")))
    with engines.connected(engines.read_url(database_url)) as connection:
        yield Site(app, visitors, starts, connection, memory)


def fields_read(site, request, monkeypatch):
    asked = {name for name, _ in request.query + request.form}

    def watched(method):
        def watch(self, name, *more, **options):
            asked.add(name)
            return method(self, name, *more, **options)

        return watch

    with monkeypatch.context() as patch:
        for method in ("__getitem__", "__contains__", "getlist"):
            patch.setattr(ImmutableMultiDict, method, watched(getattr(ImmutableMultiDict, method)))
        site.send(request)
    return sorted(asked - set(COOKIES))


def every_route(site, values):
    """Each rule of the URL map, with each of `values` in its variable parts."""
    for rule in site.app.url_map.iter_rules():
        for method in sorted(rule.methods & {"GET", "POST"}):
            for value in values if rule.arguments else [None]:
                path = re.sub(
                    "<key:[^>]*>", site.keys[0] if value in ("1", "999999999") else value or "", rule.rule
                )
                yield method, re.sub("<[^>]*>", "1" if value in site.keys else value or "", path)


def test_every_route_with_others_ids_and_malformed_addresses(site):
    values = [*site.keys, "A" * 22, "1", "999999999", *(quote(junk) for junk in WORST)]
    routes = site.app.url_map.bind("localhost")
    site.send(Request("ada", "GET", "/games/%00%ff"))
    for method, path in dict.fromkeys(every_route(site, values)):
        # What is not there for Ada is not there for anybody.
        if routes.test(unquote(path), method) and site.send(Request("ada", method, path)) != 404:
            site.send(Request("stranger", method, path))


def test_every_field_with_the_worst_values_and_then_in_any_mixture(site, monkeypatch):
    """One test, since finding the requests and their fields takes as long as trying them."""
    requests = site.sound_requests
    reached = {request.kind(site.app)[:2] for request in requests}
    plain = (Request("ada", *route) for route in every_route(site, []))
    requests += [request for request in plain if request.kind(site.app)[:2] not in reached]
    fields = {request: fields_read(site, request, monkeypatch) for request in requests}
    try_the_worst_values(site, fields)
    try_mixtures_with_stale_cookies(site, fields)


def try_the_worst_values(site, fields):
    tried = set()
    for request, names in fields.items():
        site.send(request._replace(who="stranger"))
        for name in names:
            place = (name,) if name in READ_CENTRALLY else (*request.kind(site.app)[:3], name)
            if place not in tried and name != "csrf_token":
                tried.add(place)
                for values in (*zip(WORST), ("1", "2")):
                    site.send(request.with_field(name, *values))
    expected = {"guess", "turn", "secret", "name", "page", "black", "games", "title", "code", "answer"}
    assert expected <= {place[-1] for place in tried}


def try_mixtures_with_stale_cookies(site, fields):
    value = st.sampled_from([*JUNK, *site.keys]) | st.text(max_size=12) | st.binary(max_size=6)
    others = [cookie for cookies in site.cookies.values() for cookie in cookies.values()]
    stale = st.sampled_from(["", "A" * 22, "\xff", '"', others[1][:-2], *others[1::2]])
    cookies = st.just({}) | st.dictionaries(st.sampled_from(COOKIES), stale)

    @hypothesis_settings(max_examples=500, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(list(fields)), st.booleans(), st.sampled_from([{}, HTMX]), cookies, st.data())
    def check(request, by_a_stranger, headers, cookies, data):
        changes = st.dictionaries(
            st.sampled_from(fields[request] or ["page"]), st.lists(value, max_size=2), max_size=3
        )
        for name, values in data.draw(changes).items():
            request = request.with_field(name, *values)
        is_strange = by_a_stranger or COOKIE in cookies
        site.send(request._replace(who="stranger") if is_strange else request, headers, cookies)

    check()
