"""/solver: the computer breaks a code, helps with a game on paper, or compares its strategies."""

from flask import Blueprint

blueprint = Blueprint("solver", __name__, url_prefix="/solver")
