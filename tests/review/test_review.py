"""Reviews of finished games."""

import functools
import pickle
import subprocess
import sys
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.review import Grade, Habit, review_game
from webapp.rules import Game, RuleError, Rules, fits
from webapp.solvers import create_solver
from webapp.solvers.evaluation import play
from webapp.wording import reviews as words

STANDARD = Rules()
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def finished(secret, guesses, rules=STANDARD):
    """The game after these guesses, resigned if they did not end it."""
    return functools.reduce(Game.play, guesses.split(), Game(rules, secret)).resign()


@st.composite
def games(draw):
    """Won, lost and resigned games of arbitrary guesses."""
    rules = draw(st.sampled_from([STANDARD, Rules(4, 4), Rules(6, 4, repeats=False), Rules(3, 2, turns=3)]))
    codes = st.sampled_from(list(rules.codes()))
    secret, *misses = draw(st.lists(codes, min_size=1, max_size=rules.turns + 1, unique=True))
    guesses = [*misses, secret][: rules.turns] if draw(st.booleans()) else misses
    return finished(secret, " ".join(guesses), rules)


def test_knuths_own_example():
    review = review_game(finished("3632", "1122 1344 3526 1462 3632"))
    rows = review.guesses
    assert [row.codes_left for row in rows] == [256, 44, 7, 1, 1]
    assert [row.cost for row in rows] == pytest.approx([77 / 1296, 5 / 256, 3 / 44, 0, 0])
    assert [row.luck for row in rows] == pytest.approx([-0.1081, -0.1545, -0.25, 0, 0], abs=5e-5)
    assert [row.grade.capitalize() for row in rows] == ["Good", "Good", "Good", "Best", "Best"]
    assert [len(row.codes) for row in rows] == [0, 0, 7, 1, 1]
    assert words.comment(rows[0]) == "1 1 2 3 is a little better."
    assert [words.comment(row) for row in rows[2:]] == [
        "An unlucky reply: it left 7 codes.",
        "It could not be the code, but it told all the codes left apart.",
        "It was the only code left.",
    ]
    assert words.verdict(review) == "Every guess was a good one. It was an unlucky game."
    assert review.key_row is None
    assert words.headline(review.sums) == "4.34 for perfect play, +0.15 your choices, +0.51 bad luck"


@seeded
@given(games())
def test_guesses_are_perfect_play_plus_costs_less_luck(game):
    review, solver = review_game(game), create_solver("optimal", game.rules)
    start = solver.total([]) / game.rules.code_count
    left = review.guesses[-1].codes_left if review.guesses else game.rules.code_count
    end = 0 if review.position.won else solver.total(game.position.history) / left
    assert len(game.guesses) + end == pytest.approx(
        start + sum(row.cost - row.luck for row in review.guesses)
    )
    assert all(0 <= row.cost <= 1 for row in review.guesses)
    assert all((row.habit is None) == (row.grade is Grade.BEST) for row in review.guesses)


@seeded
@given(games())
def test_the_account_adds_up_to_the_score_however_the_game_ends(game):
    review = review_game(game)
    sums = review.sums
    shown = [Decimal(amount.replace("−", "-")) for _, amount in words.parts_of_score(sums)]
    assert sum(shown) == sums.score == game.position.score
    luck = sum(row.luck for row in review.guesses)
    assert float(sums.chance) == pytest.approx(-luck, abs=0.015)
    assert sums.luck_to_add == pytest.approx(luck)
    assert sums.without_luck == pytest.approx(game.position.score + luck)
    assert not (review.position.won and sums.ending)


@pytest.mark.parametrize("resigns_after", [1, 2, 3])
def test_over_all_codes_luck_cancels_out_so_that_resigning_never_helps(resigns_after):
    rules = Rules(4, 3, turns=3)
    solver = create_solver("rosu", rules, seed=1)
    lines = {secret: [row.guess for row in play(solver, secret)] for secret in rules.codes()}
    played = [finished(secret, " ".join(line[:resigns_after]), rules) for secret, line in lines.items()]
    without_luck = sum(review_game(game).sums.without_luck for game in played)
    assert without_luck == pytest.approx(sum(game.position.score for game in played))


def test_perfect_play_costs_nothing_and_its_luck_averages_zero():
    rules = Rules(4, 3)
    solver = create_solver("optimal", rules)
    reviews = [
        review_game(Game(rules, secret, tuple(row.guess for row in play(solver, secret))))
        for secret in rules.codes()
    ]
    assert {row.grade for review in reviews for row in review.guesses} == {Grade.BEST}
    assert sum(review.sums.luck_to_add for review in reviews) == pytest.approx(0)


@pytest.mark.parametrize(
    ("secret", "guesses", "habit"),
    [
        ("3632", "1111", Habit.WEAK_OPENING),
        ("3632", "1122 1344 3526 1462 3633", Habit.MISSED_FINISH),
        ("3456", "1122 1134", Habit.DEAD_DIGITS),
        ("3632", "1123 1124", Habit.IGNORED_ROW),
        ("6416", "2532 4441 4166", Habit.ONE_AT_A_TIME),
        ("3456", "1122 3333", Habit.TOO_FEW_DIGITS),
        ("3456", "1122 3456", Habit.UNEVEN_SPLIT),
    ],
)
def test_a_costly_guess_has_a_named_habit(secret, guesses, habit):
    assert review_game(finished(secret, guesses)).guesses[-1].habit is habit


def test_every_habit_has_words_of_its_own():
    assert len(set(map(words.habit_label, Habit))) == len(set(map(words.habit_advice, Habit))) == len(Habit)


def test_a_guess_that_teaches_nothing_is_wasted():
    row = review_game(finished("3456", "1122 2211")).guesses[-1]
    assert (row.cost, row.grade) == (1, Grade.WASTED)
    assert words.comment(row).endswith("Row 1 got no pegs, so the code has no 1 or 2.")
    assert words.consequence(row) == "It told nothing new, and cost a whole guess."


def test_a_lost_games_account_stops_at_its_score():
    review = review_game(finished("3632", "1122 1344 3526", Rules(turns=3)))
    assert words.verdict(review).endswith("The turns ran out with 7 codes left.")
    assert (review.sums.ending, review.sums.score) == (4 - (3 + 14 / 7), 4)
    assert Habit.RESIGNING not in dict(review.sums.cost_by_habit)


def test_a_game_resigned_at_once_puts_its_whole_score_down_to_that():
    sums = review_game(finished("3632", "")).sums
    assert sums.cost_by_habit == ((Habit.RESIGNING, pytest.approx(10 - 5625 / 1296)),)
    assert sums.without_luck == 10


def test_resigning_after_the_best_opening_is_not_perfect_play():
    review = review_game(finished("1456", "1123"))
    assert words.verdict(review) == "Every guess was a good one. The game stopped early, with 182 codes left."
    assert [label for label, _ in words.parts_of_score(review.sums)][-1] == "Resigning"
    assert review.sums.without_luck == pytest.approx(10 + review.guesses[0].luck)


def test_an_open_game_has_no_review():
    with pytest.raises(RuleError, match="still open"):
        review_game(Game(STANDARD, "3632").play("1122"))


def test_a_larger_board_gets_exact_counts_and_estimated_grades():
    game = finished("5837", "1234 5678 1243 5839 5837", Rules(9, 4))
    review, history = review_game(game), game.position.history
    assert review.sums is None
    assert words.verdict(review).endswith("That is an estimate.")
    assert {(row.cost, row.luck) for row in review.guesses} == {(None, None)}
    counts = [sum(fits(code, history[:turns]) for code in game.rules.codes()) for turns in range(1, 6)]
    assert [row.codes_left for row in review.guesses] == counts
    assert 2 ** sum(row.bits_gained for row in review.guesses) == pytest.approx(9**4)
    assert review.guesses[0].grade.is_sound
    assert not review.guesses[2].grade.is_sound


def test_the_largest_board_is_reviewed():
    first, second = review_game(finished("1234567890", "AAAAAAAAAA 1234567890", Rules(12, 10))).guesses
    assert (first.split.codes, first.codes_left, second.codes_left) == (12**10, 11**10, 1)
    assert first.split.bits < first.best.bits


def test_a_review_is_unpickled_without_numba():
    review = review_game(finished("3632", "1122 3632"))
    program = (
        "import pickle, sys; print(pickle.load(sys.stdin.buffer).position.score, 'numpy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(review))
    assert output.strip() == b"2 False"
