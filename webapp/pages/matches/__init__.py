"""/hotseat: two players, at one screen or on two."""

from flask import Blueprint

from webapp.pages.matches import ending, playing, records, screens, seating, starting

blueprint = Blueprint("hotseat", __name__)
blueprints = (blueprint,)

_MATCH = "/hotseat/<key:key>"
_ROUND = f"{_MATCH}/rounds/<number:place>"
_READ_AND_WRITE = ["GET", "POST"]

blueprint.add_url_rule("/hotseat", view_func=starting.index, methods=_READ_AND_WRITE)
blueprint.add_url_rule("/hotseat/print", view_func=starting.blank_sheets)
blueprint.add_url_rule(_MATCH, view_func=playing.show, methods=_READ_AND_WRITE)
blueprint.add_url_rule(f"{_MATCH}/abandon", view_func=ending.abandon, methods=_READ_AND_WRITE)
blueprint.add_url_rule(f"{_MATCH}/resign", view_func=ending.resign, methods=_READ_AND_WRITE)
blueprint.add_url_rule(f"{_MATCH}/claim", view_func=ending.claim, methods=["POST"])
blueprint.add_url_rule(f"{_MATCH}/rematch", view_func=starting.rematch, methods=["POST"])
blueprint.add_url_rule(f"{_MATCH}/vouch", view_func=seating.vouch, methods=["POST"])
blueprint.add_url_rule(f"{_MATCH}/screens", view_func=screens.choose)
blueprint.add_url_rule(f"{_MATCH}/invite", view_func=screens.invite, methods=["POST"])
blueprint.add_url_rule(f"{_MATCH}/join", view_func=screens.join, methods=["POST"])
blueprint.add_url_rule(f"{_MATCH}/take-back", view_func=screens.take_back, methods=["POST"])
blueprint.add_url_rule(f"{_MATCH}/hand-over", view_func=screens.hand_over, methods=["POST"])
blueprint.add_url_rule(_ROUND, view_func=records.past_round)
blueprint.add_url_rule(f"{_ROUND}/review/<number:side>", view_func=records.round_review)
