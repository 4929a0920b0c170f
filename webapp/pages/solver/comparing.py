"""Compare strategies: start a comparison, watch it, stop it."""

from dataclasses import dataclass
from typing import Any

from flask import Response, abort, flash, request, session, url_for

from webapp.jobs import background
from webapp.jobs.answers import Delay, NotReadyError, answers
from webapp.language import _
from webapp.pages.solver import blueprint
from webapp.pages.solver.addresses import board_fields, read_board, read_strategy
from webapp.rules import STANDARD, RuleError, Rules
from webapp.solvers.base import SolverError
from webapp.solvers.catalogue import STRATEGIES, Strategy
from webapp.solvers.evaluation import Evaluation
from webapp.solvers.published import PublishedFigure, published_figure
from webapp.storage.players import leaderboard
from webapp.storage.solver import comparisons
from webapp.storage.solver.models import Comparison
from webapp.web import forms, htmx, visitor, waiting
from webapp.web.charts import FineScale
from webapp.web.once import answer, once

GAMES = range(10, 10_001)
USUAL_GAMES = 500
USUAL_STRATEGIES = ("best", "knuth", "rosu", "genetic")
FEWEST_GAMES_FOR_AN_INTERVAL = 20  # A handful of games may well be all alike, and so look certain.
MOST_STRETCH = 0.5  # In guesses: how far the chart grows to take in the viewer's own average.
OWN = "comparison"  # In the session: the key of the one that this browser started last.


@dataclass(frozen=True)
class StrategyResult:
    strategy: Strategy
    played: Evaluation
    is_exact: bool  # Every code has been played.
    published: PublishedFigure | None
    counts: list[int]  # Of games in 1, 2, ... guesses, as long for every strategy.

    @property
    def can_be_judged(self) -> bool:
        return self.is_exact or self.played.games >= FEWEST_GAMES_FOR_AN_INTERVAL

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95% interval, or 0 if it has none."""
        return 1.96 * self.played.stderr if self.can_be_judged and not self.is_exact else 0

    @property
    def beats_its_paper(self) -> bool:
        """Only Genetic's paper leaves details open. For another strategy, a lower mean is just chance."""
        if self.strategy.name != "genetic" or self.published is None or not self.can_be_judged:
            return False
        return self.played.mean + self.margin < self.published.mean


@blueprint.route("/compare", methods=["GET", "POST"])
def compare() -> Response:
    fields = request.form if request.method == "POST" else request.args
    chosen = fields.getlist("strategy") if "games" in fields or "strategy" in fields else USUAL_STRATEGIES
    rules, reason = None, ""
    delay = Delay.UNAVAILABLE if answers.usual_delay() is Delay.UNAVAILABLE else None
    try:
        rules = read_board(fields)
        if request.method == "POST" and not delay:
            return _start(rules, _read_strategies(rules), _read_games())
    except NotReadyError as late:
        delay = late.delay
    except (RuleError, SolverError) as error:
        reason = str(error)
    last = comparisons.find(session[OWN]) if OWN in session else None
    return waiting.render(
        "solver/page.html",
        "solver/_compare_form.html",
        422 if reason else 200,
        rules=rules,
        fields=fields,
        chosen=chosen,
        games=fields.get("games", USUAL_GAMES),
        allowed_games=GAMES,
        time_limit=comparisons.TIME_LIMIT,
        last=last,
        last_is_running=last and comparisons.is_running(last, visitor.now()),
        reason=reason,
        delay=delay,
    )


def _read_strategies(rules: Rules) -> list[str]:
    chosen = [read_strategy(name, rules) for name in request.form.getlist("strategy")]
    if not chosen:
        raise SolverError(_("Choose at least one strategy."))
    return [name for name in STRATEGIES if name in chosen]


def _read_games() -> int:
    games = forms.whole_number("".join(request.form.get("games", "").replace(",", "").split()))
    if games is None or games not in GAMES:
        raise SolverError(
            _("Give the games as a whole number from {low} to {high}.", low=GAMES[0], high=GAMES[-1])
        )
    return games


def _start(rules: Rules, strategies: list[str], games: int) -> Response:
    """A browser's new comparison takes the place of its last."""
    now = visitor.now()
    with once() as receipt:
        stopped_last = OWN in session and comparisons.stop(session[OWN], now)
        if not comparisons.has_room(now):
            raise NotReadyError(Delay.BUSY)
        comparison = comparisons.start(rules, strategies, games, now)
        receipt.address = url_for(".comparison", key=comparison.key)
    if stopped_last:
        flash(_("Your last comparison was stopped, to make room for this one."))
    session[OWN] = comparison.key
    background.of().wake()
    return answer(receipt)


@blueprint.route("/compare/<key:key>", endpoint="comparison", methods=["GET", "POST"])
def show(key: str) -> Response:
    is_own = session.get(OWN) == key
    if request.method == "POST":
        if not is_own:
            abort(403, _("Only the browser that started a comparison can stop it."))
        with visitor.acting_browser():
            comparisons.stop(key, visitor.now())
        if not htmx.wants_fragment():
            return htmx.go_to(url_for(".comparison", key=key))
    comparison = comparisons.find(key)
    if comparison is None:
        abort(
            404,
            _("There is no such comparison. They are kept for {days} days.", days=comparisons.KEPT_FOR.days),
        )
    results = _results(comparison)
    begun = [result for result in results if result.played.games]
    played = sum(result.played.games for result in results)
    delay = None
    if comparisons.is_running(comparison, visitor.now()):
        delay = Delay.WORKING if played else answers.usual_delay()
    again = url_for(
        ".compare",
        **board_fields(comparison.rules),  # type: ignore[arg-type]
        strategy=[result.strategy.name for result in results],
        games=max(comparison.games, GAMES[0]),
    )
    return waiting.render(
        "solver/page.html",
        "solver/_comparison.html",
        comparison=comparison,
        results=results,
        begun=begun,
        is_fair=all(result.can_be_judged for result in results),
        played=played,
        delay=delay,
        is_own=is_own,
        again=again,
        time_limit=comparisons.TIME_LIMIT,
        **_chart(comparison.rules, begun),
    )


def _results(comparison: Comparison) -> list[StrategyResult]:
    evaluations = comparisons.results_of(comparison)
    lengths = range(1, max(played.longest for played in evaluations.values()) + 1)
    return [
        StrategyResult(
            STRATEGIES[strategy],
            played,
            played.games == comparison.rules.code_count,
            published_figure(strategy, comparison.rules),
            [played.distribution.get(length, 0) for length in lengths],
        )
        for strategy, played in evaluations.items()
    ]


def _chart(rules: Rules, begun: list[StrategyResult]) -> dict[str, Any]:
    """An axis that holds every mean. On Standard it holds five too, and the viewer's average if near."""
    viewer = visitor.viewer()
    mark = STANDARD.good_average if rules == STANDARD.rules else None
    own = leaderboard.entry_of(viewer, STANDARD) if viewer and mark else None
    values = [result.played.mean + side * result.margin for result in begun for side in (-1, 1)]
    values += [result.published.mean for result in begun if result.published]
    values += [mark or rules.pegs] if mark or not values else []
    own_average = float(own.tally.average) if own else 0
    own_is_near = min(values) - MOST_STRETCH <= own_average <= max(values) + MOST_STRETCH
    scale = FineScale.around([*values, own_average] if own_is_near else values, padding=0.12)
    return {"scale": scale, "mark": mark, "own": own.tally if own else None, "own_is_near": own_is_near}
