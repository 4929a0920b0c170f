"""Groups: a class or a family plays the same codes, with its own leaderboard."""

from webapp.pages.groups import entering, listing, managing, playing, results, room

blueprints = tuple(each.blueprint for each in (entering, listing, managing, playing, results, room))
