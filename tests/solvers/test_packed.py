"""The packed kernels agree with the plain rules."""

from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.rules import SYMBOLS, feedback
from webapp.solvers.packed import (
    batch_of,
    count_black,
    count_found,
    pack,
    score_of,
    tally_of,
    unpack,
    with_peg_set,
    words,
)


@st.composite
def two_codes(draw):
    # Few digits make long runs of one digit, which spill into a tally's second word.
    symbols = draw(st.lists(st.sampled_from(SYMBOLS), min_size=1, unique=True))
    pegs = draw(st.integers(2, 10))
    codes = st.text(symbols, min_size=pegs, max_size=pegs)
    return draw(codes), draw(codes)


@settings(deadline=None, derandomize=True, max_examples=300)
@given(two_codes())
def test_packed_scoring_agrees_with_feedback(codes):
    secret, guess = codes
    pegs = len(secret)
    reply = feedback(secret, guess)

    black = count_black(pack(secret), pack(guess), pegs)
    found = count_found(batch_of(words([pack(secret)]), pegs), 0, tally_of(pack(guess), pegs))

    assert (black, found - black) == reply
    assert score_of(black, found) == reply.score


def test_a_code_survives_packing():
    for code in ("11", "1111111111", "BBBBBBBBBB", "34567890AB"):
        assert unpack(pack(code), len(code)) == code


def test_setting_a_peg_swaps_rather_than_repeat_a_digit():
    assert unpack(with_peg_set(pack("1234"), 4, 0, 2, True), 4) == "3234"
    assert unpack(with_peg_set(pack("1234"), 4, 0, 2, False), 4) == "3214"
    assert unpack(with_peg_set(pack("1234"), 4, 3, 0, False), 4) == "4231"
    assert unpack(with_peg_set(pack("1234"), 4, 0, 5, False), 4) == "6234"
