"""Listed boards score as the plain `feedback` does, and their mirrors change no reply."""

import itertools
import random

import numpy as np
import pytest

from webapp.rules import BOUNDS, Feedback, Rules, feedback, fits
from webapp.solvers.catalogue import can_list
from webapp.solvers.listing import list_board
from webapp.solvers.symmetry import board_mirrors, has_lower_twin, mirrors_of


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(12, 4), Rules(2, 10), Rules(10, 4, False), Rules(8, 8, False)], ids=str
)
def test_scores_match_feedback(rules):
    listing, source = list_board(rules), random.Random(1)
    places = [*source.sample(range(rules.code_count), 60), 0, rules.code_count - 1]
    for guess in places:
        expected = [feedback(listing.codes[secret], listing.codes[guess]).score for secret in places]
        assert listing.scores(np.array(places, np.int32), guess).tolist() == expected


def test_every_board_that_can_be_listed_fits_a_word():
    for digits, pegs, repeats in itertools.product(BOUNDS["digits"], BOUNDS["pegs"], (True, False)):
        if (repeats or pegs <= digits) and can_list(Rules(digits, pegs, repeats)):
            assert digits * pegs <= 64


def test_fitting_lists_the_codes_that_fit():
    listing = list_board(Rules())
    history = [("1122", Feedback(1, 0)), ("1344", Feedback(0, 1))]
    found = [listing.codes[place] for place in listing.fitting(history)]
    assert found == [code for code in Rules().codes() if fits(code, history)]


@pytest.mark.parametrize("rules", [Rules(3, 4), Rules(5, 3, False)], ids=str)
def test_a_mirror_changes_no_reply(rules):
    listing = list_board(rules)
    table = np.array([listing.scores(listing.everything, guess) for guess in range(rules.code_count)])
    for mirror in board_mirrors(listing):
        assert (table[np.ix_(mirror, mirror)] == table).all()


def test_symmetry_leaves_five_openings():
    listing = list_board(Rules())
    mirrors = board_mirrors(listing)
    rows = mirrors_of(mirrors, listing.everything)
    kept = [code for place, code in enumerate(listing.codes) if not has_lower_twin(mirrors, rows, place)]
    assert kept == ["1111", "1112", "1122", "1123", "1234"]
