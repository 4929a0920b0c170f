"""Key pegs in words, and worked examples of them. Counts are spelt out, or they would read as digits."""

from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

from webapp.rules import Code, Feedback, RuleError, Rules, feedback
from webapp.wording.numbers import in_words


class Example(NamedTuple):
    guess: Code
    reply: Feedback
    why: str


def reply_in_words(reply: Feedback) -> str:
    black, white = reply
    if not black + white:
        return "No pegs: none of these digits is in the code."
    right = "One digit is in the right place." if black == 1 else "{count} digits are in the right place."
    if black:
        wrong = "One is in the wrong place." if white == 1 else "{count} are in the wrong place."
    else:
        wrong = "One digit is in the wrong place." if white == 1 else "{count} digits are in the wrong place."
    said = [(right, black), (wrong, white)]
    return " ".join(sentence.format(count=in_words(count).capitalize()) for sentence, count in said if count)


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
    return secret, [
        Example(guess, feedback(secret, guess), why_these_pegs(secret, guess)) for guess in guesses
    ]


def why_these_pegs(secret: Code, guess: Code) -> str:
    in_place = [digit for digit, hidden in zip(guess, secret, strict=True) if digit == hidden]
    digits = list(dict.fromkeys(guess))
    elsewhere = [
        digit
        for digit in digits
        for _ in range(min(guess.count(digit), secret.count(digit)) - in_place.count(digit))
    ]
    absent = [digit for digit in digits if digit not in secret]
    kinds = [
        (in_place, "The {} is in the right place.", "The {} are in the right place."),
        (elsewhere, "The {} is in the wrong place.", "The {} are in the wrong place."),
        (absent, "The {} is not in the code.", "The {} are not in the code."),
    ]
    sentences = [(many if found[1:] else one).format(_listed(found)) for found, one, many in kinds if found]
    for digit in digits:
        if 0 < (there := secret.count(digit)) < guess.count(digit):
            copies = f"{in_words(there)} {digit}{'s' if there > 1 else ''}"
            sentences.append(f"The code has only {copies}, so an extra {digit} earns nothing.")
    return " ".join(sentences)


def _listed(digits: list[str]) -> str:
    *others, last = digits
    return f"{', '.join(others)} and {last}" if others else last
