"""/leaderboard: averages on one level, for all time or the last 30 days, and matches won."""

from operator import attrgetter
from typing import Any

from flask import Blueprint, render_template, request, url_for

from webapp.jobs.process import worker
from webapp.language import _
from webapp.pages.players.figures import has_luck
from webapp.rules import LEVELS, Level
from webapp.solvers import pace
from webapp.solvers.rivals import CAREFUL, FORGETFUL, KNUTH, PERFECT
from webapp.storage.matches import match_records
from webapp.storage.players.leaderboard import Leaderboard, PlayerEntry
from webapp.web import forms, paging, visitor
from webapp.web.standings_table import StandingsTable, TableRow

PACE_SETTERS = (PERFECT, KNUTH, CAREFUL, FORGETFUL)

blueprint = Blueprint("leaderboard", __name__)


@blueprint.get("/leaderboard")
def show() -> str:
    level, number = forms.read_level(request.args), paging.page_number()
    is_recent = request.args.get("period") == "30-days"
    is_without_luck = has_luck(level) and request.args.get("sort") == "without-luck"
    board = Leaderboard(level, is_recent, is_without_luck)
    board.bring_up_to(visitor.now())
    viewer_id = _viewer_id()
    page = board.page(number, viewer_id)

    # Every page has all the pace-setters: like the viewer's own row, above or below it if they belong there.
    pace_setters = [
        TableRow(each.name_on(level.rules), pace.average(each, level), rival=each) for each in PACE_SETTERS
    ]
    players = [_row(entry, level, is_without_luck, viewer_id) for entry in page.items]
    rows = sorted([*players, *pace_setters], key=attrgetter("figure"))

    own = next((row for row in players if row.is_own), None)
    target = _next_to_catch(board, own, pace_setters) if own else pace_setters[-1]
    rival = target.rival if target and own and own.rank else None  # Until they are ranked, a game helps more.
    return render_template(
        "players/leaderboard/page.html",
        boards=_boards(level),
        level=level,
        has_luck=has_luck(level),
        is_recent=is_recent,
        is_without_luck=is_without_luck,
        page=page,
        table=StandingsTable.of(rows, level.good_average, shows_more=is_without_luck),
        own=own,
        target=target,
        offers_match=rival is not None and not (worker.lacks_numba and rival.needs_numba(level.rules)),
    )


@blueprint.get("/leaderboard/two-players")
def two_players() -> str:
    viewer_id = _viewer_id()
    page = match_records.page(paging.page_number(), viewer_id)
    rows = (
        TableRow(
            entry.name,
            entry.record.won,
            entry.rank,
            games=sum(entry.record),
            address=url_for("player.show", player_id=entry.player_id),
            is_own=entry.player_id == viewer_id,
            entry=entry,
        )
        for entry in page.items
    )
    table = StandingsTable.of(rows)
    return render_template(
        "players/leaderboard/two_players.html", boards=_boards(None), page=page, table=table
    )


def _viewer_id() -> int | None:
    return viewer.id if (viewer := visitor.viewer()) else None


def _boards(shown: Level | None) -> list[tuple[str, str, bool]]:
    """The menu of levels, which keeps the other choices."""
    kept: dict[str, Any] = {name: request.args.get(name) for name in ("period", "sort", "more")}
    levels = [
        (each.name, url_for(".show", level=each.key, **kept), each is shown) for each in LEVELS.values()
    ]
    return [*levels, (_("Two players"), url_for(".two_players"), shown is None)]


def _row(entry: PlayerEntry, level: Level, is_without_luck: bool, viewer_id: int | None) -> TableRow:
    return TableRow(
        entry.name,
        entry.without_luck if is_without_luck else entry.tally.average,
        entry.rank,
        entry.tally.games,
        entry.tally.games_to_rank,
        address=url_for("player.show", player_id=entry.player_id, level=level.key) if entry.name else None,
        is_own=entry.player_id == viewer_id,
        entry=entry,
    )


def _next_to_catch(board: Leaderboard, own: TableRow, pace_setters: list[TableRow]) -> TableRow | None:
    """The nearest ranked player or pace-setter whose figure is lower."""
    ahead = [row for row in pace_setters if row.figure < float(own.figure)]
    if player := board.just_ahead_of(float(own.figure)):
        ahead.append(TableRow(*player))
    return max(ahead, key=attrgetter("figure"), default=None)
