"""Each sentence is read back, as a child would take it, and held against every code that it speaks of."""

import re

from tests.deduction.positions import all_codes, codes_of, fitting, sample_steps, samples
from webapp.rules import feedback
from webapp.wording import steps as words

NUMBERS = {"no": 0, "none": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"]


def sentences(text):
    return re.split(r"(?<=[.?]) ", text)


def pegs(reply, colour):
    return {"black ": reply.black, "white ": reply.white}.get(colour, sum(reply))


def shown_pegs(case, guess, colour):
    """Those that the digits drawn in a case give a row."""
    if colour:
        return sum(map(str.__eq__, case.pattern, guess))
    return sum(min((case.pattern + case.unplaced).count(digit), guess.count(digit)) for digit in set(guess))


def check_heading(explanation, step):
    cases, in_hand, history = [case for case, _ in step.outcomes], step.splits[0].in_hand, explanation.history
    text = words.heading(step)
    if found := re.match(r"What goes in the (gap|\w+ place)\?$", text):
        place = in_hand.pattern.index("?") if found[1] == "gap" else PLACES.index(found[1].split()[0])
        assert (found[1] == "gap") == (in_hand.pattern.count("?") == 1)
        assert in_hand.pattern[place] == "?"
        digits = {code[place] for code in codes_of(explanation.rules, in_hand)}
        assert sorted(case.pattern[place] for case in cases) == sorted(digits)
        return
    if found := re.match(r"Where can (the|another) (\w) go\?$", text):
        assert (found[1] == "another") == (found[2] in in_hand.pattern)
        assert found[2] in in_hand.unplaced
        assert all(case.pattern.count(found[2]) > in_hand.pattern.count(found[2]) for case in cases)
        return
    if text == "Could any code give these pegs?":
        assert not explanation.codes_left
        return
    first, second = sentences(text)
    guess, reply = history[int(re.search(r"[Rr]ow (\d+)", first)[1]) - 1]
    if found := re.fullmatch(
        r"(\w+) (digit of row \d+ is|digits of row \d+ are) in the (right place|code)\.", first
    ):
        count, colour = NUMBERS[found[1].lower()], "black " if found[3] == "right place" else ""
        assert count == pegs(reply, colour)
        assert (count == 1) == found[2].endswith("is")
        assert second == ("There is only one way." if len(cases) == 1 else f"Which {found[1].lower()}?")
    elif re.fullmatch(r"Every digit of row \d+ earned a peg\.", first):
        colour = ""
        assert sum(reply) == len(guess)
        assert second == "So they are all in the code."
    elif found := re.fullmatch(r"Row \d+ has no (black |)pegs\.", first):
        colour = found[1]
        assert pegs(reply, colour) == 0
        assert second == f"So none of its digits is in the {'right place' if colour else 'code'}."
    else:
        found = re.fullmatch(r"Row \d+ needs (\w+) more (black |)pegs?\.", first)
        count, colour = NUMBERS[found[1]], found[2]
        assert count == pegs(reply, colour) - shown_pegs(in_hand, guess, colour)
        if count:
            which = "Which digit earns it?" if count == 1 else "Which digits earn them?"
            assert second == ("There is only one way." if len(cases) == 1 else which)
        else:
            assert second == (
                "So no gap may match it." if colour else "So its other digits must earn nothing."
            )
    for case in cases:
        drawn = {pegs(feedback(code, guess), colour) for code in codes_of(explanation.rules, case)}
        assert drawn == {pegs(reply, colour)}


def check_strike(explanation, step, outcome):
    found = re.fullmatch(
        r"Row (\d+) would get too (many|few) (black |white |)pegs\.", words.verdict(outcome, step)
    )
    (guess, reply), colour = explanation.history[int(found[1]) - 1], found[3]
    counts = {pegs(feedback(code, guess), colour) for code in codes_of(explanation.rules, outcome.case)}
    assert min(counts) > pegs(reply, colour) if found[2] == "many" else max(counts) < pegs(reply, colour)

    *room, would = sentences(words.evidence(*outcome))
    found = re.fullmatch(rf"It would get (at least |at most |)(\w+) {colour}pegs?\.", would)
    count = NUMBERS[found[2]]
    assert {"at least ": min(counts) >= count, "at most ": max(counts) <= count, "": counts == {count}}[
        found[1]
    ]
    for sentence in room:
        if found := re.fullmatch(r"There is room for only (\w+) more digits?\.", sentence):
            assert NUMBERS[found[1]] == outcome.case.pattern.count("?") - len(outcome.case.unplaced)
        else:
            found = re.fullmatch(
                r"Too few other digits are left, so (\w+) gaps? must take (a digit|digits) of this row\.",
                sentence,
            )
            assert NUMBERS[found[1]] == count - shown_pegs(outcome.case, guess, colour)


def read_case(text, rules):
    """The codes that a case's text allows."""
    pattern, *notes = text.split(", ")
    places = re.findall(r"\(not [^)]*\)|\S", pattern)
    drawn, labelled = [place for place in places if place in rules.symbols], {}
    for note in notes:
        label, digits = re.fullmatch(r"(with|plus|no more|no) (.*)", note).groups()
        labelled[label] = digits.split()
    drawn += labelled.get("plus", []) + labelled.get("with", [])
    assert not set(labelled.get("no", [])) & set(drawn)
    assert set(labelled.get("no more", [])) <= set(drawn)
    shape = re.compile(
        "".join(f"[^{place[5:-1]}]" if len(place) > 1 else place.replace("?", ".") for place in places)
    )
    return {
        code
        for code in filter(shape.match, all_codes(rules))
        if all(code.count(digit) >= drawn.count(digit) for digit in drawn)
        and not any(digit in code for digit in labelled.get("no", []))
        and all(code.count(digit) == drawn.count(digit) for digit in labelled.get("no more", []))
    }


def test_every_heading_is_true():
    for explanation, step in sample_steps():
        check_heading(explanation, step)


def test_every_verdict_and_its_evidence_is_true():
    for explanation, step in sample_steps():
        staying = [words.verdict(each, step) for each in step.outcomes if not each.strike]
        assert ("This one is left." in staying) == (len(staying) == 1 and not step.waiting)
        for outcome in step.outcomes:
            if outcome.strike:
                check_strike(explanation, step, outcome)
            elif words.verdict(outcome, step) == "Let’s try this one.":
                assert explanation.guess in codes_of(explanation.rules, outcome.case)


def test_a_cases_text_says_all_that_it_assumes():
    for explanation, step in sample_steps()[:150]:
        for case, _ in step.outcomes:
            assert read_case(words.in_text(case), explanation.rules) == codes_of(explanation.rules, case)


def test_every_conclusion_is_true():
    for explanation in (each for each in samples() if not each.guess):
        text, codes = words.conclusion(explanation), all_codes(explanation.rules)
        left, numbers = fitting(codes, explanation.history), re.findall(r"\d+(?:,\d{3})?", text)
        if text.startswith("So the code is"):
            assert left == ["".join(numbers)]
        elif text.startswith("So no code"):
            assert not fitting(codes, [explanation.history[int(number) - 1] for number in numbers])
        else:
            assert numbers == [f"{len(left):,}"]
            is_sure = any(len({digit in code for code in left}) == 1 for digit in explanation.rules.symbols)
            assert not (is_sure and "No digit is surely in or out" in text)


def test_no_sentence_has_over_twenty_words():
    texts = [words.conclusion(each) for each in samples() if not each.guess]
    for _, step in sample_steps():
        texts += [words.heading(step), *(words.verdict(outcome, step) for outcome in step.outcomes)]
        struck = (each for each in step.outcomes if each.strike)
        texts += [words.evidence(*each) for each in struck]
    assert max(len(sentence.split()) for text in texts for sentence in sentences(text)) <= 20
