"""/learn: the path, puzzles, a player's own mistakes, and their figures."""

from flask import Blueprint

from webapp.pages.learn import figures, mistakes, overview, path, puzzles, ticks, worksheet

blueprint = Blueprint("learn", __name__, url_prefix="/learn")

blueprint.get("", endpoint="index")(overview.show)
blueprint.get("/lesson", endpoint="lesson")(overview.go_to_stage)
blueprint.get("/lesson/<rest>", endpoint="lesson")(overview.go_to_stage)
blueprint.get("/path/<key>", endpoint="stage")(path.introduce)
blueprint.post("/path/<key>")(path.begin)
blueprint.get("/path/<key>/task", endpoint="task")(path.show)
blueprint.post("/path/<key>/task")(path.make_move)
blueprint.post("/ticks", endpoint="ticks")(ticks.check)
blueprint.get("/figures", endpoint="figures")(figures.show)
blueprint.get("/puzzle", endpoint="new_puzzle")(puzzles.deal)
blueprint.get("/puzzle/<number:number>", endpoint="puzzle")(puzzles.show)
blueprint.post("/puzzle/<number:number>")(puzzles.solve)
blueprint.get("/worksheet", endpoint="new_worksheet")(worksheet.deal)
blueprint.get("/worksheet/<numbers>", endpoint="worksheet")(worksheet.show)
blueprint.get("/mistakes", endpoint="next_mistake")(mistakes.go_to_next)
blueprint.get("/mistakes/<key:key>/<number:turn>", endpoint="mistake")(mistakes.show)
blueprint.post("/mistakes/<key:key>/<number:turn>")(mistakes.try_again)

blueprints = (blueprint,)
