"""Key pegs in words, and worked examples of them. Counts are spelt out, or they would read as digits."""

from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

from webapp.language import PluralMessage, _, listed, ngettext
from webapp.rules import Code, Feedback, RuleError, Rules, feedback


class Example(NamedTuple):
    guess: Code
    reply: Feedback
    why: str


def reply_in_words(reply: Feedback) -> str:
    black, white = reply
    if not black + white:
        return _("No pegs: none of these digits is in the code.")
    if not black:
        return ngettext("One digit is in the wrong place.", "{Spelled} digits are in the wrong place.", white)
    right = ngettext("One digit is in the right place.", "{Spelled} digits are in the right place.", black)
    # Translators: of digits. It follows "Two digits are in the right place."
    wrong = ngettext("One is in the wrong place.", "{Spelled} are in the wrong place.", white)
    return f"{right} {wrong}" if white else right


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
        (
            in_place,
            PluralMessage("The {digits} is in the right place.", "The {digits} are in the right place."),
        ),
        (
            elsewhere,
            PluralMessage("The {digits} is in the wrong place.", "The {digits} are in the wrong place."),
        ),
        (absent, PluralMessage("The {digits} is not in the code.", "The {digits} are not in the code.")),
    ]
    too_few = PluralMessage(
        "The code has only one {digit}, so an extra {digit} earns nothing.",
        "The code has only {spelled} {digit}s, so an extra {digit} earns nothing.",
    )
    sentences = [sentence(count=len(found), digits=listed(found)) for found, sentence in kinds if found]
    for digit in digits:
        if 0 < (there := secret.count(digit)) < guess.count(digit):
            sentences.append(too_few(count=there, digit=digit))
    return " ".join(sentences)
