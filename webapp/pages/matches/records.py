"""What matches leave behind: past rounds, and their reviews."""

from flask import Response, abort, render_template, url_for

from webapp.language import _
from webapp.match import MatchRound
from webapp.pages.games import review
from webapp.pages.matches import access, blueprint
from webapp.pages.matches.views import MatchView
from webapp.storage.matches.models import MatchRecord
from webapp.wording.games import board_name


@blueprint.get("/<key:key>/rounds/<number:place>")
def past_round(key: str, place: int) -> str:
    record = access.load_visible(key).record
    _finished_round(record, place)
    match = MatchView(record)
    return render_template("matches/round.html", match=match, round=match.rounds[place - 1])


@blueprint.get("/<key:key>/rounds/<number:place>/review/<number:side>")
def round_review(key: str, place: int, side: int) -> Response:
    """The guesses of player 1 or 2."""
    record = access.load_visible(key).record
    played = _finished_round(record, place)
    if (game := played.to_review(side - 1)) is None:
        abort(404, _("Only guesses that were all answered rightly can be reviewed."))
    breaker = MatchView(record).seats[side - 1].name
    board = board_name(record.level, record.rules)
    subject = _(
        "{board}, round {round} of a match, played by {name}", board=board, round=played.number, name=breaker
    )
    return review.show(game, subject, url_for(".show", key=key), _("Back to the match"))


def _finished_round(record: MatchRecord, place: int) -> MatchRound:
    """`place` counts from 1, and counts replayed rounds too."""
    rounds = record.match.rounds
    if place > len(rounds) or not rounds[place - 1].over:
        abort(404, _("This match has no such finished round."))
    return rounds[place - 1]
