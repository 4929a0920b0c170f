"""/join and /join/CODE: a short code leads to whatever it is for, which draws its own invitation."""

from collections.abc import Callable

from flask import Blueprint, Response, make_response, render_template, request, url_for

from webapp.language import _
from webapp.storage.joining import invitations
from webapp.storage.joining.invitations import ALPHABET, CODE_LENGTH
from webapp.web import htmx, limits, visitor

_ECHOED_CHARACTERS = 30

InvitationPage = Callable[[str], Response]
_PAGES: dict[str, InvitationPage] = {}

blueprint = Blueprint("joining", __name__, url_prefix="/join")


def opens(kind: str) -> Callable[[InvitationPage], InvitationPage]:
    """Registers the view for one kind of invitation. It gets the key, shows on GET and accepts on POST."""
    return lambda page: _PAGES.setdefault(kind, page)


@blueprint.route("", methods=["GET", "POST"])
def enter() -> Response:
    if request.method == "GET":
        return make_response(render_template("joining/enter.html", code="", reason=None))
    code = invitations.tidy(request.form.get("code", ""))[:_ECHOED_CHARACTERS]
    return htmx.go_to(url_for(".invited", code=code) if code else url_for(".enter"))


@blueprint.route("/<code>", methods=["GET", "POST"])
@limits.per_post(limits.NAMES)
def invited(code: str) -> Response:
    code = invitations.tidy(code)
    if len(code) != CODE_LENGTH:
        return _refuse(
            code,
            _(
                "A code has {wanted} letters and digits, and this has {typed}.",
                wanted=CODE_LENGTH,
                typed=len(code),
            ),
        )
    if strange := [character for character in code if character not in ALPHABET]:
        return _refuse(code, _("No code has {character} in it. Look at it again.", character=strange[0]))
    # Only misses count, so a whole class can come in. Past the limit even a right code is
    # refused, or whoever tries codes in bulk would still learn which are right.
    limits.refuse_if_spent(limits.SHORT_CODES, visitor.browser_key())
    invitation = invitations.find(code)
    if invitation is None:
        limits.count(limits.SHORT_CODES, visitor.browser_key())
        return _refuse(code, _("Nothing has this code. Look at it again, or ask for a new one."))
    if invitation.expires_at <= visitor.now():
        return _refuse(code, _("This code is too old. Ask for a new one."))
    return _PAGES[invitation.kind](invitation.key)


def _refuse(code: str, reason: str) -> Response:
    page = render_template("joining/enter.html", code=code[:_ECHOED_CHARACTERS], reason=reason)
    return make_response(page, 404)
