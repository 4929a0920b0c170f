"""A member's board in a round, and anybody's once it has ended."""

from typing import Any, Self

from flask import Blueprint, Response, abort, flash, url_for

from webapp.pages.games import review
from webapp.pages.groups import access, room
from webapp.pages.groups.access import Visit
from webapp.pages.solo import moves
from webapp.rules import Position, RuleError
from webapp.storage.games.games import Setup
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.groups import group_rounds
from webapp.storage.groups.models import Group, Member, Round
from webapp.storage.players.models import Player
from webapp.storage.solo import challenges
from webapp.web import htmx
from webapp.web.modes import Mode

blueprint = Blueprint("round", __name__, url_prefix=f"{access.PREFIX}/rounds/<number:number>")


class RoundAttempt(Mode, kinds=(Kind.ROUND,)):
    folder, one_attempt, can_share = "groups/playing", True, False
    can_resign = False  # Or one guess would buy the code, to call across the room.

    def __init__(self, group: Group, round_: Round) -> None:
        self.key, self.number, challenge = group.key, round_.number, round_.challenge
        address = url_for("groups.round.board", key=self.key, number=self.number)
        title = f"{group.title} · Round {self.number}"
        super().__init__(challenge.level, challenge.rules, challenges.slot(challenge.id), address, title)

    @classmethod
    def for_game(cls, record: GameRecord) -> Self:
        return cls(*group_rounds.of_game(record))

    @property
    def label(self) -> str:
        return f"Round {self.number}"

    def setup(self) -> Setup:
        round_ = access.as_member(self.key).round(self.number)
        if not round_.is_open:
            raise RuleError("This round has ended.")
        found = round_.challenge
        return Setup(self.slot, Kind.ROUND, self.rules, self.level, found.secret, challenge_id=found.id)

    def breaker(self, player: Player | None) -> Player:
        return _seat(access.as_anyone(self.key)).breaker

    def lock_breaker(self, player: Player) -> Player:
        return _seat(access.lock(self.key, player)).breaker

    def surroundings(self, player: Player | None, position: Position) -> dict[str, Any]:
        visit = access.as_member(self.key)
        return room.following(visit) | {"is_open": visit.round(self.number).is_open}


@blueprint.route("/play", methods=["GET", "POST"])
def board(key: str, number: int) -> Response:
    visit = access.as_member(key)
    round_ = visit.round(number)
    if visit.player and round_.was_typed_by(visit.player.id):
        abort(403, "You typed this round's code, so you cannot play it.")
    if visit.seat is None:
        return htmx.go_to(url_for("groups.door.own_door", key=key))
    if not round_.is_open and not group_rounds.game_of(round_, visit.seat):
        flash(f"Round {number} has ended.")
        return htmx.go_to(visit.home)
    return moves.serve(RoundAttempt(visit.group, round_))


@blueprint.get("/members/<number:member_id>")
def members_game(key: str, number: int, member_id: int) -> Response:
    """A board with its review. Until the round ends, that is for its own player alone."""
    visit = access.as_member(key)
    round_, member = visit.round(number), visit.member(member_id)
    if round_.is_open and member is not visit.seat:
        abort(403, "Boards stay hidden until the round has ended.")
    record = group_rounds.game_of(round_, member) or abort(404, f"{member.name} did not play this round.")
    if round_ is visit.latest_round:
        back = RoundAttempt(visit.group, round_).url if round_.is_open else visit.home
    else:
        back = url_for("groups.room.show_round", key=key, number=number)
    subject = f"Round {number}, played by {member.name}"
    return review.show(record.game, subject, back, "Back to the round", was_stopped=record.resigned)


def _seat(visit: Visit) -> Member:
    return visit.seat or abort(403, "You are not in this group any more.")
