"""/hotseat: two players at one screen."""

from flask import Blueprint

from webapp.pages.matches import playing, records, starting

blueprint = Blueprint("hotseat", __name__)
blueprints = (blueprint,)

_MATCH = "/hotseat/<key:key>"
_ROUND = f"{_MATCH}/rounds/<number:place>"
_READ_AND_WRITE = ["GET", "POST"]

blueprint.add_url_rule("/hotseat", view_func=starting.index, methods=_READ_AND_WRITE)
blueprint.add_url_rule("/hotseat/print", view_func=starting.blank_sheets)
blueprint.add_url_rule(_MATCH, view_func=playing.show, methods=_READ_AND_WRITE)
blueprint.add_url_rule(f"{_MATCH}/abandon", view_func=playing.abandon, methods=_READ_AND_WRITE)
blueprint.add_url_rule(f"{_MATCH}/rematch", view_func=starting.rematch, methods=["POST"])
blueprint.add_url_rule(_ROUND, view_func=records.past_round)
blueprint.add_url_rule(f"{_ROUND}/review/<number:side>", view_func=records.round_review)
