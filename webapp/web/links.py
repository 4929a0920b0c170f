"""Links meant for someone else, at an address that their device can reach."""

import ipaddress
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import current_app, request, url_for
from markupsafe import Markup

from webapp.settings import Settings
from webapp.storage.joining.models import Invitation

# Containers, virtual machines and VPNs have adapters too, on networks where no phone is.
# Linux and macOS give an adapter a short name, and Windows that of its driver.
_VIRTUAL_ADAPTERS = re.compile(
    "^(br-|bridge|cni|docker|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vm|wg|zt)"
    "|anyconnect|bluetooth|fortinet|hamachi|hyper-v|juniper|loopback|nordlynx|pangp|tailscale|tunnel|virtual"
    "|vpn|wan miniport|wi-fi direct|wintun|wireguard|zerotier",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Link:
    url: str
    short_code: str | None = None

    @property
    def is_local(self) -> bool:
        """Whether it opens on the server's own computer alone."""
        return _means_this_computer(self.url)

    @property
    def where_to_type(self) -> str:
        """The address of /join without its scheme, for people to type."""
        return self.url.rpartition("/")[0].partition("//")[2]

    @property
    def qr_code(self) -> Markup:
        return _draw_qr_code(self.url)


def for_others(path: str) -> Link:
    """A path from `url_for`, as a whole address. Its host may differ from the one that the visitor uses."""
    return Link(_root() + path.removeprefix(request.script_root))


def to_invitation(invitation: Invitation) -> Link:
    link = for_others(url_for("joining.invited", code=invitation.code))
    return replace(link, short_code=f"{invitation.code[:3]} {invitation.code[3:]}")


def network_roots(host: str, port: int) -> list[str]:
    """Where other devices reach a server that listens on `host`, the likeliest first."""
    bound = ipaddress.ip_address(host)
    addresses = _own_addresses() if bound.is_unspecified else [bound]
    return [
        f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"
        for address in addresses
        if address.version == bound.version and not address.is_loopback and not address.is_link_local
    ]


def _root() -> str:
    settings: Settings = current_app.config["SETTINGS"]
    if settings.public_url:
        return settings.public_url
    # Only `codebreaker serve` says where it listens. A laptop changes networks, so ask each time.
    listening = current_app.config.get("LISTENING")
    roots = network_roots(*listening) if listening and _means_this_computer(request.root_url) else []
    return roots[0] + request.script_root if roots else request.root_url.removesuffix("/")


def _own_addresses() -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    adapters = sorted(ifaddr.get_adapters(), key=lambda each: bool(_VIRTUAL_ADAPTERS.search(each.nice_name)))
    return [
        ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in adapters
        for each in adapter.ips
    ]


def _means_this_computer(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        if host.rpartition(".")[2] == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified


@lru_cache(maxsize=256)  # It takes milliseconds, and a room's view draws the same one again and again.
def _draw_qr_code(url: str) -> Markup:
    """Black on white in any theme, since not every camera reads the reverse."""
    code = segno.make_qr(url, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
