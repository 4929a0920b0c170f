"""Who may see a group, and who may change it. Every route of a group starts here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from flask import abort, url_for
from werkzeug.utils import cached_property  # Python 3.11's own holds a lock, which can deadlock with a row's.

from webapp.storage.groups import group_members, group_rounds, groups
from webapp.storage.groups.models import Group, Member, Round, SeatRequest
from webapp.storage.players.models import Player, Receipt
from webapp.web import polling, returning, visitor
from webapp.web.once import once

PREFIX = "/<key:key>"


@dataclass(frozen=True)
class Visit:
    """A group, and what somebody is to it."""

    group: Group
    player: Player | None

    @cached_property
    def seat(self) -> Member | None:
        return group_members.seat_of(self.group, self.player)

    @cached_property
    def seat_request(self) -> SeatRequest | None:
        return group_members.request_by(self.group, self.player.id) if self.player else None

    @cached_property
    def latest_round(self) -> Round | None:
        return group_rounds.latest(self.group)

    @property
    def is_owner(self) -> bool:
        return self.player is not None and self.player.id == self.group.owner_id

    @property
    def is_guest(self) -> bool:
        return not (self.player and self.player.name)

    @property
    def is_inside(self) -> bool:
        return self.is_owner or self.seat is not None

    @property
    def home(self) -> str:
        return url_for("groups.room.show", key=self.group.key)

    @property
    def round_to_play(self) -> Round | None:
        """The open round, unless its code is their own."""
        latest = self.latest_round
        is_theirs = latest and self.player and latest.was_typed_by(self.player.id)
        return latest if latest and latest.is_open and not is_theirs else None

    def stage(self) -> str:
        """Changes when a waiting screen must give way to another."""
        if not self.is_inside:
            return polling.version_of(self.seat_request and self.seat_request.number)
        latest = self.latest_round
        round_facts = latest and (latest.number, latest.is_open)
        return polling.version_of(round_facts, self.is_owner, self.seat and self.seat.name, self.group.title)

    def check_inside(self) -> None:
        if self.is_inside:
            return
        reason = "Only members can see this group. To join it, ask its owner for the code."
        if insider := next(
            (each for each in visitor.roster().players if Visit(self.group, each).is_inside), None
        ):
            playing = self.player.name if self.player and self.player.name else "The guest"
            reason = (
                f"{playing} is not in this group, but {insider.name or 'the guest'} is. Switch in the menu."
            )
        returning.refuse(403, reason, "Join with a code", url_for("joining.enter"))

    def check_owner(self) -> None:
        self.check_inside()
        if not self.is_owner:
            abort(403, "Only the group's owner can do that.")

    def round(self, number: int) -> Round:
        return group_rounds.find(self.group, number) or abort(404, "This group has no such round.")

    def member(self, member_id: int) -> Member:
        return group_members.find(self.group, member_id) or abort(404, "They are not in this group any more.")


def as_anyone(key: str) -> Visit:
    return Visit(_found(groups.find(key)), visitor.viewer())


def as_member(key: str) -> Visit:
    """The owner counts as one."""
    visit = as_anyone(key)
    visit.check_inside()
    return visit


def as_owner(key: str) -> Visit:
    visit = as_anyone(key)
    visit.check_owner()
    return visit


def lock(key: str, player: Player) -> Visit:
    """Inside a transaction, with the player already locked."""
    return Visit(_found(groups.lock(key)), player)


@contextmanager
def owners_change(key: str, then: str = "groups.room.show") -> Iterator[tuple[Visit, Receipt]]:
    """A transaction for the owner alone. Its receipt leads to the group's page `then`."""
    with once() as receipt:
        visit = lock(key, visitor.lock_player())
        visit.check_owner()
        receipt.address = url_for(then, key=key)
        yield visit, receipt


def _found(group: Group | None) -> Group:
    reason = "There is no such group. Its owner may have deleted it."
    return group or returning.refuse(404, reason, "Your groups", url_for("groups.index"))
