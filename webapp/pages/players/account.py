"""Taking a name, and moving players between browsers: add, switch, recover, sign out, delete."""

import hmac
from contextlib import suppress

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    flash,
    make_response,
    render_template,
    request,
    url_for,
)
from werkzeug.exceptions import HTTPException

from webapp.names import BadNameError, name_key
from webapp.storage import players
from webapp.storage.database import writing
from webapp.storage.models import Player, new_key
from webapp.web import forms, htmx, limits, visitor

# After a switch, these pages show themselves again for the other player.
_PLACES_TO_STAY = {"challenges.board", "daily.board", "daily.today", "leaderboard.show", "player.own"}

blueprint = Blueprint("account", __name__, url_prefix="/player")


@blueprint.route("/name", methods=["GET", "POST"])
def name() -> Response:
    """A guest takes a name, and their games come along."""
    if request.method == "GET":
        viewer = visitor.viewer()
        return htmx.go_to(url_for(".rename")) if viewer and viewer.name else _page("name")
    typed = request.form.get("name", "")
    try:
        with writing():
            player = visitor.lock_player()
            if player.name is None:
                _refuse_another_players_name(typed)
                players.rename(player, typed)
            elif player.name_key != name_key(typed):
                abort(409, f"This browser is now playing as {player.name}. Add a player to use another name.")
            code = _issue_code(player)
    except BadNameError as error:
        return _page("name", error)
    return _page("code", code=code, player=player, welcome=True, leaving=False)


@blueprint.route("/add", methods=["GET", "POST"])
def add() -> Response:
    """Another player for this browser, who starts with no games."""
    if request.method == "GET":
        return _page("add")
    typed = request.form.get("name", "")
    try:
        with writing():
            browser = visitor.lock_browser()
            _refuse_another_players_name(typed)
            player = players.playing_in(visitor.browser_key())
            if player is None or player.name_key != name_key(typed):  # Or else the form came twice.
                player = players.create(browser, visitor.now(), typed)
            players.switch_to(browser, player)
            code = _issue_code(player)
    except BadNameError as error:
        return _page("add", error)
    return _page("code", code=code, player=player, welcome=True, leaving=False)


@blueprint.route("/rename", methods=["GET", "POST"])
def rename() -> Response:
    if request.method == "GET":
        return _page("rename", player=_named_viewer())
    try:
        with writing():
            player = _lock_posted()
            players.rename(player, request.form.get("name", ""))
    except BadNameError as error:
        return _page("rename", error, player=player)
    flash(f"You are now {player.name}.")
    return htmx.go_to(url_for("player.own"))


@blueprint.post("/switch")
def switch() -> Response:
    with writing():
        players.switch_to(visitor.lock_browser(), _lock_posted())
    with suppress(HTTPException):
        endpoint, values = current_app.url_map.bind("").match(request.form.get("back", ""))
        if endpoint in _PLACES_TO_STAY:
            return htmx.go_to(url_for(endpoint, **values))
    return htmx.go_to(url_for("play.board"))


@blueprint.route("/recover", methods=["GET", "POST"])
def recover() -> Response:
    if request.method == "GET":
        return _page("recover")
    limits.count(limits.RECOVERY_CODES, visitor.browser_key())
    with writing():
        if player := players.find_by_recovery_code(request.form.get("code", "")):
            players.switch_to(visitor.lock_browser(), player)
    if player is None:
        return _page(
            "recover", "No player has this recovery code. It has 24 characters, and only the newest works."
        )
    flash(f"Welcome back, {player.name}.")
    return htmx.go_to(url_for("player.own"))


@blueprint.route("/code", methods=["GET", "POST"])
def new_code() -> Response:
    if request.method == "GET":
        return _page("new_code", player=_named_viewer())
    with writing():
        player = _lock_posted()
        if player.name is None:
            abort(409, "A guest has no recovery code. Take a name first.")
        code = _issue_code(player)
    return _page(
        "code", code=code, player=player, welcome=False, leaving=forms.is_on(request.form.get("leaving"))
    )


@blueprint.route("/sign-out", methods=["GET", "POST"])
def sign_out() -> Response:
    if request.method == "GET":
        return _page("sign_out", player=_named_viewer())
    with writing():
        browser, player = visitor.lock_browser(), _lock_posted()
        if player.name is None:
            abort(
                409, "A guest who signed out could never come back. Take a name first, or delete the games."
            )
        players.sign_out(browser, player)
    flash(f"{player.name} is signed out of this browser.")
    return htmx.go_to(url_for("player.own"))


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> Response:
    if request.method == "GET":
        viewer = visitor.viewer()
        return _page("delete", player=viewer) if viewer else htmx.go_to(url_for("player.own"))
    with writing():
        player = _lock_posted()
        who = player.name or "The guest"
        players.remove(player)
    flash(f"{who} and all their games are deleted.")
    return htmx.go_to(url_for("player.own"))


def _refuse_another_players_name(typed: str) -> None:
    """Somebody who is signed in here needs no recovery code, only the menu."""
    here = players.roster(visitor.browser_key())
    for player in here.players:
        if player is not here.playing and player.name_key == name_key(typed):
            raise BadNameError(f"{player.name} is in this browser already. Switch to them in the menu.")


def _named_viewer() -> Player:
    viewer = visitor.viewer()
    if viewer is None or viewer.name is None:
        abort(htmx.go_to(url_for("player.own")))
    return viewer


def _lock_posted() -> Player:
    """The player that the form was drawn for, which a switch in another tab must not change."""
    visitor.lock_browser()
    wanted = forms.whole_number(request.form.get("player"))
    signed_in = any(each.id == wanted for each in players.roster(visitor.browser_key()).players)
    player = players.lock_player(wanted) if wanted and signed_in else None
    if player is None:
        abort(403, "That player is not signed in to this browser.")
    return player


def _issue_code(player: Player) -> str:
    """The same form sent twice gives the same code, so a reload never voids one that was written down."""
    seed = f"{visitor.browser_key()} {player.id} {request.form.get('nonce') or new_key()}"
    entropy = hmac.digest(current_app.config["SECRET_KEY"].encode(), seed.encode(), "sha256")
    return players.issue_recovery_code(player, entropy)


def _page(template: str, reason: object = None, **context: object) -> Response:
    html = render_template(f"players/account/{template}.html", reason=reason, **context)
    return make_response(html, 422 if reason else 200)
