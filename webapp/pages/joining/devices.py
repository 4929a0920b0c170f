"""Use on another device: one browser shows a link, and the other confirms it."""

from flask import Blueprint, Response, abort, render_template, request, url_for

from webapp.language import Message, _
from webapp.pages.joining import signing_in
from webapp.storage.joining import device_links
from webapp.storage.joining.models import DeviceLink
from webapp.storage.players import players
from webapp.storage.players.models import Player
from webapp.web import forms, htmx, links, visitor
from webapp.web.notices import Notice
from webapp.web.once import answer, once

_SPENT = Message(
    "This link has been used, or is more than ten minutes old. Get a new one on your other device."
)

blueprint = Blueprint("devices", __name__, url_prefix="/player/device")


@blueprint.get("")
def offer() -> str:
    player, key = _chosen_player(), visitor.browser_key()
    browser = players.find_browser(key)
    offered = device_links.offered(browser, player, visitor.now()) if browser and player else None
    link = None
    if offered and not offered.is_used:
        link = links.for_others(url_for(".arrive", token=device_links.token(key, offered.salt)))
    return render_template("joining/device.html", player=player, link=link, was_used=offered and not link)


@blueprint.post("")
def make_link() -> Response:
    with visitor.acting_browser() as browser:
        player = _chosen_player()
        if player is None:
            return htmx.go_to(url_for(".offer"))
        device_links.offer(browser, visitor.browser_key(), player, visitor.now())
    return htmx.go_to(url_for(".offer", whose=player.id))


@blueprint.get("/<token>")
def arrive(token: str) -> str:
    """A GET only asks for confirmation, since chat apps and cameras open a link to preview it."""
    player = _player_of(_unused_link(token))
    return render_template("joining/arrive.html", player=player, belongings=signing_in.guests_belongings())


@blueprint.post("/<token>")
def confirm(token: str) -> Response:
    with once() as receipt:
        signing_in.sign_in(_player_of(_unused_link(token)))
        _unused_link(token, locked=True).is_used = True  # A player is locked before their links.
        receipt.address, receipt.notice = url_for("player.own"), Notice.SIGNED_IN.name
    return answer(receipt)


def _chosen_player() -> Player | None:
    """Any named player of this browser; whoever is playing, unless another is asked for."""
    here = players.roster(visitor.browser_key())
    player = here.playing
    if "whose" in request.values:
        wanted = forms.whole_number(request.values["whose"])
        player = next((each for each in here.players if each.id == wanted), None)
        if player is None:
            abort(403, _("That player is not signed in to this browser."))
    return player if player and player.name else None


def _unused_link(token: str, locked: bool = False) -> DeviceLink:
    return device_links.find_unused(token, visitor.now(), locked) or abort(404, _SPENT())


def _player_of(link: DeviceLink) -> Player:
    return players.find(link.player_id) or abort(404, _SPENT())
