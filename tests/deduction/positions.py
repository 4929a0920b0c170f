"""Positions as players reach them, and brute force that shares no code with the reasoning."""

import functools

from webapp.deduction.facts import Says
from webapp.rules import Feedback, Row, feedback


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


def holds(fact, code):
    digit, says, number = fact
    if says in (Says.THERE, Says.NOT_THERE):
        return (code[number - 1] == digit) == (says is Says.THERE)
    return code.count(digit) >= number if says is Says.AT_LEAST else code.count(digit) <= number


def agreeing(codes, facts):
    for fact in sorted(facts, key=lambda fact: fact.says is not Says.THERE):  # Only for speed.
        codes = [code for code in codes if holds(fact, code)]
    return codes
