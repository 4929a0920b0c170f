"""Every field of a step, held against brute force."""

import itertools
import statistics

import pytest

from tests.deduction.positions import all_codes, codes_of, fitting, rows, sample_steps, samples
from webapp.deduction import Fitting, can_explain, explain
from webapp.deduction.questions import Asks
from webapp.deduction.strikes import Peg
from webapp.rules import LEVELS, STANDARD, Row, RuleError, Rules, feedback

SKETCH = rows("3342=0,2 6124=2,0 5134=2,0 6434=3,0")


def counted(reply, peg):
    return {Peg.BLACK: reply.black, Peg.WHITE: reply.white, Peg.EITHER: sum(reply)}[peg]


def covered(rules, cases):
    return set().union(*(codes_of(rules, case) for case in cases))


def strikes():
    for explanation, step in sample_steps():
        for case, strike in step.outcomes:
            if strike:
                yield codes_of(explanation.rules, case), case, strike, explanation.history[strike.row - 1]


def test_the_samples_hold_every_question_and_every_reason():
    assert {step.question and step.question.asks for _, step in sample_steps()} == {*Asks, None}
    reasons = {(strike.counted, strike.too_many) for _, _, strike, _ in strikes()}
    assert reasons == set(itertools.product(Peg, (True, False)))
    assert {len(step.splits) for _, step in sample_steps()} == {1, 2}
    assert {strike.too_many for _, _, strike, _ in strikes() if strike.from_gaps} == {True, False}


def test_a_steps_cases_are_just_the_answers_to_its_question():
    for explanation, step in sample_steps():
        rules, question = explanation.rules, step.question
        for in_hand, outcomes in step.splits:
            expected = codes_of(rules, in_hand)
            if question and question.row:
                guess, reply = explanation.history[question.row - 1]
                peg = Peg.BLACK if question.asks is Asks.PLACES else Peg.EITHER
                wanted = question.earned + question.needed
                assert wanted == counted(reply, peg)
                expected = {code for code in expected if counted(feedback(code, guess), peg) == wanted}
            assert covered(rules, (case for case, _ in outcomes)) == expected
            assert all(codes_of(rules, case) for case, _ in outcomes)


def test_no_case_vanishes_and_none_comes_from_nowhere():
    for explanation in samples():
        for before, step in itertools.pairwise(explanation.steps):
            in_hand = [split.in_hand for split in step.splits]
            if explanation.guess:
                assert in_hand == [before.followed]
                assert before.followed in before.staying
            else:
                assert sorted([*in_hand, *step.waiting]) == sorted(before.left)
        assert all(step.splits[0].in_hand.is_blank and not step.waiting for step in explanation.steps[:1])


def test_each_reason_is_true_of_every_code_of_its_case():
    for codes, _, strike, (guess, reply) in strikes():
        counts = [counted(feedback(code, guess), strike.counted) for code in codes]
        if strike.too_many:
            assert min(counts) >= strike.counts_to > counted(reply, strike.counted)
        else:
            assert max(counts) <= strike.counts_to < counted(reply, strike.counted)


def test_the_ringed_digits_are_those_that_earn_the_pegs():
    for codes, case, strike, (guess, _) in strikes():
        ringed = [(place, guess[place]) for place, peg in enumerate(strike.earns) if peg]
        if case.code:
            black, white = feedback(case.code, guess)
            assert strike.pegs == [Peg.BLACK] * black + [Peg.WHITE] * white
            assert [peg is Peg.BLACK for peg in strike.earns] == list(map(str.__eq__, case.code, guess))
        for code, digit in itertools.product(codes, set(guess)):
            black = sum(hidden == tried == digit for hidden, tried in zip(code, guess, strict=True))
            pegs = min(code.count(digit), guess.count(digit))
            earned = {Peg.BLACK: black, Peg.WHITE: pegs - black, Peg.EITHER: pegs}
            rings = sum(each == digit for _, each in ringed)
            if case.code:
                assert rings == pegs
            elif strike.too_many or strike.from_gaps:
                assert rings <= earned[strike.counted]
            else:
                assert rings >= earned[strike.counted]
        if strike.counted is Peg.BLACK and strike.too_many and not case.code:
            assert all(case.pattern[place] == digit for place, digit in ringed)


def test_a_proof_ends_in_the_code_in_what_is_known_or_in_nothing():
    for explanation in (each for each in samples() if not each.guess):
        rules, steps = explanation.rules, explanation.steps
        left = fitting(all_codes(rules), explanation.history)
        assert explanation.codes_left == len(left)
        assert explanation.code == (left[0] if len(left) == 1 else None)
        if len(left) <= 1:
            assert [case.pattern for case in steps[-1].left] == left
            continue
        known = codes_of(rules, explanation.known)
        assert set(left) <= (covered(rules, steps[-1].left) if steps else set(all_codes(rules))) <= known
        for digit in rules.symbols:
            assert {digit in code for code in known} == {digit in code for code in left}
        for place, digit in enumerate(explanation.known.pattern):
            assert (digit != "?") == (len({code[place] for code in left}) == 1)


def test_where_no_code_fits_the_fewest_rows_are_used():
    for explanation in (each for each in samples() if not each.codes_left):
        fit = [set(fitting(all_codes(explanation.rules), [row])) for row in explanation.history]
        assert not set.intersection(*(fit[number - 1] for number in explanation.disagreeing))
        fewer = itertools.combinations(fit, len(explanation.disagreeing) - 1)
        assert all(set.intersection(*some) for some in fewer if some)
        assert {number for step in explanation.steps for number in step.rows} <= set(explanation.disagreeing)


def test_help_starts_at_the_newest_row_and_stops_short_of_a_guess_that_fits():
    for lead in (each for each in samples() if each.guess):
        assert fitting([lead.guess], lead.history)
        assert all(lead.guess in codes_of(lead.rules, step.followed) for step in lead.steps)
        assert not any(case.code for step in lead.steps for case in step.staying)
        if lead.rules == STANDARD.rules:
            assert lead.steps[0].question.row == len(lead.history)


def test_the_rows_of_the_sketch_take_two_steps():
    first, last = explain(STANDARD.rules, SKETCH).steps
    assert [case.pattern for case in first.left] == ["6?34"]
    assert [case.pattern for case in last.left] == ["6634"]


def test_explanations_on_standard_are_short():
    proofs = [each for each in samples() if each.rules == STANDARD.rules and each.code]
    assert statistics.median(len(each.steps) for each in proofs) <= 4
    assert max(step.size for each in proofs for step in each.steps) <= 6


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        (STANDARD.rules, "1122=1,0 3344=1,0 5566=1,0"),
        (STANDARD.rules, "1122=0,1 3344=0,2 5566=0,0"),
        (Rules(10, 4, repeats=False), "6923=1,2 0278=0,0 9145=0,1"),
        (Rules(8, 5, repeats=False), "12345=0,0"),
    ],
)
def test_replies_with_too_few_pegs_for_any_code_are_soon_shown_up(rules, text):
    assert 1 <= len(explain(rules, rows(text)).steps) <= 4


def test_thirty_rows_that_disagree_are_cut_to_those_that_matter():
    history = [Row(guess, feedback("6543", guess)) for guess in all_codes(STANDARD.rules)[::40][:29]]
    assert len(explain(STANDARD.rules, [*history, *rows("6544=4,0")]).disagreeing) == 2


def test_the_limit_is_the_number_of_codes():
    assert all(can_explain(level.rules) for level in LEVELS.values())
    riddle = explain(Rules(10, 5, repeats=False), rows("47291=0,1 94687=0,1 31872=1,1 15739=2,0"))
    assert [case.pattern for case in riddle.steps[-1].left] == ["65032"]
    with pytest.raises(RuleError, match="too large"):
        explain(Rules(10, 5), ())
    with pytest.raises(RuleError, match="7 is not on this board"):
        explain(STANDARD.rules, rows("1237=0,0"))


def test_the_share_of_guesses_that_fit_leaves_out_first_guesses():
    careful, careless = rows("1122=0,0 3344=4,0"), rows("1122=0,0 1345=1,0 2345=1,0 3366=4,0")
    assert Fitting.of([careful, careless]) == Fitting(2, 4)
    assert Fitting.of([careful[:1]]).percent is None
    assert (Fitting(999, 1000).percent, Fitting(3, 3).percent, Fitting(2, 3).percent) == (99, 100, 67)
