"""The computer players that can take a seat in a match. A rival sees the rules and the rows, never the code.

Forgetful and Careful are plain Python on every named level, so they play without Numba.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from webapp.deduction.codes import Codes, CodeSets, code_sets_for
from webapp.language import pgettext
from webapp.rules import Code, Feedback, Row, Rules
from webapp.solvers import create_solver
from webapp.solvers.base import NoCodeFitsError
from webapp.solvers.catalogue import MOST_CODES_LISTED, can_list, can_play_perfectly, is_instant


@dataclass(frozen=True)
class Rival:
    key: str  # Stored with its matches.
    strategy: str  # From the catalogue.
    memory: float = 1  # The chance that it thinks of a row, each time that it guesses.
    can_play: Callable[[Rules], bool] = lambda rules: True  # Within about a second a move.

    @property
    def name(self) -> str:
        names = {
            # Translators: the names of computer players, each a single word.
            "forgetful": pgettext("rival", "Forgetful"),
            "careful": pgettext("rival", "Careful"),
            "genetic": pgettext("rival", "Genetic"),
            "knuth": pgettext("rival", "Knuth"),
            "perfect": pgettext("rival", "Perfect"),
        }
        return names[self.key]

    def name_on(self, rules: Rules) -> str:
        """Perfect is called so only where that is proved."""
        return pgettext("rival", "Best") if self is PERFECT and not can_play_perfectly(rules) else self.name

    def needs_numba(self, rules: Rules) -> bool:
        return self.strategy != "rosu" or not is_small(rules)


FORGETFUL = Rival("forgetful", "rosu", memory=0.6)
CAREFUL = Rival("careful", "rosu")
GENETIC = Rival("genetic", "genetic")
KNUTH = Rival("knuth", "knuth", can_play=can_list)
PERFECT = Rival("perfect", "best", can_play=lambda rules: is_instant(rules) or not can_play_perfectly(rules))
RIVALS = {rival.key: rival for rival in (FORGETFUL, CAREFUL, GENETIC, KNUTH, PERFECT)}


def next_guess(key: str, rules: Rules, history: tuple[Row, ...], seed: int) -> Code:
    """The same arguments give the same guess, and never one that was played already."""
    rival, played = RIVALS[key], {row.guess for row in history}
    if rival.strategy != "rosu":
        return create_solver(rival.strategy, rules, seed).next_guess(history)
    dice = random.Random(f"{seed} {[(guess, *reply) for guess, reply in history]}")
    remembered = [row for row in history if dice.random() < rival.memory]
    if is_small(rules):
        sets = code_sets_for(rules)
        unplayed = (~sets.of_row(Row(guess, Feedback(rules.pegs, 0))) for guess in played)
        return _draw(sets, sets.common([*map(sets.of_row, remembered), *unplayed]), dice)
    while (guess := create_solver("rosu", rules, dice.getrandbits(64)).next_guess(remembered)) in played:
        remembered += [row for row in history if row.guess == guess]
    return guess


def is_small(rules: Rules) -> bool:
    """Whether plain Python finds the codes that fit within a millisecond or so."""
    return bool(rules.digits**rules.pegs <= MOST_CODES_LISTED)


def _draw(sets: CodeSets, codes: Codes, dice: random.Random) -> Code:
    """Any of `codes`, each as likely: a place's digit is drawn by how many of them have it there."""
    if not codes:
        raise NoCodeFitsError
    code = ""
    for place in range(sets.rules.pegs):
        having = {digit: codes & sets.there[digit][place] for digit in sets.rules.symbols}
        code += dice.choices(list(having), [each.bit_count() for each in having.values()])[0]
        codes = having[code[-1]]
    return code
