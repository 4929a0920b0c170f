"""/leaderboard: averages on one level, for all time or the last 30 days."""

import math
from datetime import timedelta

from flask import Blueprint, abort, render_template, request

from webapp.pages.players.figures import has_luck
from webapp.rules import Level
from webapp.storage import leaderboard
from webapp.web import forms, visitor
from webapp.web.charts import Scale

RECENT = timedelta(days=30)

blueprint = Blueprint("leaderboard", __name__)


@blueprint.get("/leaderboard")
def show() -> str:
    level, number = forms.read_level(request.args), forms.page_number()
    recent = request.args.get("period") == "30-days"
    by_skill = has_luck(level) and request.args.get("sort") == "without-luck"
    order: leaderboard.Order = "without_luck" if by_skill else "average"
    viewer = visitor.viewer()
    since = visitor.now() - RECENT if recent else None
    page = leaderboard.page(level, since, order, number, viewer.id if viewer else None)
    if number > 1 and not page.entries:
        abort(404, "The leaderboard has no such page.")
    return render_template(
        "players/leaderboard/page.html",
        level=level,
        has_luck=has_luck(level),
        recent=recent,
        order=order,
        page=page,
        number=number,
        pages=math.ceil(page.players / leaderboard.PAGE_SIZE),
        scale=_scale(level, page),
        viewer=viewer,
    )


def _scale(level: Level, page: leaderboard.Page) -> Scale:
    averages = [float(entry.tally.average) for entry in page.entries]
    return Scale.around([*averages, *filter(None, [level.good_average])] or [level.rules.turns], padding=0.6)
