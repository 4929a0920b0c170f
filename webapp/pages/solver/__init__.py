"""/solver: the computer breaks a code, helps with a game on paper, or compares its strategies."""

from flask import Blueprint

from webapp.pages.solver import comparing, playing
from webapp.solvers.catalogue import STRATEGIES

blueprint = Blueprint("solver", __name__, url_prefix="/solver")
blueprints = (blueprint,)
blueprint.context_processor(lambda: {"strategies": STRATEGIES})

blueprint.add_url_rule("", "index", playing.index)
blueprint.add_url_rule("/break", "break_code", playing.break_code, methods=["GET", "POST"])
blueprint.add_url_rule("/help", "help", playing.help_with_game, methods=["GET", "POST"])
blueprint.add_url_rule("/compare", "compare", comparing.new, methods=["GET", "POST"])
blueprint.add_url_rule("/compare/<key:key>", "comparison", comparing.show, methods=["GET", "POST"])
