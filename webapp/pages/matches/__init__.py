"""/hotseat: two players, at one screen or on two. Each module puts its routes on the one blueprint."""

from webapp.pages.matches import ending, playing, records, screens, seating, starting
from webapp.pages.matches.access import blueprint

__all__ = ["blueprints", "ending", "playing", "records", "screens", "seating", "starting"]

blueprints = (blueprint,)
