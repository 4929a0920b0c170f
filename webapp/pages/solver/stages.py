"""Which stage a game on the solver's pages is at."""

from enum import StrEnum, auto

from webapp.pages.solver.addresses import UrlState
from webapp.pages.solver.findings import Findings


class SolverStage(StrEnum):
    """Each is drawn by the template of its name in templates/solver/stages/."""

    EDIT = auto()  # The player corrects a row,
    ENTER = auto()  # or tells the code.
    WRONG = auto()  # The code shows that replies are wrong.
    STUCK = auto()  # No code fits.
    END = auto()
    WATCH = auto()  # The solver plays against a code that was told.
    REPLY = auto()  # A guess awaits its key pegs.
    WAIT = auto()  # For the solvers.
    GUESS = auto()  # The player's turn.


def stage_of(state: UrlState, findings: Findings) -> SolverStage:
    game, solver_plays = state.game, state.strategy is not None
    applies = {
        SolverStage.EDIT: state.edit,
        SolverStage.ENTER: state.enter,
        SolverStage.WRONG: game.mistakes,
        SolverStage.STUCK: findings.suspect_rows,
        # A win counts only once the solvers have found that it agrees with the other rows.
        SolverStage.END: findings.refusal or (game.covered.over and not findings.delay),
        SolverStage.WATCH: solver_plays and game.secret,
        SolverStage.REPLY: game.covered.unanswered or findings.guess,
        SolverStage.WAIT: solver_plays or game.covered.over,
    }
    return next((stage for stage, holds in applies.items() if holds), SolverStage.GUESS)
