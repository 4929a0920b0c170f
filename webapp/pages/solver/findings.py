"""What the solvers, and plain reasoning, find in a game on the solver's pages."""

from dataclasses import dataclass, field

from webapp.deduction import can_explain, explain
from webapp.jobs import tasks
from webapp.jobs.answers import Delay, NotReadyError
from webapp.pages.solver.addresses import UrlState
from webapp.pages.solver.withholding import url_of_open_game
from webapp.review import Hint, give_hint
from webapp.rules import STANDARD, Code, Position
from webapp.solvers.base import SolverError
from webapp.web import waiting

KNUTHS_MOST = 5  # Knuth needs no more guesses on Standard.


@dataclass
class Findings:
    left: list[tasks.CodesLeft] = field(default_factory=list)  # After each row.
    # By row, for the guesses that have a fitness curve.
    searches: dict[int, tasks.SolverGuess] = field(default_factory=dict)
    guess: Code | None = None
    hint: Hint | None = None
    # When no code fits: rows of which one at least is wrong, and as few as can be found.
    suspect_rows: tuple[int, ...] = ()
    # Why Knuth needs more than five guesses: it chose these rows before a reply was corrected.
    misled_rows: tuple[int, ...] = ()
    withheld_for: str | None = None  # The address of the visitor's open game with these very rows.
    refusal: str | None = None
    delay: Delay | None = None

    @property
    def nothing_fits(self) -> bool:
        return bool(self.left) and not self.left[-1].count


def find(state: UrlState) -> Findings:
    findings = Findings(withheld_for=None if state.strategy else url_of_open_game(state.position))
    if findings.withheld_for:
        return findings
    try:
        _consult_solvers(state, findings)
        if findings.nothing_fits and not state.game.mistakes:
            findings.suspect_rows = _suspect_rows(state.position, len(findings.left))
    except NotReadyError as late:
        findings.delay = late.delay
    except SolverError as error:
        findings.refusal = str(error)
    return findings


def _suspect_rows(position: Position, first_without_a_code: int) -> tuple[int, ...]:
    if not can_explain(position.rules):
        return tuple(range(1, first_without_a_code + 1))
    return waiting.ask_plain(explain, position.rules, position.history).disagreeing


def _consult_solvers(state: UrlState, findings: Findings) -> None:
    """One question a position, so that no call is long and earlier rows' answers are already there."""
    rules, game, rows = state.rules, state.game, state.game.covered.history
    for played in range(1, len(rows) + 1):
        findings.left.append(waiting.ask(rules, tasks.codes_left, rules, rows[:played]))
        if findings.nothing_fits:
            return
    goes_on = not game.covered.over and not game.mistakes
    if state.strategy:
        _follow_strategy(state, findings, turns=len(rows) + goes_on)
    elif goes_on and not game.covered.unanswered:
        findings.hint = waiting.ask(rules, give_hint, state.rules_with_turns, rows)


def _follow_strategy(state: UrlState, findings: Findings, turns: int) -> None:
    rules, rows = state.rules, state.game.covered.history
    is_overdue = state.strategy == "knuth" and rules == STANDARD.rules and turns > KNUTHS_MOST
    looks_back = is_overdue or state.strategy == "genetic"  # Genetic shows a curve for each earlier move.
    for played in range(0 if looks_back else len(rows), turns):
        move = waiting.ask(rules, tasks.next_move, state.strategy, rules, state.seed, rows[:played])
        if played == len(rows):
            findings.guess = move.guess
        # After a correction, a later row may not be the one that this strategy would have played.
        is_on_the_board = move.guess == rows[played].guess if played < len(rows) else not state.game.secret
        if move.fitness_curve and is_on_the_board:
            findings.searches[played + 1] = move
        if is_overdue and played < len(rows) and not is_on_the_board:
            findings.misled_rows += (played + 1,)
