"""Worked examples of scoring, for any rules."""

from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

from webapp.rules import Code, Feedback, RuleError, Rules, feedback
from webapp.wording.numbers import in_words


class Example(NamedTuple):
    guess: Code
    reply: Feedback
    why: str


def worked_examples(rules: Rules) -> tuple[Code, list[Example]]:
    """A code, and guesses at it that each show one thing about key pegs. These rules allow them all."""

    def run_of(digits: str) -> Code:
        return "".join(islice(cycle(digits), rules.pegs))

    secret, absent = run_of(rules.symbols), rules.symbols[rules.pegs :]
    candidates = [
        (secret[0] + secret[2:3] + run_of(absent))[: rules.pegs],
        secret[1] + secret[0] + secret[2:],
        run_of("1"),
        run_of("1122"),
        run_of(absent),
    ]
    guesses = []
    for candidate in dict.fromkeys(candidates):
        with suppress(RuleError):
            guesses.append(rules.read_code(candidate))
    return secret, [Example(guess, feedback(secret, guess), _why(secret, guess)) for guess in guesses]


def _why(secret: Code, guess: Code) -> str:
    in_place = [digit for digit, hidden in zip(guess, secret, strict=True) if digit == hidden]
    digits = list(dict.fromkeys(guess))
    elsewhere = [
        digit
        for digit in digits
        for _ in range(min(guess.count(digit), secret.count(digit)) - in_place.count(digit))
    ]
    kinds = {
        "in the right place": in_place,
        "in the wrong place": elsewhere,
        "not in the code": [digit for digit in digits if digit not in secret],
    }
    sentences = [f"{_are(found)} {kind}." for kind, found in kinds.items() if found]
    for digit in digits:
        if 0 < (there := secret.count(digit)) < guess.count(digit):
            copies = f"{in_words(there)} {digit}{'s' if there > 1 else ''}"
            sentences.append(f"The code has only {copies}, so an extra {digit} earns nothing.")
    return " ".join(sentences)


def _are(digits: list[str]) -> str:
    *others, last = digits
    return f"{', '.join(others)} and {last} are" if others else f"{last} is"
