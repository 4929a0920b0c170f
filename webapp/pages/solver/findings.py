"""What the solvers, and plain reasoning, find in a game on the solver's pages."""

from dataclasses import dataclass, field

from webapp.deduction import Explanation, TooLargeError, explain
from webapp.jobs import tasks
from webapp.jobs.answers import Delay, NotReadyError
from webapp.pages.solver.addresses import Address
from webapp.review import Hint, give_hint
from webapp.rules import STANDARD, Code
from webapp.solvers.base import SolverError
from webapp.storage.games import games
from webapp.storage.groups import group_rounds
from webapp.web import visitor, waiting
from webapp.web.modes import Mode

KNUTHS_MOST = 5  # Guesses, on Standard.


@dataclass
class Findings:
    left: list[tasks.CodesLeft] = field(default_factory=list)  # After each row.
    searches: dict[int, tasks.SolverGuess] = field(
        default_factory=dict
    )  # By row, for those with a fitness curve.
    guess: Code | None = None
    hint: Hint | None = None
    explanation: Explanation | None = None
    too_large_to_explain: bool = False
    # Once Knuth needs more than five: the rows that it chose for a reply which was then corrected.
    misled_rows: tuple[int, ...] = ()
    withheld_for: Mode | None = None  # The visitor's open game with these very rows.
    refusal: str | None = None
    delay: Delay | None = None

    @property
    def nothing_fits(self) -> bool:
        return bool(self.left) and not self.left[-1].count

    @property
    def suspect_rows(self) -> tuple[int, ...]:
        """Rows of which at least one is wrong: the fewest that disagree, where those can be found."""
        if not self.nothing_fits:
            return ()
        return self.explanation.disagreeing if self.explanation else tuple(range(1, len(self.left) + 1))


def find(address: Address) -> Findings:
    findings, position = Findings(withheld_for=_game_in_play(address)), address.game.covered
    if findings.withheld_for:
        return findings
    try:
        _consult_solvers(address, findings)
    except NotReadyError as late:
        findings.delay = late.delay
    except SolverError as error:
        findings.refusal = str(error)
    wants_help = address.strategy is None and position.history and not position.won
    if wants_help or findings.nothing_fits:
        try:
            findings.explanation = explain(address.rules, position.history)
        except TooLargeError:
            findings.too_large_to_explain = True
    return findings


def _game_in_play(address: Address) -> Mode | None:
    """It cannot stop a cheat with a second browser, but it keeps the answer from being one tab away."""
    rows, player = set(address.game.covered.history), visitor.viewer()
    for record in (*games.open_for(player), *group_rounds.open_games_of(player)) if player and rows else ():
        if rows.issubset(record.game.covered.history) and not (mode := Mode.of(record)).has_hints:
            return mode
    return None


def _consult_solvers(address: Address, findings: Findings) -> None:
    """One question a position, so that no call is long and earlier rows' answers are already there."""
    rules, game, rows = address.rules, address.game, address.game.covered.history
    for played in range(1, len(rows) + 1):
        findings.left.append(waiting.ask(rules, tasks.codes_left, rules, rows[:played]))
        if findings.nothing_fits:
            return
    goes_on = not game.covered.over and not game.mistakes
    if address.strategy:
        _follow_strategy(address, findings, turns=len(rows) + goes_on)
    elif goes_on and not game.covered.unanswered:
        findings.hint = waiting.ask(rules, give_hint, address.rules_with_turns, rows)


def _follow_strategy(address: Address, findings: Findings, turns: int) -> None:
    rules, rows = address.rules, address.game.covered.history
    is_overdue = address.strategy == "knuth" and rules == STANDARD.rules and turns > KNUTHS_MOST
    looks_back = is_overdue or address.strategy == "genetic"  # Which has a curve to show for each move.
    for played in range(0 if looks_back else len(rows), turns):
        move = waiting.ask(rules, tasks.next_move, address.strategy, rules, address.seed, rows[:played])
        if played == len(rows):
            findings.guess = move.guess
        # After a correction, a later row may not be the one that this strategy would have played.
        is_on_the_board = move.guess == rows[played].guess if played < len(rows) else not address.game.secret
        if move.fitness_curve and is_on_the_board:
            findings.searches[played + 1] = move
        if is_overdue and played < len(rows) and not is_on_the_board:
            findings.misled_rows += (played + 1,)
