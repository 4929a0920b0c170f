"""/games/<key>/review: what each guess cost, and what was luck."""

import math

from flask import Blueprint, Response, abort, url_for

from webapp.jobs.answers import NotReadyError
from webapp.pages.games import showing
from webapp.review import review_game
from webapp.review.grades import MOST_SHORTFALL
from webapp.rules import Game
from webapp.web import visitor, waiting
from webapp.web.modes import Mode
from webapp.wording import reviews

blueprint = Blueprint("review", __name__)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(review_words=reviews))
blueprint.add_app_template_filter(math.log2, "bits")


@blueprint.get("/games/<key:key>/review")
def page(key: str) -> Response:
    record = showing.load_visible(key)
    viewer, mode = visitor.viewer(), Mode.of(record)
    if viewer and viewer.id == record.player_id:
        back = mode.url if record.slot else url_for("player.own")
        return show(record.game, mode.title, back, "Back to the board" if record.slot else "Your games")
    subject = f"{mode.title}, played by {record.player.name or 'a guest'}"
    return show(record.game, subject, url_for("games.show", key=key), "See the board")


def show(game: Game, subject: str, back: str, back_label: str) -> Response:
    """The review of any finished game, for a GET route that has checked who may see it.

    `subject` says which game it is. While the solver is at work, the page asks the same address again.
    """
    if not game.position.over:
        abort(403, "This game is still being played, so it has no review yet.")
    review = delay = None
    try:
        review = waiting.ask(game.rules, review_game, game)
    except NotReadyError as late:
        delay = late.delay
    return waiting.render(
        "games/review/page.html",
        "games/review/_review.html",
        review=review,
        delay=delay,
        subject=subject,
        back=back,
        back_label=back_label,
        most_cost=MOST_SHORTFALL,
    )
