import pytest

from webapp.rules import BOUNDS, STANDARD, Feedback, Rules
from webapp.wording.examples import reply_in_words, worked_examples


@pytest.mark.parametrize(
    ("board", "described"),
    [
        ("level=standard", "four hidden digits from 1 to 6. They may repeat. You have nine guesses"),
        ("level=bulls-and-cows&practice=yes", "four hidden digits from 0 to 9. They are all different"),
        (
            "level=custom&digits=3&pegs=7&turns=1",
            "seven hidden digits from 1 to 3. They may repeat. You have one guess ",
        ),
    ],
)
def test_it_describes_the_board_that_it_was_opened_from(visitor, board, described):
    visitor.get(f"/?{board}")
    page = visitor.follow("How to play")
    assert described in page.text
    assert ("five or below is good" in page.text) == ("standard" in board)
    assert "Notes stays on until you switch it off" in page.text


def test_the_examples_on_standard():
    secret, examples = worked_examples(STANDARD.rules)
    assert secret == "1234"
    assert {example.guess: example.why for example in examples} == {
        "1356": "The 1 is in the right place. The 3 is in the wrong place. The 5 and 6 are not in the code.",
        "2134": "The 3 and 4 are in the right place. The 2 and 1 are in the wrong place.",
        "1111": "The 1 is in the right place. The code has only one 1, so an extra 1 earns nothing.",
        "1122": "The 1 is in the right place. The 2 is in the wrong place. "
        "The code has only one 1, so an extra 1 earns nothing. "
        "The code has only one 2, so an extra 2 earns nothing.",
        "5656": "The 5 and 6 are not in the code.",
    }


def test_every_board_has_examples_that_its_rules_allow_and_that_agree_with_their_pegs():
    sizes = [(digits, pegs) for digits in BOUNDS["digits"] for pegs in BOUNDS["pegs"]]
    for rules in [Rules(*size) for size in sizes] + [Rules(d, p, repeats=False) for d, p in sizes if p <= d]:
        secret, examples = worked_examples(rules)
        assert rules.read_code(secret) == secret
        assert examples
        for guess, reply, why in examples:
            assert rules.read_code(guess) == guess
            for count, place in zip(reply, ("right place", "wrong place"), strict=True):
                named = "".join(sentence for sentence in why.split(".") if place in sentence)
                assert sum(letter in rules.symbols for letter in named) == count


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ((1, 2), "One digit is in the right place. Two are in the wrong place."),
        ((2, 1), "Two digits are in the right place. One is in the wrong place."),
        ((0, 1), "One digit is in the wrong place."),
        ((0, 10), "Ten digits are in the wrong place."),
        ((3, 0), "Three digits are in the right place."),
    ],
)
def test_a_replys_counts_cannot_be_taken_for_digits(reply, words):
    assert reply_in_words(Feedback(*reply)) == words
