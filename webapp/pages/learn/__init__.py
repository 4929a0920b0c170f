"""/learn: the path, puzzles, a player's own mistakes, and their figures."""

from flask import Blueprint

blueprint = Blueprint("learn", __name__, url_prefix="/learn")
