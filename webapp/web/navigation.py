"""The site's five sections."""

from flask import request, url_for

# A label, where it leads, and the blueprints or endpoints that belong to it.
_SECTIONS = (
    ("Play", "play.board", {"play.board", "play.custom"}),
    ("Learn", "solver.index", {"learn", "solver", "hints", "play.how_to_play"}),
    ("Daily", "daily.today", {"daily"}),
    ("With friends", "hotseat.index", {"hotseat", "challenges", "groups", "joining"}),
    ("Leaderboard", "leaderboard.show", {"leaderboard"}),
)


def sections() -> list[tuple[str, str, bool]]:
    """Each with its address, and whether this page is in it."""
    here = {request.endpoint, *request.blueprints}
    return [(label, url_for(endpoint), bool(parts & here)) for label, endpoint, parts in _SECTIONS]
