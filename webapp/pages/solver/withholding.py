"""The page /solver/help gives no help with a game that the visitor is playing here without hints.

That cannot stop a cheat with a second browser, but it keeps the answer from being one tab away.
"""

from dataclasses import replace

from flask import url_for

from webapp.rules import Position
from webapp.storage.games import games
from webapp.storage.groups import group_rounds
from webapp.storage.matches import match_lists
from webapp.storage.players import players
from webapp.web import visitor
from webapp.web.modes import Mode


def url_of_open_game(asked: Position) -> str | None:
    """The address of the visitor's open game or match that has these rules and all of these rows."""
    if not asked.history:
        return None
    if player := visitor.viewer():
        for record in (*games.open_for(player), *group_rounds.open_games_of(player)):
            if _is_part_of(asked, record.game.covered) and not (mode := Mode.of(record)).has_hints:
                return mode.url
    browser = players.find_browser(visitor.browser_key())
    for match in match_lists.open_with_guess(browser, asked.history[0].guess) if browser else ():
        current = match.match.round
        if not current.over and any(_is_part_of(asked, game.covered) for game in current.games.values()):
            return url_for("hotseat.show", key=match.key)
    return None


def _is_part_of(asked: Position, played: Position) -> bool:
    is_same_board = replace(asked.rules, turns=played.rules.turns) == played.rules
    return is_same_board and set(asked.history) <= set(played.history)
