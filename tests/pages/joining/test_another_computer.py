"""A host and a friend in two network namespaces, joined by a cable and by nothing else."""

import re
import subprocess
import sys
import uuid
from contextlib import ExitStack

import pytest

from tests.hosting.servers import COMMAND, Server

HOST, FRIEND = "192.168.77.1", "192.168.77.2"

# Each step opens a path, or sends the first form with these fields. Prints the last address and page.
BROWSE = """
import sys, urllib.parse, urllib.request, bs4
address, *steps = sys.argv[1:]
browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
answer = browser.open(address, timeout=30)
for step in steps:
    if step.startswith("/"):
        answer = browser.open(urllib.parse.urljoin(address, step), timeout=30)
        continue
    form = bs4.BeautifulSoup(answer.read(), "html.parser").select_one("main form")
    fields = {each["name"]: each["value"] for each in form.select("[type=hidden]")}
    sent = urllib.parse.urlencode(fields | dict(urllib.parse.parse_qsl(step))).encode()
    answer = browser.open(urllib.parse.urljoin(answer.url, form["action"]), sent, timeout=30)
print(answer.url, ascii(answer.read().decode()))
"""


def ip(line):
    subprocess.run(["ip", *line.split()], check=True, capture_output=True)


@pytest.fixture
def computers():
    """The commands that run a program on the host's computer, and on the friend's."""
    host, friend = (f"codebreaker-{uuid.uuid4().hex[:8]}" for _ in range(2))
    with ExitStack() as stack:
        try:
            for name in (host, friend):
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
            ip(f"-n {host} link add eth0 type veth peer name eth0 netns {friend}")
        except (FileNotFoundError, subprocess.CalledProcessError):
            pytest.skip("Needs Linux, iproute2 and the right to make network namespaces.")
        for name, address in ((host, HOST), (friend, FRIEND)):
            ip(f"-n {name} address add {address}/24 dev eth0")
            ip(f"-n {name} link set eth0 up")
            ip(f"-n {name} link set lo up")
        yield [["ip", "netns", "exec", name] for name in (host, friend)]


def browse(computer, address, *steps):
    command = [*computer, sys.executable, "-c", BROWSE, address, *steps]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.split(" ", 1)


def test_a_link_made_on_loopback_opens_on_another_computer(computers, tmp_path):
    host, friend = computers
    with Server(tmp_path, "serve", "--host", "0.0.0.0", command=[*host, *COMMAND]) as server:
        at_home = f"http://127.0.0.1:{server.port}"
        address, page = browse(host, f"{at_home}/player/name", "name=Ada", "/player/device", "")
        assert address.startswith(at_home)
        assert "this computer alone" not in page
        link = re.search(r'id="link"[^>]*>([^<]*)', page)[1]
        assert link.startswith(f"http://{HOST}:{server.port}/")
        assert f"http://{HOST}:{server.port}/" in server.greeting
        assert "█▀" in server.greeting

        assert re.search(r"<h1>(<bdi>)?Ada", browse(friend, link, "")[1])
