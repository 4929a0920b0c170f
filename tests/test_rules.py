from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.rules import LEVELS, Feedback, Game, RuleError, Rules, feedback


@st.composite
def two_codes(draw):
    rules = Rules(draw(st.integers(2, 12)), draw(st.integers(2, 10)))
    code = st.text(rules.symbols, min_size=rules.pegs, max_size=rules.pegs)
    return draw(code), draw(code)


def by_crossing_off(secret, guess):
    """Key pegs as a person places them: strike out the exact matches, then pair up the rest."""
    unmatched = [(hidden, tried) for hidden, tried in zip(secret, guess, strict=True) if hidden != tried]
    left, white = [hidden for hidden, _ in unmatched], 0
    for _, tried in unmatched:
        if tried in left:
            left.remove(tried)
            white += 1
    return len(secret) - len(unmatched), white


@pytest.mark.parametrize(
    ("secret", "guess", "reply"),
    [("1234", "1122", (1, 1)), ("1234", "1111", (1, 0)), ("1122", "1112", (3, 0)), ("0022", "0241", (1, 1))],
)
def test_known_replies(secret, guess, reply):
    assert feedback(secret, guess) == reply


@given(two_codes())
def test_feedback_is_what_a_person_would_place(codes):
    secret, guess = codes
    assert feedback(secret, guess) == feedback(guess, secret) == by_crossing_off(secret, guess)


@given(two_codes(), st.randoms())
def test_key_pegs_say_nothing_about_position(codes, random):
    columns = list(zip(*codes, strict=True))
    random.shuffle(columns)
    assert feedback(*map("".join, zip(*columns, strict=True))) == feedback(*codes)


def test_scores_number_the_replies_densely():
    replies = [Feedback(black, found - black) for found in range(11) for black in range(found + 1)]
    assert [reply.score for reply in replies] == list(range(66))


def test_knuths_opening_splits_the_codes_as_published():
    parts = Counter(feedback(secret, "1122") for secret in Rules().codes())
    assert (len(parts), max(parts.values()), parts[0, 0]) == (13, 256, 256)


@pytest.mark.parametrize("rules", [Rules(4, 4), Rules(5, 4, repeats=False), Rules(4, 3)])
def test_no_reply_that_can_happen_is_refused(rules):
    drawn = {feedback(secret, guess) for secret in rules.codes() for guess in rules.codes()}
    for black in range(-1, 6):
        for white in range(-1, 6):
            if (black, white) in drawn:
                rules.check_reply(Feedback(black, white))
            else:
                with pytest.raises(RuleError):
                    rules.check_reply(Feedback(black, white))


@pytest.mark.parametrize(
    "typed",
    [
        "1 2 3 4",
        "1,2,3,4",
        "1-2-3-4",
        "1–2–3–4",
        "１２３４",
        "１、２、３、４",
        " 1234\r\n",
        "[1, 2, 3, 4]",
        "\ufeff1\u00a02\t3.4",
        "١٢٣٤",
        "१२३४",
    ],
)
def test_a_code_is_read_as_meant(typed):
    assert Rules().read_code(typed) == "1234"


def test_letters_are_read_in_either_case():
    assert Rules(12, 4).read_code("a0ｂB") == "A0BB"


@pytest.mark.parametrize(
    ("rules", "typed", "reason"),
    [
        (Rules(), "123", "4 digits, and this has 3"),
        (Rules(), "12345", "4 digits, and this has 5"),
        (Rules(), " ", "this has none"),
        (Rules(), "1237", "7 is not on this board: use 1 to 6"),
        (Rules(), "0123", "0 is not on this board"),
        (Rules(), "12\x0034", "That character is not on this board"),
        (Rules(11, 4), "12ab", "B is not on this board: use 0 to 9 and A"),
        (Rules(10, 4, repeats=False), "1231", "1 is there more than once"),
    ],
)
def test_a_bad_code_is_told_why(rules, typed, reason):
    with pytest.raises(RuleError, match=reason):
        rules.read_code(typed)


@pytest.mark.parametrize(
    "sizes", [{"digits": 1}, {"digits": 13}, {"pegs": 11}, {"turns": 0}, {"turns": 31}, {"pegs": 4.0}]
)
def test_a_board_has_bounds(sizes):
    with pytest.raises(RuleError, match=f"to .* {next(iter(sizes))}"):
        Rules(**sizes)


def test_without_repeats_there_must_be_enough_digits():
    with pytest.raises(RuleError, match="at least 5 digits"):
        Rules(4, 5, repeats=False)


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_secrets_are_legal_and_use_every_digit(level):
    drawn = [level.rules.random_code() for _ in range(300)]
    assert all(level.rules.read_code(code) == code for code in drawn)
    assert set("".join(drawn)) == set(level.rules.symbols)


def played(*guesses):
    game = Game(Rules(), "3632")
    for guess in guesses:
        game = game.play(guess)
    return game


EIGHT_MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344"]


def test_a_right_ninth_guess_is_a_win():
    position = played(*EIGHT_MISSES, "3632").position
    assert (position.won, position.score, position.uncovered) == (True, 9, "3632")


def test_a_loss_and_a_resignation_score_one_more_than_the_turns():
    for game in (played(*EIGHT_MISSES, "5566"), played("1111").resign()):
        assert (game.position.won, game.position.score, game.position.uncovered) == (False, 10, "3632")
        with pytest.raises(RuleError, match="over"):
            game.play("3632")


def test_an_open_game_does_not_show_its_secret():
    game = played(*EIGHT_MISSES)
    assert "3632" not in repr(game) + repr(game.position)


def test_a_guess_is_played_only_once():
    with pytest.raises(RuleError, match="already played 1 1 2 2 in row 2"):
        played("1111", "1122", "1 1 2 2")


@pytest.mark.parametrize(
    ("rules", "reply", "words"),
    [
        (Rules(6, 4), (3, 2), "zero to four key pegs"),
        (Rules(6, 2), (1, 1), "One black peg and one white"),
        (Rules(5, 4, repeats=False), (1, 1), "at least three key pegs"),
    ],
)
def test_a_refused_reply_has_its_counts_spelt_out(rules, reply, words):
    with pytest.raises(RuleError, match=words):
        rules.check_reply(Feedback(*reply))
