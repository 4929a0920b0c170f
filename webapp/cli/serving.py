"""`codebreaker serve`."""

import errno
import io
import ipaddress
import logging
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace

import click
import segno

from webapp.cli.data import setting, with_settings
from webapp.settings import Settings, read_public_url


@click.command()
@setting(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets phones on your network play.",
)
@setting(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@setting("--no-browser", is_flag=True, help="Do not open a browser.")
@setting(
    "--public-url",
    default="",
    metavar="URL",
    help="The address in links meant for others. Default: the one that the visitor came by.",
)
@with_settings
def serve(host: str, port: int, no_browser: bool, public_url: str, settings: Settings) -> None:
    """Run the game. This is what `codebreaker` alone does."""
    # Imported late, so that the other commands start without Flask.
    from webapp.app import create_app, running
    from webapp.cli import http_server

    settings = replace(settings, public_url=read_public_url(public_url))
    with listen(host, port) as listener:
        app = create_app(settings)
        app.config["LISTENING"] = listener.getsockname()[:2]
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        with running(app), suppress(KeyboardInterrupt):
            address = announce(listener, settings)
            if not no_browser and _has_a_screen():
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            http_server.run(app, listener)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is already in use. Choose another with --port."
            ) from error
        reason = (error.strerror or str(error)).split(" (while")[0]
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {reason}.") from error
    # From the very first connection. Without it, the body of each answer waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def announce(listener: socket.socket, settings: Settings) -> str:
    """Print where the game is, and return the address for this computer."""
    from webapp.web import links

    host, port = listener.getsockname()[:2]
    public_url = settings.public_url
    roots = [public_url] if public_url else links.network_roots(host, port)
    bound = ipaddress.ip_address(host)
    if bound.is_unspecified:
        host = "127.0.0.1" if bound.version == 4 else "::1"
    address = f"http://{f'[{host}]' if bound.version == 6 else host}:{port}{settings.path_prefix}/"
    click.echo(f"Codebreaker is at {address}")
    if roots:
        who = "Others" if public_url else "Phones on the same network"
        click.echo(f"{who} can open {' or '.join(f'{root}/' for root in roots)}")
        _print_qr_code(f"{roots[0]}/")
    click.echo("Press Ctrl-C to stop.")
    return address


def _print_qr_code(url: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    with suppress(UnicodeEncodeError):  # A console without block characters still has the address.
        drawing.getvalue().encode(sys.stdout.encoding)
        for line in drawing.getvalue().splitlines():
            click.secho(line, fg="bright_white", bg="black")  # A light theme would invert the code.


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
