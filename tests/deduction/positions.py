"""Positions as players reach them, and brute force that shares no code with the reasoning."""

import functools
import itertools
import random

from webapp.deduction import explain, lead_to_a_guess
from webapp.rules import Feedback, Row, Rules, feedback

BOARDS = {
    Rules(6, 4): 40,
    Rules(4, 4): 10,
    Rules(4, 3): 10,
    Rules(2, 2): 3,
    Rules(3, 6): 3,
    Rules(5, 5, repeats=False): 4,
    Rules(10, 4, repeats=False): 3,
    Rules(5, 5): 3,
}


def rows(text):
    """From `1122=1,0 3344=0,2`."""
    pairs = (each.split("=") for each in text.split())
    return tuple(Row(guess, Feedback(*map(int, reply.split(",")))) for guess, reply in pairs)


@functools.cache
def all_codes(rules):
    return tuple(rules.codes())


def fitting(codes, history):
    for guess, reply in history:
        codes = [code for code in codes if feedback(code, guess) == reply]
    return codes


def played_out(rules, chance):
    """Rows until one code is left, from a player who guesses a code that fits two times in three."""
    left = codes = all_codes(rules)
    secret, history = chance.choice(codes), []
    while len(left) > 1:
        guess = chance.choice(left if chance.random() < 2 / 3 else codes)
        if guess != secret:
            history.append(Row(guess, feedback(secret, guess)))
            left = fitting(left, history[-1:])
    return tuple(history)


def is_of(code, case):
    """By what is drawn of the case, and nothing else."""
    places = zip(code, case.pattern, case.barred, strict=True)
    if not all(digit not in barred and known in ("?", digit) for digit, known, barred in places):
        return False
    drawn = case.pattern + case.unplaced
    has_enough = all(code.count(digit) >= drawn.count(digit) for digit in case.unplaced)
    return has_enough and all(code.count(digit) == drawn.count(digit) for digit in case.no_more)


@functools.cache
def codes_of(rules, case):
    choices = (rules.symbols if known == "?" else known for known in case.pattern)
    codes = map("".join, itertools.product(*choices))
    return {code for code in codes if (rules.repeats or len(set(code)) == len(code)) and is_of(code, case)}


@functools.cache
def samples():
    """Explanations and leads, with one code left, several and none, on boards of every shape."""
    chance, found = random.Random(23), []
    for rules, games in BOARDS.items():
        for _ in range(games):
            history = played_out(rules, chance)
            earlier, slip = history[: chance.randint(1, len(history))], chance.randrange(len(history))
            wrong = Row(history[slip].guess, feedback(chance.choice(all_codes(rules)), history[slip].guess))
            slipped = (*history[:slip], wrong, *history[slip + 1 :])
            found += [explain(rules, each) for each in (history, earlier, slipped)]
            found.append(lead_to_a_guess(rules, earlier))
    odd_rows = ("1122=0,0 3344=2,0 5566=0,2", "1111=2,0", "1122=1,1 3345=1,1", "1112=0,2")
    odd_rows += ("1122=1,0 3344=1,0 5566=1,0", "1122=0,1 3344=0,0 5556=0,1", "1234=0,1")
    return found + [
        explain(rules, rows(text)) for text in odd_rows for rules in (Rules(), Rules(repeats=False))
    ]


def sample_steps():
    return [(explanation, step) for explanation in samples() for step in explanation.steps]
