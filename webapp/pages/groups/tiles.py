"""What a room may see of a round."""

from dataclasses import dataclass
from typing import Self

from webapp.rules import Code, Feedback, Level, Rules
from webapp.scoring import distribution
from webapp.storage.games.models import GameRecord
from webapp.storage.groups import group_members, group_rounds
from webapp.storage.groups.models import Group, Member, Round


@dataclass(frozen=True)
class Tile:
    """How far one member has got. It holds no digit, so no template can put one on a projector."""

    member_id: int
    name: str
    replies: tuple[Feedback, ...] = ()
    score: int | None = None
    is_solved: bool = False
    made_the_code: bool = False

    @classmethod
    def of(cls, member: Member, record: GameRecord | None, made_the_code: bool = False) -> Self:
        name = member.name or ""
        if record is None:
            return cls(member.id, name, made_the_code=made_the_code)
        position = record.game.covered
        return cls(member.id, name, tuple(row.reply for row in position.history), record.score, position.won)


@dataclass(frozen=True)
class RoundView:
    number: int
    level: Level | None
    rules: Rules
    code: Code | None  # Once the round has ended.
    tiles: list[Tile]

    @classmethod
    def of(cls, group: Group, round_: Round) -> Self:
        records, challenge = group_rounds.games_in(round_), round_.challenge
        tiles = [
            Tile.of(member, records.get(member.breaker_id), round_.was_typed_by(member.player_id))
            for member in group_members.all_in(group)
        ]
        code = None if round_.is_open else challenge.secret
        return cls(round_.number, challenge.level, challenge.rules, code, tiles)

    @property
    def is_open(self) -> bool:
        return self.code is None

    @property
    def solved(self) -> int:
        return sum(tile.is_solved for tile in self.tiles)

    @property
    def players(self) -> int:
        """Those who may play it; afterwards, those who did."""
        return sum(not tile.made_the_code if self.is_open else bool(tile.replies) for tile in self.tiles)

    @property
    def distribution(self) -> list[int]:
        return distribution([tile.score for tile in self.tiles if tile.score], self.rules)


def lobby(group: Group) -> list[Tile]:
    return [Tile.of(member, None) for member in group_members.all_in(group)]
