"""One go at a stage. A move returns a new attempt."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from webapp.path.stages import Stage
from webapp.path.tasks import Deal, PathTask, TaskAnswers, TaskOutcome
from webapp.rules import Position

MOST_SLIPS_FOR_TWO_STARS = 2


@dataclass(frozen=True)
class StageAttempt:
    stage: Stage
    deal: Deal
    index: int = 0  # Of the task in hand. One that is not got right is dealt again.
    answers: TaskAnswers = ()
    slips: int = 0
    has_help: bool = False  # For the coming answer.

    @classmethod
    def begin(cls, stage: Stage, dice: Random) -> Self:
        return cls(stage, stage.tasks[0].deal(dice))

    @property
    def task(self) -> PathTask:
        return self.stage.tasks[self.index]

    @property
    def outcome(self) -> TaskOutcome:
        return self.task.outcome(self.deal, self.answers)

    @property
    def position(self) -> Position:
        return self.task.position(self.deal, self.answers)

    @property
    def tasks_done(self) -> int:
        return self.index + (self.outcome is TaskOutcome.RIGHT)

    @property
    def stars(self) -> int:
        """0 until the stage is finished."""
        if self.tasks_done < len(self.stage.tasks):
            return 0
        return 3 if not self.slips else 2 if self.slips <= MOST_SLIPS_FOR_TWO_STARS else 1

    def answer(self, text: str) -> Self:
        """For an open task. Raises RuleError for an answer that cannot be marked."""
        answers = self.task.read(self.deal, self.answers, text)
        is_slip = self.task.is_slip(self.deal, answers) and not self.has_help
        return replace(self, answers=answers, slips=self.slips + is_slip, has_help=False)

    def take_help(self) -> Self:
        """It counts as a slip, unless this task already has."""
        is_counted = self.has_help or self.outcome is TaskOutcome.MENDING
        return replace(self, has_help=True, slips=self.slips + (not is_counted))

    def go_on(self, dice: Random) -> Self:
        """From a marked task of an unfinished stage."""
        index = self.tasks_done
        return type(self)(self.stage, self.stage.tasks[index].deal(dice), index, slips=self.slips)
