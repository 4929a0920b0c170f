"""Signing in with a recovery code or a link, and the groups that the browser's guest brings along."""

from collections.abc import Sequence

from flask import request

from webapp.storage.groups import ownership
from webapp.storage.groups.models import Group
from webapp.storage.players.models import Player
from webapp.web import visitor


def guests_groups() -> Sequence[tuple[Group, str | None]]:
    """The form asks about each, since on a shared device the guest may have been somebody else."""
    guest = visitor.viewer()
    return ownership.held_by(guest) if guest and guest.name is None else ()


def sign_in(player: Player) -> None:
    guest = visitor.viewer()
    if guest and guest.name is None:
        ownership.bring_along(guest, player, request.form)  # A ticked box has the key of its group.
    visitor.sign_in(player)
