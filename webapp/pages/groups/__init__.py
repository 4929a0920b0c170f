"""Groups: a class or a family plays the same codes, with its own leaderboard."""

from flask import Blueprint

blueprint = Blueprint("group", __name__, url_prefix="/groups/<key:key>")
