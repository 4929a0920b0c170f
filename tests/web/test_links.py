import re
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from tests.hosting.remote import RemoteVisitor
from tests.hosting.servers import Server
from webapp.settings import SetupError, read_public_url
from webapp.web import links

EVERYWHERE, LOOPBACK = ("0.0.0.0", 8000), ("127.0.0.1", 8000)


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """A laptop with Docker on it."""
    named = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "eth0": ["169.254.3.4", ("fe80::1", 0, 2)],
        "wlan0": ["192.168.1.20", ("fd00::20", 0, 0)],
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in named.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    return found


def link(app, listening, came_by, path="/daily"):
    app.config["LISTENING"] = listening
    with app.test_request_context(base_url=came_by):
        made = links.for_others(path)
        return made.url, made.is_local


def test_a_link_has_the_address_that_others_can_reach(app):
    for listening, came_by, root, is_local in [
        (EVERYWHERE, "http://127.0.0.1:8000", "http://192.168.1.20:8000", False),
        (EVERYWHERE, "http://localhost:8000", "http://192.168.1.20:8000", False),
        (EVERYWHERE, "http://0.0.0.0:8000", "http://192.168.1.20:8000", False),
        (EVERYWHERE, "http://172.17.0.1:8000", "http://172.17.0.1:8000", False),
        (("::", 8000), "http://[::1]:8000", "http://[fd00::20]:8000", False),
        (LOOPBACK, "https://games.example.org", "https://games.example.org", False),
        (LOOPBACK, "http://127.0.0.1:8000", "http://127.0.0.1:8000", True),
        (None, "http://localhost:5000", "http://localhost:5000", True),
    ]:
        assert link(app, listening, came_by) == (f"{root}/daily", is_local)


@pytest.mark.parametrize("real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller"])
def test_on_windows_the_real_network_wins_over_vpns(adapters, real):
    drivers = [
        "WireGuard Tunnel",
        "TAP-Windows Adapter V9",
        "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "OpenVPN Data Channel Offload",
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        real,
    ]
    adapters[:] = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=f"10.0.0.{number}")])
        for number, name in enumerate(drivers, start=1)
    ]
    assert links.network_roots(*EVERYWHERE)[0] == "http://10.0.0.8:8000"


def test_a_computer_on_no_network_says_that_its_links_are_local(app, adapters):
    del adapters[1:]
    assert link(app, EVERYWHERE, "http://127.0.0.1:8000") == ("http://127.0.0.1:8000/daily", True)


def test_the_public_url_wins_and_has_its_own_prefix(start_app):
    app = start_app(public_url="https://example.org/games")
    for came_by, path in [("http://127.0.0.1:8000", "/daily"), ("http://inner/games", "/games/daily")]:
        assert link(app, EVERYWHERE, came_by, path) == ("https://example.org/games/daily", False)


def test_the_qr_code_is_of_the_link_and_needs_no_inline_style():
    url = "http://192.168.1.20:8000/join/KP7RXM"
    drawn = links.Link(url).qr_code
    modules = re.findall(r' d="(.*?)"', segno.make_qr(url, error="m").svg_inline())
    assert modules[0] in drawn
    assert "style" not in drawn


def test_a_public_url_is_tidied_or_refused():
    assert read_public_url(" https://example.org/games/ ") == "https://example.org/games"
    assert read_public_url("http://[fd00::20]:8000") == "http://[fd00::20]:8000"
    for wrong in (
        "example.org",
        "ftp://example.org",
        "https://",
        "https://example.org/?a=1",
        "http://a b",
        "http://a/b c",
        "http://a/../b",
    ):
        with pytest.raises(SetupError, match="take an address such as"):
            read_public_url(wrong)


def test_the_public_url_is_announced_and_used(tmp_path):
    options = ("--public-url", "https://example.org/")
    with Server(tmp_path, *options) as server, RemoteVisitor(server.port) as visitor:
        assert "Others can open https://example.org/\n" in server.greeting
        visitor.take_name("Ada")
        visitor.open("/player/device")
        assert ">https://example.org/player/device/" in visitor.submit().text
