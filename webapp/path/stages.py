"""The stages in their order, and how far along them a player is."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.path import tasks
from webapp.rules import EASY, STANDARD, Rules

_TINY, _SMALL, _WIDE = Rules(4, 3), Rules(5, 3), Rules(6, 3)


@dataclass(frozen=True)
class Stage:
    key: str  # Stored, and in addresses.
    tasks: tuple[tasks.PathTask, ...]

    @property
    def number(self) -> int:
        return list(STAGES).index(self.key) + 1

    @property
    def following(self) -> "Stage | None":
        return next(iter(list(STAGES.values())[self.number :]), None)


_TASKS: dict[str, list[tasks.PathTask]] = {
    "read": [
        tasks.CountPegs(_SMALL, "black"),
        tasks.CountPegs(_SMALL, "white"),
        tasks.CountPegs(_SMALL, "all"),
        tasks.WhichDigit(_SMALL),
    ],
    "maker": [
        tasks.PlacePegs(_SMALL, "abc", "abc"),
        tasks.PlacePegs(_SMALL, "abc", "aab"),
        tasks.PlacePegs(_SMALL, "aab", "aab"),
    ],
    "no-pegs": [tasks.NoPegs(_SMALL, rows=1), tasks.NoPegs(_WIDE, rows=2)],
    "fits": [tasks.DoesItFit(_TINY, rows) for rows in (1, 1, 1, 2, 2)],
    "make": [tasks.MakeFit(_TINY, rows) for rows in (1, 2, 3)],
    "cases": [tasks.PickCase(_SMALL), tasks.PickCase(_SMALL), tasks.SolvePuzzle(STANDARD.rules, rows=3)],
    "opening": [
        tasks.ChooseOpening(STANDARD.rules, ("aaaa", "aaab", best)) for best in ("abcd", "aabc", "aabb")
    ],
    "notes": [
        tasks.CrossOut(_TINY, has_pegs=True),
        tasks.CrossOut(_TINY, has_pegs=False),
        tasks.ReadGrid(_TINY, rows=3),
    ],
    "small-game": [tasks.WholeGame(_TINY, has_ticks=True)],
    "easy-game": [tasks.WholeGame(EASY.rules, has_ticks=True)],
    "ticks-game": [tasks.WholeGame(STANDARD.rules, has_ticks=True)],
    "standard-game": [tasks.WholeGame(STANDARD.rules, has_ticks=False)],
}
STAGES = {key: Stage(key, tuple(each)) for key, each in _TASKS.items()}


@dataclass(frozen=True)
class PathProgress:
    stars: Mapping[str, int]  # The best in each stage that was begun, by its key. 0 until it is finished.

    @property
    def has_begun(self) -> bool:
        return bool(self.stars)

    @property
    def next_stage(self) -> Stage | None:
        """The one after the furthest that is finished, so that whoever skips ahead is not sent back."""
        done = [stage for stage in STAGES.values() if self.stars.get(stage.key)]
        return done[-1].following if done else next(iter(STAGES.values()))

    @property
    def is_finished(self) -> bool:
        return self.next_stage is None
