"""Taking a name, and moving players between browsers: add, switch, recover, sign out, delete."""

import hmac

from flask import Blueprint, Response, abort, current_app, flash, make_response, request, url_for

from webapp.language import Message, _
from webapp.names import BadNameError, name_key
from webapp.pages.joining import signing_in
from webapp.storage.database.base import new_key
from webapp.storage.groups import groups
from webapp.storage.joining import device_links
from webapp.storage.players import players
from webapp.storage.players.models import Player
from webapp.web import forms, htmx, limits, returning, visitor
from webapp.web.notices import Notice
from webapp.web.once import answer, once

blueprint = Blueprint("account", __name__, url_prefix="/player")


@blueprint.route("/name", methods=["GET", "POST"])
@limits.per_post(limits.NAMES)
def name() -> Response:
    """A guest takes a name, and their games come along."""
    if request.method == "GET":
        viewer = visitor.viewer()
        return htmx.go_to(url_for(".rename")) if viewer and viewer.name else _page("name")
    typed = request.form.get("name", "")
    try:
        with once() as receipt:
            player = visitor.lock_player()
            if player.name:
                raise visitor.OtherPlayerError
            _refuse_a_name_from_here(typed)
            players.rename(player, typed)
            receipt.address = _issue_code(player, "named")
    except BadNameError as error:
        return _page("name", error)
    return answer(receipt)


@blueprint.route("/add", methods=["GET", "POST"])
@limits.per_post(limits.NAMES)
def add() -> Response:
    """Another player for this browser, who starts with no games."""
    if request.method == "GET":
        return _page("add")
    typed = request.form.get("name", "")
    try:
        with once() as receipt:
            browser = visitor.locked_browser()
            _refuse_a_name_from_here(typed)
            player = players.create(browser, visitor.now(), typed)
            players.switch_to(browser, player)
            receipt.address = _issue_code(player, "welcome")
    except BadNameError as error:
        return _page("add", error)
    return answer(receipt)


@blueprint.route("/rename", methods=["GET", "POST"])
@limits.per_post(limits.NAMES)
def rename() -> Response:
    if request.method == "GET":
        return _page("rename", player=_named_viewer())
    try:
        with visitor.acting_browser():
            player = _lock_posted()
            players.rename(player, request.form.get("name", ""))
    except BadNameError as error:
        return _page("rename", error, player=player)
    flash(_("You are now {name}.", name=player.name))
    return htmx.go_to(url_for("player.own"))


@blueprint.post("/switch")
def switch() -> Response:
    with visitor.acting_browser() as browser:
        players.switch_to(browser, _lock_posted())
    return htmx.go_to(returning.on_this_site(request.form.get("back")) or url_for("play.board"))


@blueprint.route("/recover", methods=["GET", "POST"])
@limits.per_post(limits.RECOVERY_CODES)
def recover() -> Response:
    if request.method == "GET":
        return _page("recover", belongings=signing_in.guests_belongings())
    with once() as receipt:
        player = players.find_by_recovery_code(request.form.get("code", ""))
        if player is None:
            reason = _("No player has this recovery code. It has 24 characters, and only the newest works.")
            abort(_page("recover", reason, belongings=signing_in.guests_belongings()))
        signing_in.sign_in(player)
        receipt.address = url_for("player.own")
    flash(_("Welcome back, {name}.", name=player.name))
    return answer(receipt)


@blueprint.route("/code", methods=["GET", "POST"])
def new_code() -> Response:
    if request.method == "GET":
        return _page("new_code", player=_named_viewer())
    with once() as receipt:
        player = _lock_posted()
        if player.name is None:
            abort(409, _("A guest has no recovery code. Take a name first."))
        receipt.address = _issue_code(player, "leaving" if forms.is_on(request.form.get("leaving")) else None)
    return answer(receipt)


@blueprint.get("/code/<key:ticket>")
def code(ticket: str) -> Response:
    """The code is derived again from the ticket and this browser's cookie, and shown if it still works."""
    player, issued = _named_viewer(), players.recovery_code(_entropy(ticket))
    is_current = players.find_by_recovery_code(issued) is player
    occasion = request.args.get("occasion")
    return _page("code", code=issued, player=player, occasion=occasion) if is_current else _page("void_code")


@blueprint.route("/sign-out", methods=["GET", "POST"])
def sign_out() -> Response:
    if request.method == "GET":
        return _page("sign_out", player=_named_viewer())
    with once() as receipt:
        browser, player = visitor.locked_browser(), _lock_posted()
        if player.name is None:
            abort(
                409,
                _("A guest who signed out could never come back. Take a name first, or delete the games."),
            )
        players.sign_out(browser, player)
        receipt.address, receipt.notice = url_for("player.own"), Notice.SIGNED_OUT.name
    return answer(receipt)


@blueprint.route("/sign-out-others", methods=["GET", "POST"])
def sign_out_others() -> Response:
    if request.method == "GET":
        return _page("sign_out_others", player=_named_viewer())
    with once() as receipt:
        browser, player = visitor.locked_browser(), _lock_posted()
        players.sign_out_elsewhere(browser, player)
        device_links.withdraw(player)
        receipt.address, receipt.notice = url_for("player.own"), Notice.SIGNED_OUT_ELSEWHERE.name
    return answer(receipt)


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> Response:
    if request.method == "GET":
        return _ask_to_delete()
    try:
        with once(alone=True) as receipt:
            players.remove(_lock_posted())
            receipt.address, receipt.notice = url_for("player.own"), Notice.PLAYER_DELETED.name
    except groups.OwnsGroupsError:
        return _ask_to_delete(409)
    return answer(receipt)


def _ask_to_delete(status: int = 200) -> Response:
    viewer = visitor.viewer()
    if viewer is None:
        return htmx.go_to(url_for("player.own"))
    return make_response(_page("delete", player=viewer, own_groups=groups.owned_by(viewer.id)), status)


def _refuse_a_name_from_here(typed: str) -> None:
    """Somebody who is signed in here needs no recovery code, only the menu."""
    here = players.roster(visitor.browser_key())
    for player in here.players:
        if player.name_key == name_key(typed):
            raise BadNameError(
                Message("{name} is in this browser already. Type the new player's name.", name=player.name)
                if player is here.playing
                else Message(
                    "{name} is in this browser already. Switch to them in the menu.", name=player.name
                )
            )


def _named_viewer() -> Player:
    viewer = visitor.viewer()
    if viewer is None or viewer.name is None:
        abort(htmx.go_to(url_for("player.own")))
    return viewer


def _lock_posted() -> Player:
    """The player whom the form names, who must be signed in here."""
    wanted = forms.whole_number(request.form.get("player"))
    signed_in = any(each.id == wanted for each in players.roster(visitor.browser_key()).players)
    player = players.lock_player(wanted) if wanted and signed_in else None
    if player is None:
        abort(403, _("That player is not signed in to this browser."))
    return player


def _issue_code(player: Player, occasion: str | None) -> str:
    """Returns the address of the page that shows it."""
    ticket = new_key()
    players.issue_recovery_code(player, _entropy(ticket))
    return url_for(".code", ticket=ticket, occasion=occasion)


def _entropy(ticket: str) -> bytes:
    seed = f"{visitor.browser_key()} {ticket}"
    return hmac.digest(current_app.config["SECRET_KEY"].encode(), seed.encode(), "sha256")


def _page(template: str, reason: object = None, **context: object) -> Response:
    return forms.render(f"players/account/{template}.html", reason=reason, **context)
