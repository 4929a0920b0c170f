"""Runs the recipe in docs/hosting.md, on loopback and with a throwaway certificate."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.hosting.crawling import Request, crawl, starts_of
from tests.hosting.sample import FORMATS, come_back, notes_on
from tests.hosting.servers import in_this_process
from tests.hosting.stored import sound_games
from tests.visitor import HTMX

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
FIVE_NAMES_AN_ADDRESS = """
from limits import parse
from webapp.cli import main
from webapp.web import limits
limits.NAMES = limits.NAMES._replace(an_address=parse("5 per hour"))
main()
"""

pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="Needs nginx and openssl.")


class Proxy:
    def __init__(self, folder, servers, changes=()):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.tls = make_certificate(folder)
        recipe = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
        here = {
            ":8001;": f":{servers[0].port};",
            ":8002;": f":{servers[-1].port};",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/codebreaker": str(folder),
            "client_header_timeout 10s": "client_header_timeout 1s",
        } | dict(changes)
        for theirs, ours in here.items():
            assert theirs in recipe
            recipe = recipe.replace(theirs, ours)
        spools = "".join(
            f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        frame = "daemon off; master_process off; pid pid; events {}"
        (folder / "nginx.conf").write_text(f"{frame} http {{ access_log off; {spools} {recipe} }}")
        self._process = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        while not (folder / "pid").exists():
            assert self._process.poll() is None
            time.sleep(0.02)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()


def make_certificate(folder):
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem"
    words = f"req -x509 {key} -out certificate.pem -days 1 -subj /CN=test"
    for_loopback = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *words.split(), *for_loopback], cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "certificate.pem")


def drip(connection, request):
    for byte in request:
        connection.sendall(bytes([byte]))
        time.sleep(0.1)


def test_a_game_over_https_outlives_one_of_two_processes(serve, visit, closing, tmp_path, database_url):
    command = [sys.executable, "-c", FIVE_NAMES_AN_ADDRESS]
    servers = [
        serve(command=command, secret_key="one key for every process", trusted_proxies=1) for _ in range(2)
    ]
    proxy = closing(Proxy(tmp_path, servers))
    visitor = visit(proxy, proxy.tls)
    page = visitor.open("/?level=custom&digits=12&pegs=10")
    assert ["Secure" in cookie for cookie in page.headers.get_all("Set-Cookie")] == [True, True]
    assert f'content="https://127.0.0.1:{proxy.port}/"' in page.text

    guesses = tuple(digit * 10 for digit in "123456")
    for number, guess in enumerate(guesses):
        if number == 3:
            servers[0].process.kill()
            servers[0].process.wait()
        visitor.guess(guess)
    assert [game.guesses for game in sound_games(database_url).values()] == [guesses]
    assert visitor.open("/healthz").text == "ok\n"

    with proxy.tls.wrap_socket(socket.socket(), server_hostname="127.0.0.1") as slow:
        slow.connect(("127.0.0.1", proxy.port))
        with pytest.raises(OSError, match=r"EOF|closed|pipe|reset"):
            drip(slow, b"GET / HTTP/1.1\r\nX-Slow: " + b"z" * 300)

    # A visitor who sheds their cookie and claims other addresses is still counted as one.
    for attempt in range(6):
        visitor.cookies["codebreaker_browser"] = f"{attempt:022}"
        visitor.headers["X-Forwarded-For"] = f"198.51.100.{attempt}"
        status = visitor.post("/player/name", {"csrf_token": page.fields["csrf_token"]}).status
        assert status == (422 if attempt < 5 else 429)


FOLDER = "/games"  # Also how the path of a finished game begins.
WHOLE_PATH = {"location / ": f"location / {{ return 418; }} location {FOLDER}/ "}
FOLDER_TAKEN_OFF = WHOLE_PATH | {"http://codebreaker;": "http://codebreaker/;"}


@pytest.fixture
def in_a_folder(start_app, closing, tmp_path):
    """Starts the site in a folder of another, which answers 418 to everything else."""

    def start(changes):
        app = start_app(public_url=f"https://example.org{FOLDER}", trusted_proxies=1, rate_limits=False)
        return closing(Proxy(tmp_path, [closing(in_this_process(app))], changes))

    return start


def addresses_in(page):
    """Whatever looks like an address of ours, in any header or attribute, or in the text."""
    for name, value in page.headers.items():
        yield from re.findall("Path=([^;]*)", value) if name == "Set-Cookie" else re.findall("^/.*", value)
    yield from re.findall(r"""=\s*["'](/[^"']*)""", page.text)
    yield from re.findall(r"(?:https?://|>\s*)(?:example\.org|127\.0\.0\.1:\d+)([^\s\"'<]*)", page.text)


def test_every_page_form_and_redirect_stays_in_the_folder(in_a_folder, visit, command, start_app, clock):
    """The pages are found by crawling and from the URL map, so a new one is tried without being listed."""
    file = max(FORMATS.glob("*.sqlite3"))
    command("restore", file)
    app, notes = start_app(rate_limits=False), notes_on(file)
    browsers = come_back(app, clock, notes)
    requests = crawl(app, browsers, starts_of(notes, browsers), pages_of_a_kind=1)
    plain = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments]
    requests += [Request("ada", "GET", rule.rule) for rule in plain]

    proxy, visitors, tokens = in_a_folder(WHOLE_PATH), {}, {}
    for who, cookie in notes["cookies"].items():
        visitor = visitors[who] = visit(proxy, proxy.tls)
        visitor.cookies["codebreaker_browser"] = cookie
        tokens[who] = visitor.open(f"{FOLDER}/").fields["csrf_token"]

    def moved(fields):
        return [(name, FOLDER + value if value.startswith("/") else value) for name, value in fields]

    def order(request):
        """Posts come last, and last of all those that take away what others need."""
        return request.method, bool(
            re.search("delete|sign-out|leave|abandon|remove|switch|add", request.path)
        )

    missing = visitors["ada"].request("GET", f"{FOLDER}/no-such-page")
    found, redirects = {(each, "") for each in addresses_in(missing) if each != f"{FOLDER}/no-such-page"}, 0
    for request in sorted(requests, key=order):
        visitor, address = visitors[request.who], f"{FOLDER}{request.path}?{urlencode(moved(request.query))}"
        if request.method == "GET":
            pages = [visitor.request("GET", address, headers=headers) for headers in ({}, HTMX)]
        else:
            fields = [*moved(request.form), ("csrf_token", tokens[request.who])]
            pages = [visitor.post(address, fields, htmx=False)]
            redirects += pages[0].status == 303
        for page in pages:
            assert page.status < 500, request
            assert "X-Codebreaker" in page.headers, request
            found |= {(each, request.path) for each in addresses_in(page)}
    assert redirects > 20

    routes = app.url_map.bind("localhost")

    def leads_somewhere(address):
        path = urlsplit(address).path
        rest = path.removeprefix(FOLDER) or "/"
        return f"{path}/".startswith(f"{FOLDER}/") and (routes.test(rest) or routes.test(rest, "POST"))

    assert [each for each in sorted(found) if not leads_somewhere(each[0])] == []
    assert len({address for address, _ in found}) > 100


@pytest.mark.parametrize("changes", [WHOLE_PATH, FOLDER_TAKEN_OFF], ids=["whole path", "folder taken off"])
def test_a_game_is_played_and_shown_in_the_folder(in_a_folder, visit, changes):
    proxy = in_a_folder(changes)
    visitor = visit(proxy, proxy.tls)
    page = visitor.open(f"{FOLDER}/")
    assert [f"Path={FOLDER};" in cookie for cookie in page.headers.get_all("Set-Cookie")] == [True, True]
    for linked in BeautifulSoup(page.text, "html.parser").select("link[href], script[src]"):
        assert visitor.request("GET", linked.get("href") or linked["src"]).status == 200
    key = page.fields["game"]
    visitor.finish_game()
    assert visitor.open(f"{FOLDER}/games/{key}").over
