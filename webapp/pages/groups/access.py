"""Who may see a group, and who may change it. Every route of a group starts here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn

from flask import Response, abort, request, url_for

from webapp.language import _
from webapp.storage.groups import group_members, group_rounds, groups, seat_requests
from webapp.storage.groups.models import Group, GroupRound, Member, RequestState, SeatRequest
from webapp.storage.players.models import Player, Receipt
from webapp.web import htmx, polling, returning, visitor
from webapp.web.once import once

# Limits for a whole group, so in a larger one each member polls less often.
POLLS_A_SECOND = 40
REDRAWS_A_SECOND = 10


@dataclass(frozen=True)
class GroupAccess:
    """A group, and one player's role in it: owner, member or neither."""

    player: Player | None
    group: Group
    member: Member | None
    latest_round: GroupRound | None
    size: int

    @property
    def is_owner(self) -> bool:
        return self.player is not None and self.player.id == self.group.owner_id

    @property
    def is_guest(self) -> bool:
        return not (self.player and self.player.name)

    @property
    def is_inside(self) -> bool:
        return self.is_owner or self.member is not None

    @property
    def home(self) -> str:
        return url_for("group.home", key=self.group.key)

    @property
    def round_to_play(self) -> GroupRound | None:
        """The open round, unless its code is their own."""
        latest = self.latest_round
        is_theirs = latest and self.player and latest.was_typed_by(self.player.id)
        return latest if latest and latest.is_open and not is_theirs else None

    def seat_request(self) -> SeatRequest | None:
        """An outsider's request to take over a member's name on this device."""
        if self.is_inside or not self.player:
            return None
        asked = seat_requests.by_player(self.group, self.player.id)
        return asked if asked and asked.member.name else None

    def context(self, shows_guesses: bool = False) -> dict[str, Any]:
        """What every template of a group gets. The owner sees on each page who asks to come back in."""
        asking = seat_requests.waiting_in(self.group) if self.is_owner else ()
        rate = REDRAWS_A_SECOND if shows_guesses else POLLS_A_SECOND
        return {
            "group": self.group,
            "you": self.member,
            "is_owner": self.is_owner,
            "asking": asking,
            "poll_seconds": 1 if self.is_owner else max(2, self.size // rate),
        }

    def answer_poll(self, shows_guesses: bool = False) -> None:
        """Aborts a poll with 204 or a reload, unless a fragment is due. Members ignore most writes."""
        if not polling.is_poll():
            return
        shown = request.args.get("revision", -1, type=int)
        oldest_good = max(self.group.reload_revision, self.member.reload_revision if self.member else 0)
        is_waiting = (asked := self.seat_request()) and asked.state == RequestState.WAITING
        if not ((self.is_inside or is_waiting) and oldest_good <= shown <= self.group.revision):
            abort(htmx.go_to(self.home))
        if not (self.is_owner or shows_guesses):
            abort(Response(status=204))
        polling.stop_if_unchanged(self.group.revision)

    def check_inside(self) -> None:
        if self.is_inside:
            return
        reason = _("Only members can see this group. To join it, ask its owner for the code.")
        # On a shared tablet, a pupil who made way must not be sent to the next one's seat.
        was_inside = self.player and group_members.former_name(self.group, self.player) is not None
        for other in () if was_inside else visitor.roster().players:
            if _load(self.group.key, other).is_inside:
                name = other.name or other.nickname
                reason = (
                    _("{name} is in this group. Switch to them in the menu.", name=name)
                    if name
                    else _("This browser's guest is in this group. Switch to them in the menu.")
                )
        returning.refuse(403, reason, _("Join with a code"), url_for("joining.enter"))

    def check_owner(self) -> None:
        self.check_inside()
        if not self.is_owner:
            abort(403, _("Only the group's owner can do that."))

    def round(self, number: int) -> GroupRound:
        return group_rounds.find(self.group, number) or abort(404, _("This group has no such round."))

    def find_member(self, member_id: int) -> Member:
        return group_members.find(self.group, member_id) or abort(
            404, _("They are not in this group any more.")
        )


def as_anyone(key: str) -> GroupAccess:
    return _load(key, visitor.viewer())


def as_member(key: str) -> GroupAccess:
    """Refuses all but the members and the owner."""
    access = as_anyone(key)
    access.check_inside()
    return access


def as_owner(key: str) -> GroupAccess:
    access = as_anyone(key)
    access.check_owner()
    return access


def locked(key: str, player: Player) -> GroupAccess:
    """Inside a transaction, with the player already locked."""
    return GroupAccess(player, *groups.lock(key, player) or _no_such_group(key))


@contextmanager
def owners_change(key: str, then: str = "group.home") -> Iterator[tuple[GroupAccess, Receipt]]:
    """A transaction for the owner alone. Its receipt leads to the group's page `then`."""
    with once() as receipt:
        access = locked(key, visitor.lock_player())
        access.check_owner()
        receipt.address = url_for(then, key=key)
        yield access, receipt


def _load(key: str, player: Player | None) -> GroupAccess:
    return GroupAccess(player, *groups.find(key, player) or _no_such_group(key))


def _no_such_group(key: str) -> NoReturn:
    if polling.is_poll():
        abort(htmx.go_to(url_for("group.home", key=key)))
    reason = _("There is no such group. Its owner may have deleted it.")
    returning.refuse(404, reason, _("Your groups"), url_for("groups.index"))
