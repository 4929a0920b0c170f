"""Use on another device: one browser shows a link, and the other confirms it."""

from typing import NoReturn

from flask import Blueprint, Response, abort, flash, make_response, render_template, request, url_for

from webapp.storage import device_links, players
from webapp.storage.database import writing
from webapp.storage.models import Player
from webapp.web import forms, htmx, links, visitor

blueprint = Blueprint("devices", __name__, url_prefix="/player/device")


@blueprint.get("")
def offer() -> str:
    player, key = _chosen_player(), visitor.browser_key()
    browser = players.find_browser(key)
    offered = device_links.offered(browser, player, visitor.now()) if browser and player else None
    link = None
    if offered and not offered.used_by_id:
        link = links.for_others(url_for(".arrive", token=device_links.token(key, offered.salt)))
    return render_template("joining/device.html", player=player, link=link, was_used=offered and not link)


@blueprint.post("")
def make_link() -> Response:
    with writing():
        browser, player = visitor.lock_browser(), _chosen_player()
        if player is None:
            return htmx.go_to(url_for(".offer"))
        device_links.offer(browser, visitor.browser_key(), player, visitor.now())
    return htmx.go_to(url_for(".offer", whose=player.id))


@blueprint.get("/<token>")
def arrive(token: str) -> Response:
    """Only asks, since chat apps and cameras open a link to preview it."""
    link = device_links.find(token, visitor.now())
    if link is None or link.used_by_id:
        _refuse_spent_link()
    return make_response(render_template("joining/arrive.html", player=players.find(link.player_id)))


@blueprint.post("/<token>")
def confirm(token: str) -> Response:
    with writing():
        browser, link = visitor.lock_browser(), device_links.find(token, visitor.now(), locked=True)
        if link is None or link.used_by_id not in (None, browser.id):
            _refuse_spent_link()
        if link.used_by_id is None and (player := players.find(link.player_id)):
            link.used_by_id = browser.id
            players.switch_to(browser, player)
            flash(f"Welcome back, {player.name}.")
    return htmx.go_to(url_for("player.own"))


def _chosen_player() -> Player | None:
    """Any named player of this browser; whoever is playing, unless another is asked for."""
    here = players.roster(visitor.browser_key())
    player = here.playing
    if "whose" in request.values:
        wanted = forms.whole_number(request.values["whose"])
        player = next((each for each in here.players if each.id == wanted), None)
        if player is None:
            abort(403, "That player is not signed in to this browser.")
    return player if player and player.name else None


def _refuse_spent_link() -> NoReturn:
    abort(
        404, "This link has been used, or is more than ten minutes old. Get a new one on your other device."
    )
