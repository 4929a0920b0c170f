"""The site's five sections."""

from flask import request, url_for

from webapp.language import Message

# A name, a label, where it leads, and how the paths of its pages begin.
_SECTIONS = (
    # Translators: these five tabs share the width of a phone, so keep them short.
    ("play", Message("Play"), "play.board", {"", "custom", "games"}),
    ("learn", Message("Learn"), "learn.index", {"learn", "solver", "hints", "how-to-play"}),
    ("daily", Message("Daily"), "daily.today", {"daily"}),
    ("friends", Message("Two players"), "hotseat.index", {"hotseat", "challenge", "groups", "join"}),
    ("leaderboard", Message("Leaderboard"), "leaderboard.show", {"leaderboard"}),
)


def sections() -> list[tuple[str, Message, str, bool]]:
    """Each one's name, label and address, and whether this page is in it."""
    here = request.path.split("/")[1]
    return [(name, label, url_for(endpoint), here in paths) for name, label, endpoint, paths in _SECTIONS]
