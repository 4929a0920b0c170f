"""/hotseat: two players, at one screen or on two."""

from flask import Blueprint

blueprint = Blueprint("hotseat", __name__, url_prefix="/hotseat")
