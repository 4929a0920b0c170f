"""Runs the recipe in docs/hosting.md, on loopback and with a throwaway certificate."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from pathlib import Path

import pytest

from tests.hosting.stored import sound_games
from webapp.web.limits import NAMES

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")

pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="Needs nginx and openssl.")


class Proxy:
    def __init__(self, folder, servers):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.tls = make_certificate(folder)
        recipe = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
        here = {
            ":8001;": f":{servers[0].port};",
            ":8002;": f":{servers[1].port};",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/codebreaker": str(folder),
            "client_header_timeout 10s": "client_header_timeout 2s",
        }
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
    words = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -days 1 -subj /CN=test"
    for_loopback = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *words.split(), *for_loopback], cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "certificate.pem")


def drip(connection, request):
    for byte in request:
        connection.sendall(bytes([byte]))
        time.sleep(0.1)


def test_a_game_over_https_outlives_one_of_two_processes(serve, visit, closing, tmp_path, database_url):
    servers = [serve(secret_key="one key for every process", trusted_proxies=1) for _ in range(2)]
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
    for attempt in range(NAMES.an_address.amount + 1):
        visitor.cookies["codebreaker_browser"] = f"{attempt:022}"
        visitor.headers["X-Forwarded-For"] = f"198.51.100.{attempt % 250}"
        status = visitor.post("/player/name", {}).status
    assert status == 429
