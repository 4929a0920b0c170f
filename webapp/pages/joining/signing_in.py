"""Signing in with a recovery code or a link, and what the browser's guest brings along."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import request

from webapp.storage.groups import ownership
from webapp.storage.groups.models import Group
from webapp.storage.learn import learning, path
from webapp.storage.players import players
from webapp.storage.players.models import Player
from webapp.web import visitor


class Belongings(NamedTuple):
    """The form asks about each, since on a shared device the guest may have been somebody else."""

    groups: Sequence[tuple[Group, str | None]]
    has_learnt: bool
    may_be_a_pupil: bool


def guests_belongings() -> Belongings | None:
    guest = visitor.viewer()
    if guest is None or guest.name:
        return None
    groups = ownership.held_by(guest)
    has_learnt = path.progress(guest).has_begun or bool(learning.numbers_solved(guest))
    may_be_a_pupil = bool(guest.nickname) or any(name for _group, name in groups)
    return Belongings(groups, has_learnt, may_be_a_pupil) if groups or has_learnt else None


def sign_in(player: Player) -> None:
    guest = visitor.viewer()
    players.lock_player(player.id)
    if guest and guest.name is None:
        ownership.bring_along(guest, player, request.form)  # A ticked box has the key of its group.
        if "learning" in request.form:
            path.copy(guest, player)
            learning.copy_solved(guest, player)
    visitor.sign_in(player)
