"""/learn: a first lesson, puzzles, a player's own mistakes, and their progress."""

from flask import Blueprint

from webapp.pages.learn import lesson, mistakes, overview, puzzles, ticks

blueprint = Blueprint("learn", __name__, url_prefix="/learn")
_BOTH = ["GET", "POST"]

blueprint.add_url_rule("", "index", overview.show)
blueprint.add_url_rule("/lesson", "lesson", lesson.show_task, methods=_BOTH, defaults={"number": 1})
blueprint.add_url_rule("/lesson/<number:number>", "lesson", lesson.show_task, methods=_BOTH)
blueprint.add_url_rule("/lesson/end", "rule", lesson.show_rule)
blueprint.add_url_rule("/ticks", "ticks", ticks.check, methods=["POST"])
blueprint.add_url_rule("/puzzle", "new_puzzle", puzzles.draw)
blueprint.add_url_rule("/puzzle/<number:number>", "puzzle", puzzles.show, methods=_BOTH)
blueprint.add_url_rule("/mistakes", "next_mistake", mistakes.go_to_next)
blueprint.add_url_rule("/mistakes/<key:key>/<number:turn>", "mistake", mistakes.show, methods=_BOTH)

blueprints = (blueprint,)
