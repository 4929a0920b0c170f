"""/player and /players/<id>: a player's figures and past games, and the way to their account."""

from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for

from webapp.language import _
from webapp.pages.matches import lists
from webapp.pages.players import export
from webapp.pages.players.figures import Figures, has_luck
from webapp.pages.solo import calendar
from webapp.rules import LEVELS, STANDARD
from webapp.storage.games import analysis, games, visibility
from webapp.storage.games.models import GameRecord
from webapp.storage.groups import group_rounds
from webapp.storage.matches import match_records
from webapp.storage.players import leaderboard, players, standings
from webapp.storage.players.models import Player
from webapp.storage.solo import daily
from webapp.web import days, forms, htmx, paging, spreadsheets, visitor
from webapp.web.modes import Mode

LATEST_GAMES, GAMES_A_PAGE = 5, 20
WEEKS = 4

blueprint = Blueprint("player", __name__)


class GameLine:
    """A game in a list. It has no address while the viewer may not see it."""

    def __init__(self, record: GameRecord) -> None:
        self.mode, self.position, self.finished_at = Mode.of(record), record.game.position, record.finished_at
        self.address = None
        if record.finished_at is None:
            self.address = self.mode.url
        elif not visibility.why_hidden(record, visitor.viewer(), visitor.now()):
            self.address = url_for("games.show", key=record.key)


@blueprint.get("/player")
def own() -> str:
    return _render(visitor.viewer())


@blueprint.get("/players/<number:player_id>")
def show(player_id: int) -> str:
    player = players.find(player_id)
    if player is None or player.name is None:
        abort(404, _("There is no such player."))
    return _render(player)


@blueprint.get("/player/games.csv")
@blueprint.get("/player/games.xlsx", endpoint="workbook")
def download() -> Response:
    player = visitor.viewer()
    return spreadsheets.download("codebreaker-games", export.COLUMNS, export.rows(player) if player else ())


@blueprint.get("/player/account")
def account() -> Response | str:
    player = visitor.viewer()
    if player is None:
        return htmx.go_to(url_for(".own"))
    return render_template("players/account/index.html", player=player)


def _render(player: Player | None) -> str:
    """With a page number, the address shows all the player's games."""
    if player and "page" in request.args:
        page = games.finished_by(player, paging.page_number(), GAMES_A_PAGE)
        records = [*(_open_games(player) if page.number == 1 else ()), *page.items]
        return render_template("players/games.html", player=player, page=page, lines=_lines(records))
    is_own = player is visitor.viewer()
    played = standings.levels_played(player) if player else []
    is_chosen = "level" in request.args or not played or STANDARD.key in played
    level = forms.read_level(request.args) if is_chosen else LEVELS[played[0]]
    figures = Figures.of(player, level) if player else None
    latest = [*_open_games(player), *games.finished_by(player, 1, LATEST_GAMES).items] if player else []
    return render_template(
        "players/page.html",
        player=player,
        is_own=is_own,
        level=level,
        levels=[each for each in LEVELS.values() if each.key in played or each == level],
        has_luck=has_luck(level),
        figures=figures,
        entry=leaderboard.entry_of(player, level) if player and figures else None,
        costly=analysis.costliest_habit(player, level) if player and figures else None,
        latest=_lines(latest[:LATEST_GAMES]),
        matches=lists.of_player(player, is_own),
        opponents=match_records.head_to_head(player) if player else [],
        **_daily_codes(player),
    )


def _daily_codes(player: Player | None) -> dict[str, Any]:
    """The streak and the latest weeks, for a player who has something to show there."""
    if player is None:
        return {"days": []}
    today, streak = days.today(), daily.streak_of(player, visitor.now(), days.zone())
    latest = calendar.days_of(player, calendar.weeks_so_far(today)[:WEEKS], today)
    return {"streak": streak, "days": latest if streak.longest or any(day.position for day in latest) else []}


def _open_games(player: Player) -> list[GameRecord]:
    is_own = player is visitor.viewer()
    return [*games.open_for(player), *group_rounds.open_games_of(player)] if is_own else []


def _lines(records: list[GameRecord]) -> list[GameLine]:
    return [GameLine(record) for record in records]
