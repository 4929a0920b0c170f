import itertools
import statistics
from collections import Counter

import pytest

from webapp.names import BadNameError, read_player_name
from webapp.rules import BULLS_AND_COWS, EASY, LEVELS, STANDARD, SUPER, Feedback, Row, Rules, feedback, fits
from webapp.solvers.rivals import CAREFUL, FORGETFUL, KNUTH, PERFECT, RIVALS, next_guess


def play(rival, rules, secret, seed=0):
    rows = ()
    while not rows or rows[-1].guess != secret:
        guess = next_guess(rival.key, rules, rows, seed)
        rows += (Row(guess, feedback(secret, guess)),)
    return rows


@pytest.mark.parametrize(("rival", "mean"), [(FORGETFUL, 6.07), (CAREFUL, 4.65)])
def test_they_average_what_is_published_on_standard(rival, mean):
    games = [play(rival, STANDARD.rules, code, seed) for seed, code in enumerate(STANDARD.rules.codes())]
    assert statistics.mean(map(len, games)) == pytest.approx(mean, abs=0.15)


@pytest.mark.parametrize("rules", [EASY.rules, BULLS_AND_COWS.rules, Rules(2, 2), Rules(9, 6)])
def test_careful_only_guesses_codes_that_fit_and_forgetful_repeats_none(rules):
    for seed, secret in enumerate(itertools.islice(rules.codes(), 1, 30, 3)):
        careful, forgetful = (play(rival, rules, secret, seed) for rival in (CAREFUL, FORGETFUL))
        assert all(fits(row.guess, careful[:number]) for number, row in enumerate(careful))
        assert len({rules.read_code(row.guess) for row in forgetful}) == len(forgetful)


def test_each_code_that_fits_is_as_likely():
    rules, rows = Rules(3, 3), (Row("112", Feedback(1, 0)),)
    drawn = Counter(next_guess("careful", rules, rows, seed) for seed in range(1200))
    assert drawn.keys() == {code for code in rules.codes() if fits(code, rows)}
    assert max(drawn.values()) < 1.3 * min(drawn.values())


def test_knuth_never_needs_more_than_five_on_standard():
    assert max(len(play(KNUTH, STANDARD.rules, code)) for code in list(STANDARD.rules.codes())[::7]) == 5


def test_all_play_every_level_and_two_need_no_numba_there():
    for level in LEVELS.values():
        assert all(rival.can_play(level.rules) for rival in RIVALS.values())
        assert [each for each in RIVALS.values() if not each.needs_numba(level.rules)] == [FORGETFUL, CAREFUL]


def test_perfect_is_called_best_where_that_is_not_proved():
    assert [PERFECT.name_on(level.rules) for level in (STANDARD, SUPER)] == ["Perfect", "Best"]


@pytest.mark.parametrize("name", [*(rival.name for rival in RIVALS.values()), "best"])
def test_no_new_player_takes_a_rivals_name(name):
    with pytest.raises(BadNameError):
        read_player_name(name)
