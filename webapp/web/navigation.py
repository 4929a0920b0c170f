"""The site's five sections."""

from flask import request, url_for

# A label, where it leads, and how the paths of its pages begin.
_SECTIONS = (
    ("Play", "play.board", {"", "custom"}),
    ("Learn", "learn.index", {"learn", "solver", "hints", "how-to-play"}),
    ("Daily", "daily.today", {"daily"}),
    ("With friends", "hotseat.index", {"hotseat", "challenge", "groups", "join"}),
    ("Leaderboard", "leaderboard.show", {"leaderboard"}),
)


def sections() -> list[tuple[str, str, bool]]:
    """Each with its address, and whether this page is in it."""
    here = request.path.split("/")[1]
    return [(label, url_for(endpoint), here in beginnings) for label, endpoint, beginnings in _SECTIONS]
