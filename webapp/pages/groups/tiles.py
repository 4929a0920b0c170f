"""What a room may see of a round."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from webapp.rules import Code, Feedback, Level, Rules, feedback
from webapp.scoring import distribution
from webapp.storage.database.paging import Page, of_sequence
from webapp.storage.groups import group_rounds
from webapp.storage.groups.group_rounds import MemberGame
from webapp.storage.groups.models import Group, GroupRound, Member

BEST_SHOWN = 3
REPLIES_SHOWN = 10


@dataclass(frozen=True)
class Tile:
    """How far one member has got. It holds no digit, so no template can put one on a projector."""

    member_id: int
    name: str
    is_gone: bool
    guesses: int
    replies: list[Feedback]  # To the latest guesses.
    score: int | None
    is_solved: bool
    made_the_code: bool

    @classmethod
    def of(cls, attempt: MemberGame, round_: GroupRound) -> Self:
        guesses, secret = (attempt.guesses or "").split(), round_.challenge.secret
        return cls(
            attempt.member_id,
            attempt.name,
            attempt.is_gone,
            len(guesses),
            [feedback(secret, guess) for guess in guesses[-REPLIES_SHOWN:]],
            attempt.score,
            is_solved=guesses[-1:] == [secret],
            made_the_code=round_.was_typed_by(attempt.player_id),
        )


class Winner(NamedTuple):
    rank: int
    name: str
    score: int


@dataclass(frozen=True)
class RoundView:
    number: int
    level: Level | None
    rules: Rules
    code: Code | None  # Once the round has ended.
    players: int  # Those who may play it; afterwards, those who did.
    scores: list[int]
    best: list[Winner]  # Once it has ended. Of equals, those who finished first.
    tiles: Page[Tile]

    @classmethod
    def of(cls, group: Group, round_: GroupRound, first: Member | None, page: int, page_size: int) -> Self:
        """Replies are worked out for one page of tiles alone. The tile of `first` leads."""
        attempts, challenge = group_rounds.attempts(group, round_), round_.challenge
        scores = sorted(each.score for each in attempts if each.score)
        if round_.is_open:
            code, players, best = None, sum(not round_.was_typed_by(each.player_id) for each in attempts), []
        else:
            code, players = challenge.secret, len(scores)
            leaders = zip(attempts[:BEST_SHOWN], scores, strict=False)
            best = [Winner(scores.index(n) + 1, each.name, n) for each, n in leaders if n <= challenge.turns]
        if first:
            attempts.sort(key=lambda each: each.member_id != first.id)
        tiles = of_sequence(attempts, page, page_size).map(lambda each: Tile.of(each, round_))
        return cls(round_.number, challenge.level, challenge.rules, code, players, scores, best, tiles)

    @property
    def is_open(self) -> bool:
        return self.code is None

    @property
    def solved(self) -> int:
        return sum(score <= self.rules.turns for score in self.scores)

    @property
    def level_with_best(self) -> int:
        """How many more scored the same as the last of the best."""
        return sum(score <= self.best[-1].score for score in self.scores) - len(self.best) if self.best else 0

    @property
    def distribution(self) -> list[int]:
        return distribution(self.scores, self.rules)
