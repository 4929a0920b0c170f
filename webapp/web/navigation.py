"""The site's five sections."""

from flask import request, url_for

# A name, a label, where it leads, and how the paths of its pages begin.
_SECTIONS = (
    ("play", "Play", "play.board", {"", "custom", "games"}),
    ("learn", "Learn", "learn.index", {"learn", "solver", "hints", "how-to-play"}),
    ("daily", "Daily", "daily.today", {"daily"}),
    ("friends", "Two players", "hotseat.index", {"hotseat", "challenge", "groups", "join"}),
    ("leaderboard", "Leaderboard", "leaderboard.show", {"leaderboard"}),
)


def sections() -> list[tuple[str, str, str, bool]]:
    """Each one's name, label and address, and whether this page is in it."""
    here = request.path.split("/")[1]
    return [(name, label, url_for(endpoint), here in paths) for name, label, endpoint, paths in _SECTIONS]
