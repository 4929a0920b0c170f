"""Where "back" leads: to the board that the player left, which may not be the rated one at /."""

import re
from typing import Any, NoReturn

from flask import Flask, abort, current_app, g, request, session, url_for

from webapp.language import Message

# Links to these get `?back=` with the board's address, so each tab keeps its own. Others use the session.
_DETOURS = {"play.how_to_play", "account.name", "account.add", "account.code"}
# These blueprints' pages are about one player, so a switch of player must not return to them.
_PERSONAL = {"account", "devices"}


def init_app(app: Flask) -> None:
    app.url_defaults(_carry_board)
    app.jinja_env.globals.update(last_board=last_board, this_page=this_page)


def remember(address: str) -> None:
    """The page being drawn is the board at this address."""
    g.board = address
    if session.get("board") != address:  # A session that is written to is signed and sent again.
        session["board"] = address


def forget_this_board() -> None:
    """It has gone, or is not this player's, so its error page must not lead back to it."""
    if session.get("board") == request.script_root + request.path:
        del session["board"]


def last_board() -> str | None:
    return _board_of_this_tab() or session.get("board")


def this_page() -> str:
    """An address that shows this page again, for whoever is playing by then."""
    if "board" in g:
        return str(g.board)
    if request.blueprint in _PERSONAL or not _can_be_shown():
        return url_for("player.own")
    return request.script_root + request.full_path.removesuffix("?")


def page_that_asked() -> str:
    """Where to redirect a request that is not acted on: to the page that sent it, if that is known."""
    is_own_page = request.method == "POST" and _can_be_shown()
    if request.blueprint in _PERSONAL or is_own_page:
        return this_page()
    path = (request.referrer or "").removeprefix(request.host_url[:-1])
    is_download = request.endpoint in {"player.download", "player.workbook"}
    return (None if is_download else on_this_site(path)) or url_for("player.own")


def on_this_site(address: str | None) -> str | None:
    return address if address and re.fullmatch(r"/(?![/\\])[!-~]{0,2000}", address) else None


def refuse(status: int, reason: str | Message, label: str, address: str) -> NoReturn:
    """An error page whose button leads to what the visitor can do instead."""
    g.error_button = (label, address)
    abort(status, str(reason))


def _can_be_shown() -> bool:
    return current_app.url_map.bind("").test(request.path, "GET")


def _board_of_this_tab() -> str | None:
    return g.get("board") or on_this_site(request.args.get("back"))


def _carry_board(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint in _DETOURS:
        values.setdefault("back", _board_of_this_tab())
