"""Groups: a class or a family plays the same codes, with its own leaderboard."""

from webapp.pages.groups import entering, listing, managing, playing, results, room

for _part in (entering, managing, playing, results, room):
    listing.blueprint.register_blueprint(_part.blueprint)

blueprints = (listing.blueprint,)
