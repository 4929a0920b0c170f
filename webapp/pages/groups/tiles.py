"""What a room may see of a round."""

from typing import NamedTuple

from webapp.rules import feedback
from webapp.scoring import distribution
from webapp.storage.database.paging import of_sequence
from webapp.storage.groups import group_rounds
from webapp.storage.groups.group_rounds import MemberGame
from webapp.storage.groups.models import Group, GroupRound, Member

BEST_SHOWN = 3
REPLIES_SHOWN = 10


class Tile:
    """How far one member has got. It holds no digit, so no template can put one on a projector."""

    def __init__(self, attempt: MemberGame, round_: GroupRound) -> None:
        guesses, secret = (attempt.guesses or "").split(), round_.challenge.secret
        self.member_id, self.name, self.is_gone = attempt.member_id, attempt.name, attempt.is_gone
        self.guesses, self.score, self.is_solved = len(guesses), attempt.score, guesses[-1:] == [secret]
        self.replies = [feedback(secret, guess) for guess in guesses[-REPLIES_SHOWN:]]
        self.made_the_code = round_.was_typed_by(attempt.player_id)


class Winner(NamedTuple):
    rank: int
    name: str
    score: int


class RoundView:
    """Replies are worked out for one page of tiles alone. The tile of `first` leads."""

    def __init__(self, group: Group, round_: GroupRound, first: Member | None, page: int, size: int) -> None:
        attempts, challenge = group_rounds.attempts(group, round_), round_.challenge
        self.number, self.is_open = round_.number, round_.is_open
        self.level, self.rules = challenge.level, challenge.rules
        self.code = None if self.is_open else challenge.secret
        self.scores = scores = sorted(each.score for each in attempts if each.score)
        may_play = sum(not round_.was_typed_by(each.player_id) for each in attempts)
        self.players = may_play if self.is_open else len(scores)
        # Of equals, the best are those who finished first.
        leaders = zip(() if self.is_open else attempts[:BEST_SHOWN], scores, strict=False)
        self.best = [Winner(scores.index(n) + 1, each.name, n) for each, n in leaders if n <= challenge.turns]
        if first:
            attempts.sort(key=lambda each: each.member_id != first.id)
        self.tiles = of_sequence(attempts, page, size).map(lambda each: Tile(each, round_))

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
