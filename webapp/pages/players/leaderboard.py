"""/leaderboard: averages on one level, for all time or the last 30 days, and matches won."""

from datetime import timedelta

from flask import Blueprint, render_template, request

from webapp.pages.players.figures import has_luck
from webapp.rules import Level
from webapp.storage.database.paging import Page
from webapp.storage.matches import match_records
from webapp.storage.players import leaderboard
from webapp.web import forms, paging, visitor
from webapp.web.charts import Scale

RECENT = timedelta(days=30)

blueprint = Blueprint("leaderboard", __name__)


@blueprint.get("/leaderboard")
def show() -> str:
    level, number = forms.read_level(request.args), paging.page_number()
    recent = request.args.get("period") == "30-days"
    by_skill = has_luck(level) and request.args.get("sort") == "without-luck"
    order: leaderboard.Order = "without_luck" if by_skill else "average"
    viewer = visitor.viewer()
    since = visitor.now() - RECENT if recent else None
    page = leaderboard.page(level, since, order, number, viewer.id if viewer else None)
    return render_template(
        "players/leaderboard/page.html",
        level=level,
        has_luck=has_luck(level),
        recent=recent,
        order=order,
        page=page,
        scale=_scale(level, page),
        viewer=viewer,
    )


@blueprint.get("/leaderboard/two-players")
def two_players() -> str:
    number, viewer = paging.page_number(), visitor.viewer()
    page = match_records.page(number, viewer.id if viewer else None)
    return render_template("players/leaderboard/two_players.html", page=page, viewer=viewer)


def _scale(level: Level, page: Page[leaderboard.Entry]) -> Scale:
    averages = [float(entry.tally.average) for entry in page.items]
    return Scale.around([*averages, *filter(None, [level.good_average])] or [level.rules.turns], padding=0.6)
