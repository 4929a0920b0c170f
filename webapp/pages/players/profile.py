"""/player and /players/<id>: a player's figures and past games."""

from flask import Blueprint, Response, abort, render_template, request

from webapp.pages.matches import export as match_export
from webapp.pages.matches import lists
from webapp.pages.players import export
from webapp.pages.players.figures import Figures, has_luck
from webapp.storage.database.paging import Page
from webapp.storage.games import analysis, games, visibility
from webapp.storage.games.models import GameRecord
from webapp.storage.groups import group_rounds
from webapp.storage.matches import match_records
from webapp.storage.players import leaderboard, players
from webapp.storage.players.models import Player
from webapp.web import forms, paging, spreadsheets, visitor
from webapp.web.charts import Scale
from webapp.web.modes import Mode

GAMES_A_PAGE = 20

blueprint = Blueprint("player", __name__)


@blueprint.get("/player")
def own() -> str:
    return _render(visitor.viewer())


@blueprint.get("/players/<number:player_id>")
def show(player_id: int) -> str:
    player = players.find(player_id)
    if player is None or player.name is None:
        abort(404, "There is no such player.")
    return _render(player)


@blueprint.get("/player/games.csv")
def download() -> Response:
    player = visitor.viewer()
    rows = (export.row(player.name, record) for record in games.all_by(player)) if player else ()
    return spreadsheets.download("codebreaker-games.csv", *match_export.added_to(export.HEADER, rows, player))


def _render(player: Player | None) -> str:
    level, number = forms.read_level(request.args), paging.page_number()
    viewer, now = visitor.viewer(), visitor.now()
    figures = Figures.of(player, level) if player else None
    past = games.finished_by(player, number, GAMES_A_PAGE) if player else Page[GameRecord]()
    open_games = (
        [*games.open_for(player), *group_rounds.open_games_of(player)] if player and player is viewer else []
    )
    averages = [average for _, average in figures.trend] if figures else [0]
    return render_template(
        "players/page.html",
        player=player,
        is_own=player is viewer,
        level=level,
        has_luck=has_luck(level),
        figures=figures,
        entry=leaderboard.entry_of(player, level) if player else None,
        scale=Scale.around([*averages, *filter(None, [level.good_average])], padding=0.6),
        open_games=[(Mode.of(record), record.game.position) for record in open_games],
        past=past.map(
            lambda record: (record, Mode.of(record), not visibility.why_hidden(record, viewer, now))
        ),
        costly=analysis.costliest_habit(player, level) if player else None,
        matches=lists.of_player(player, is_own=player is viewer),
        opponents=match_records.head_to_head(player) if player and player.name else [],
    )
