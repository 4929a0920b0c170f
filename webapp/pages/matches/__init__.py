"""/hotseat: two players, at one screen or on two. Each module puts its routes on the one blueprint."""

from webapp.pages.matches import ending, playing, records, rival_turns, screens, seating, starting
from webapp.pages.matches.access import blueprint

__all__ = ["blueprints", "ending", "playing", "records", "rival_turns", "screens", "seating", "starting"]

blueprints = (blueprint,)
