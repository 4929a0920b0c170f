"""Which stage a game on the solver's pages is at."""

from enum import StrEnum, auto

from webapp.pages.solver.addresses import Address
from webapp.pages.solver.findings import Findings


class Stage(StrEnum):
    """Each is drawn by the template of its name in templates/solver/stages/."""

    EDIT = auto()  # The player corrects a row,
    ENTER = auto()  # or tells the code.
    WITHHELD = auto()  # The rows are those of a game that has no hints.
    WRONG = auto()  # The code shows that replies are wrong.
    STUCK = auto()  # No code fits.
    END = auto()
    WATCH = auto()  # The solver plays against a code that was told.
    REPLY = auto()  # A guess awaits its key pegs.
    WAIT = auto()  # For the solvers.
    GUESS = auto()  # The player's turn.


def stage_of(address: Address, findings: Findings) -> Stage:
    game, solver_plays = address.game, address.strategy is not None
    applies = {
        Stage.EDIT: address.edit,
        Stage.ENTER: address.enter,
        Stage.WITHHELD: solver_plays and findings.withheld_for,
        Stage.WRONG: game.mistakes,
        Stage.STUCK: findings.nothing_fits,
        # A win counts only once the solvers have found that it agrees with the other rows.
        Stage.END: findings.refusal or (game.covered.over and not findings.delay),
        Stage.WATCH: solver_plays and game.secret,
        Stage.REPLY: game.covered.unanswered or findings.guess,
        Stage.WAIT: solver_plays or game.covered.over,
    }
    return next((stage for stage, holds in applies.items() if holds), Stage.GUESS)
