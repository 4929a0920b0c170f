"""/games/<key>/review: one thing done well and one to learn; a tap away, every grade and what was luck."""

from collections.abc import Container
from typing import Any

from flask import Blueprint, Response, abort, url_for

from webapp.jobs.answers import NotReadyError
from webapp.language import _
from webapp.pages.games import showing
from webapp.review import review_game
from webapp.rules import Game
from webapp.web import visitor, waiting
from webapp.web.modes import Mode

blueprint = Blueprint("review", __name__)


class ReviewView:
    """What the page of a review draws. Until the review is ready, there is a delay."""

    def __init__(self, game: Game, own_key: str | None, was_stopped: bool) -> None:
        self.position = game.position
        self.own_key = own_key  # Of the game, if it is the viewer's own, who may then try its guesses again.
        self.was_stopped = was_stopped  # By the end of its round, though it is stored as resigned.
        self.review = self.delay = None
        try:
            self.review = waiting.ask(game.rules, review_game, game)
        except NotReadyError as late:
            self.delay = late.delay

    @property
    def faulty_row(self) -> int | None:
        """The number of the guess to learn from, unless the player's resigning cost more than it did."""
        if self.review is None or (self.review.resigning_cost_most and not self.was_stopped):
            return None
        return self.review.key_row

    @property
    def graded_rows(self) -> Container[int | None]:
        """The rows that show a grade. With several faults, only the worst row and the best do."""
        if self.review is None:
            return ()
        if self.review.faults > 1:
            is_sound = self.review.best_row and self.review.guesses[self.review.best_row - 1].grade.is_sound
            return (self.faulty_row, self.review.best_row if is_sound else None)
        return range(1, len(self.review.guesses) + 1)


@blueprint.get("/games/<key:key>/review")
def page(key: str) -> Response:
    record = showing.load_visible(key)
    viewer, mode = visitor.viewer(), Mode.of(record)
    if viewer and viewer.id == record.player_id:
        back = (mode.url, _("Back to the board")) if record.slot else (url_for("player.own"), _("Your games"))
        return show(record.game, mode.title, *back, own_key=key)
    subject = _("{game}, played by a guest", game=mode.title)
    if name := record.player.name:
        subject = _("{game}, played by {name}", game=mode.title, name=name)
    return show(record.game, subject, url_for("games.show", key=key), _("See the board"))


def show(
    game: Game,
    subject: str,
    back: str,
    back_label: str,
    own_key: str | None = None,
    was_stopped: bool = False,
    **context: Any,
) -> Response:
    """For a GET route that has checked who may see the game. `subject` says which game it is."""
    if not game.position.over:
        abort(403, _("This game is still being played, so it has no review yet."))
    view = ReviewView(game, own_key, was_stopped)
    template = "games/review/page.html"  # For htmx too, which picks the review out of it.
    context |= {"subject": subject, "back": back, "back_label": back_label}
    return waiting.render(template, template, view=view, delay=view.delay, **context)
