import itertools
import random
import re

import pytest

from tests.deduction.positions import agreeing, all_codes, fitting, played_out, rows
from webapp.deduction import Fitting, TooLargeError, can_explain, explain, what_is_new
from webapp.deduction.facts import notes_for, opposites, places_of
from webapp.deduction.steps import Argument
from webapp.rules import BULLS_AND_COWS, EASY, LEVELS, STANDARD, SUPER, Row, RuleError, Rules, feedback
from webapp.wording.steps import conclusion, sentence

BOARDS = [
    pytest.param(STANDARD.rules, 40, id="standard"),
    pytest.param(EASY.rules, 60, id="easy"),
    pytest.param(BULLS_AND_COWS.rules, 8, id="bulls-and-cows"),
    pytest.param(SUPER.rules, 2, id="super"),
    pytest.param(Rules(2, 5), 20, id="2x5"),
    pytest.param(Rules(12, 2), 20, id="12x2"),
    pytest.param(Rules(5, 5, repeats=False), 20, id="5x5-no-repeats"),
]


def follow(facts, codes):
    return len(agreeing(codes, facts)) == len(codes)


def check_steps(explanation, steps, codes):
    """Each cites only what `codes` agree on, and follows from that and its rows alone. Returns those left."""
    everything = all_codes(explanation.rules)
    for step in steps:
        assert follow(step.uses, codes), step
        cited = agreeing(everything, step.uses)
        left = fitting(cited, [explanation.history[number - 1] for number in step.rows])
        assert follow(step.facts, left) if step.facts else not left, step
        if step.argument is Argument.SUPPOSE:
            assert not step.links[-1].facts
            check_steps(explanation, step.links, agreeing(cited, opposites(step.facts)))
        codes = agreeing(codes, step.facts)
    return codes


def check_words(explanation):
    for step in explanation.steps:
        assert re.fullmatch(r"([A-Z0-9][^.]+\. ?){1,2}", sentence(step, explanation))


def check(explanation):
    check_words(explanation)
    return check_steps(explanation, explanation.steps, all_codes(explanation.rules))


def said(text, rules=STANDARD.rules):
    explanation = explain(rules, rows(text))
    return [*(sentence(step, explanation) for step in explanation.steps), conclusion(explanation)]


@pytest.mark.parametrize(("rules", "count"), BOARDS)
def test_each_step_follows_from_what_it_cites_and_the_chain_ends_in_the_code(rules, count):
    chance = random.Random(1)
    for _ in range(count):
        history = played_out(rules, chance)
        explanation = explain(rules, history)
        assert check(explanation) == fitting(all_codes(rules), history) == [explanation.code]
        assert places_of(explanation.code) <= {fact for step in explanation.steps for fact in step.facts}


@pytest.mark.parametrize(("rules", "count"), BOARDS)
def test_with_several_codes_left_it_gives_the_digits_and_places_that_they_share(rules, count):
    chance = random.Random(2)
    for _ in range(count // 2):
        history = played_out(rules, chance)
        history = history[: chance.randrange(len(history))]
        explanation, left = explain(rules, history), fitting(all_codes(rules), history)
        assert (explanation.codes_left, explanation.code) == (len(left), None)
        assert shared_by(check(explanation)) == shared_by(left)


def shared_by(codes):
    places = frozenset.intersection(*map(places_of, codes))
    return places, set.intersection(*map(set, codes)), set.union(*map(set, codes))


@pytest.mark.parametrize(("rules", "count"), BOARDS)
def test_with_no_code_left_it_names_the_fewest_rows_that_disagree(rules, count):
    chance, codes, seen = random.Random(3), all_codes(rules), 0
    while seen < count // 2:
        history = list(played_out(rules, chance))
        slip = chance.randrange(len(history))
        history[slip] = Row(guess := history[slip].guess, feedback(chance.choice(codes), guess))
        fit = [set(fitting(codes, [row])) for row in history]
        if not set.intersection(*fit):
            seen += 1
            explanation = explain(rules, history)
            named = explanation.disagreeing
            assert not set.intersection(*(fit[number - 1] for number in named))
            assert all(
                set(codes).intersection(*fewer) for fewer in itertools.combinations(fit, len(named) - 1)
            )
            assert explanation.rows_used == named
            assert not explanation.steps[-1].facts
            check(explanation)


def test_no_step_could_do_with_fewer_rows():
    chance = random.Random(4)
    for _ in range(60):
        history, codes = played_out(STANDARD.rules, chance), all_codes(STANDARD.rules)
        steps = explain(STANDARD.rules, history).steps
        for step in steps:
            for fewer in itertools.combinations(history, len(step.rows) - 1) if step.rows else ():
                assert not follow(step.facts, fitting(codes, fewer)), step
            codes = agreeing(codes, step.facts)


def test_the_chain_needs_every_step():
    chance, notes = random.Random(6), notes_for(STANDARD.rules)
    for _ in range(40):
        explanation = explain(STANDARD.rules, played_out(STANDARD.rules, chance))
        for spared in explanation.steps:
            known = notes.blank
            for step in explanation.steps:
                if step is not spared and step.uses <= known:
                    known = notes.add(known, step.facts)
            assert not places_of(explanation.code) <= known, spared


def test_any_rows_at_all_can_be_put_into_words():
    """With wrong replies, repeated guesses, and repeats where the code has none."""
    chance = random.Random(7)
    for _ in range(300):
        rules = Rules(chance.randint(4, 6), chance.randint(2, 4), repeats=chance.random() < 0.7)
        guesses = chance.choices(all_codes(Rules(rules.digits, rules.pegs)), k=8)
        secrets = chance.choices(all_codes(rules), k=chance.choice((1, 2)))
        history = [
            Row(guess, feedback(chance.choice(secrets), guess)) for guess in chance.choices(guesses, k=4)
        ]
        explanation = explain(rules, history)
        check_words(explanation)
        assert conclusion(explanation).endswith(".")


def test_a_row_that_the_conclusion_does_not_need_is_left_out():
    assert said("1122=0,0 3456=4,0") == [
        "Row 2 drew four black pegs, so every digit is in the right place.",
        "So the code is 3 4 5 6.",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1122=0,0", "Row 1 drew no pegs, so there is no 1 and no 2."),
        ("3344=0,2", "Row 1 drew no black pegs, so all its digits are in wrong places."),
        ("3456=1,3", "So the code is made of 3, 4, 5 and 6, in some order."),
        ("1234=1,1 1235=2,0", "Rows 1 and 2 differ only in fourth place, and row 2 drew one more black peg."),
        ("1112=0,1 2333=0,1 1111=0,0 3333=0,0 4244=0,1", "That leaves only one place, so 2 is third."),
        ("1234=1,1 1234=2,0", "rows 1 and 2 are the same guess, with different replies."),
        ("1234=1,1 1235=1,2", "So a 5 earned a peg, and a 4 did not: there is a 5 and no 4."),
        ("1111=1,0 1222=1,0 2222=0,0", "so 1 is first."),
    ],
)
def test_the_usual_arguments_are_given_by_name(text, words):
    assert words in " ".join(said(text))


def test_a_hint_is_short_sound_and_about_the_latest_row_that_shows_something():
    chance = random.Random(5)
    for _ in range(30):
        history = played_out(STANDARD.rules, chance)
        hint = what_is_new(STANDARD.rules, history[: chance.randint(1, len(history))])
        assert len(hint.steps) <= 3
        check(hint)
    assert what_is_new(STANDARD.rules, rows("1122=0,0 3345=0,2")).steps[-1].rows == (2,)
    assert what_is_new(STANDARD.rules, ()).steps == ()


def test_a_guess_may_repeat_digits_though_the_code_does_not():
    explanation = explain(Rules(6, 4, repeats=False), rows("1122=0,0 3344=2,0 5566=0,2"))
    assert explanation.codes_left == len(fitting(all_codes(explanation.rules), explanation.history))
    check(explanation)


def test_thirty_rows_that_disagree_are_cut_to_those_that_matter():
    history = [Row(guess, feedback("6543", guess)) for guess in all_codes(STANDARD.rules)[::40][:29]]
    explanation = explain(STANDARD.rules, [*history, *rows("6544=4,0")])
    assert len(explanation.disagreeing) == 2
    assert conclusion(explanation).endswith("and 30 together: one of those replies is wrong.")


def test_every_level_is_served_and_a_large_board_is_refused_in_words():
    assert all(can_explain(level.rules) for level in LEVELS.values())
    with pytest.raises(TooLargeError, match="A 12x10 board is too large"):
        explain(Rules(12, 10), ())
    with pytest.raises(RuleError, match="7 is not on this board"):
        explain(STANDARD.rules, rows("1237=0,0"))


def test_the_share_of_guesses_that_fit_leaves_out_first_guesses():
    careful, careless = rows("1122=0,0 3344=4,0"), rows("1122=0,0 1345=1,0 2345=1,0 3366=4,0")
    assert Fitting.of([careful, careless]) == Fitting(1, 1) + Fitting(1, 3) == Fitting(2, 4)
    assert Fitting.of([careful[:1]]).percent is None
    assert (Fitting(999, 1000).percent, Fitting(3, 3).percent, Fitting(2, 3).percent) == (99, 100, 67)
