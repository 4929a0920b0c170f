"""A member's board in a round, and anybody's once it has ended."""

from typing import Any, Self

from flask import Response, abort, flash, url_for

from webapp.language import _
from webapp.pages.games import review
from webapp.pages.groups import blueprint
from webapp.pages.groups.access import GroupAccess, as_anyone, as_member, locked
from webapp.pages.solo import moves
from webapp.storage.games.games import Setup
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.groups import group_rounds
from webapp.storage.groups.models import GroupRound
from webapp.storage.players.models import Player
from webapp.storage.solo import challenges
from webapp.web import htmx
from webapp.web.modes import Mode


class RoundAttempt(Mode, kinds=(Kind.ROUND,)):
    folder, can_share = "groups/playing", False

    def __init__(self, access: GroupAccess, round_: GroupRound) -> None:
        self._access, self._round, group = access, round_, access.group
        self.key, self.number, challenge = group.key, round_.number, round_.challenge
        address = url_for("group.board", key=self.key, number=self.number)
        title = f"{group.title} · {self.label}"
        super().__init__(challenge.level, challenge.rules, challenges.slot(challenge.id), address, title)

    @classmethod
    def for_game(cls, record: GameRecord) -> Self:
        key, round_ = group_rounds.of_game(record)
        return cls(as_anyone(key), round_)

    @property
    def label(self) -> str:
        return _("Round {number}", number=self.number)

    def setup(self) -> Setup:
        found = self._round.challenge
        return Setup(self.slot, Kind.ROUND, self.rules, self.level, found.secret, challenge_id=found.id)

    def breaker(self, player: Player | None) -> Player | None:
        return self._access.member.breaker if self._access.member else None

    def surroundings(self, player: Player | None, record: GameRecord | None) -> dict[str, Any]:
        return self._access.context() | {"is_open": self._round.is_open}


@blueprint.get("/rounds/<number:number>/play")
def board(key: str, number: int) -> Response:
    return moves.show(_load(as_anyone(key), number))


@blueprint.post("/rounds/<number:number>/play")
def move(key: str, number: int) -> Response:
    return moves.make(lambda player: _load(locked(key, player), number))


@blueprint.get("/rounds/<number:number>/members/<number:member_id>")
def members_game(key: str, number: int, member_id: int) -> Response:
    """A board with its review. Until the round ends, that is for its own player alone."""
    access = as_member(key)
    round_, member = access.round(number), access.find_member(member_id)
    if round_.is_open and member is not access.member:
        abort(403, _("Boards stay hidden until the round has ended."))
    record = group_rounds.game_of(round_, member) or abort(
        404, _("{name} did not play this round.", name=member.name)
    )
    if round_ is access.latest_round:
        back = RoundAttempt(access, round_).url if round_.is_open else access.home
    else:
        back = url_for("group.show_round", key=key, number=number)
    subject = _("Round {number}, played by {name}", number=number, name=member.name)
    context: dict[str, Any] = access.context() | {"after": (access.latest_round or round_).number}
    return review.show(
        record.game, subject, back, _("Back to the round"), was_stopped=record.resigned, **context
    )


def _load(access: GroupAccess, number: int) -> RoundAttempt:
    access.check_inside()
    round_ = access.round(number)
    if access.player and round_.was_typed_by(access.player.id):
        abort(403, _("You typed this round's code, so you cannot play it."))
    if access.member is None:
        abort(htmx.go_to(url_for("group.own_door", key=access.group.key)))
    if not round_.is_open and (access.round_to_play or not group_rounds.game_of(round_, access.member)):
        flash(_("Round {number} has ended.", number=number))
        abort(htmx.go_to(access.home))
    return RoundAttempt(access, round_)
