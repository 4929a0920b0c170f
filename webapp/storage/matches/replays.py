"""A stored match as a `Match`. Each is remembered as it was last loaded, so only its new moves are played."""

from dataclasses import dataclass
from functools import lru_cache, reduce

from webapp.match import Match, MatchTerms, moves

MATCHES_REMEMBERED = 1000


@dataclass
class _Remembered:
    latest: tuple[list[str], Match]  # Replaced as one, so that threads need no lock.


@lru_cache(maxsize=MATCHES_REMEMBERED)
def _remembered(_key: str, terms: MatchTerms) -> _Remembered:
    return _Remembered(([], Match.begin(terms)))


def replay(key: str, terms: MatchTerms, lines: list[str]) -> Match:
    remembered = _remembered(key, terms)
    played, match = remembered.latest
    if lines[: len(played)] != played:  # A write was rolled back, or a backup restored.
        played, match = [], Match.begin(terms)
    match = reduce(Match.play, map(moves.from_line, lines[len(played) :]), match)
    remembered.latest = lines, match
    return match
