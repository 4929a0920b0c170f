"""Steps and time of an explanation, by level, and the time to draw a puzzle.

Each position comes from a game that is played until one code is left, by a player who guesses a code that
fits two times in three, and any code otherwise. Exits with 1 if a target is missed.
"""

import argparse
import random
import statistics
import sys
import time

from webapp.deduction import explain, puzzles
from webapp.deduction.codes import code_sets_for
from webapp.deduction.steps import Argument
from webapp.rules import LEVELS, STANDARD, Row, Rules, feedback

TARGET_MS = {level: 20 if level is STANDARD else 200 for level in LEVELS.values()}


def played_out(rules: Rules, codes: list[str], chance: random.Random) -> list[Row]:
    sets, secret, rows = code_sets_for(rules), chance.choice(codes), []
    left = sets.everything
    while left.bit_count() > 1:
        guess = chance.choice(list(sets.codes_in(left)) if rows and chance.random() < 2 / 3 else codes)
        if guess != secret:
            rows.append(Row(guess, feedback(secret, guess)))
            left &= sets.of_row(rows[-1])
    return rows


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), 1000 * (time.perf_counter() - start)


def at_99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000, help="for each level")
    parser.add_argument("--seed", type=int, default=1)
    options, missed = parser.parse_args(), False

    print(
        "| Level | Median steps | Most steps | With a supposition | Most rows cited | Median | 99% within |"
    )
    print("|---|---|---|---|---|---|---|")
    for level in LEVELS.values():
        chance, codes = random.Random(options.seed), list(level.rules.codes())
        positions = [played_out(level.rules, codes, chance) for _ in range(options.positions)]
        explanations, times = zip(*(timed(explain, level.rules, rows) for rows in positions), strict=True)
        chains = [explanation.steps for explanation in explanations]
        supposing = statistics.fmean(any(s.argument is Argument.SUPPOSE for s in chain) for chain in chains)
        print(
            f"| {level.name} | {statistics.median(map(len, chains)):.0f} | {max(map(len, chains))}"
            f" | {supposing:.0%} | {max(len(step.rows) for chain in chains for step in chain)}"
            f" | {statistics.median(times):.1f} ms | {at_99(times):.0f} ms |"
        )
        missed |= at_99(times) > TARGET_MS[level]

    for difficulty in puzzles.Difficulty:
        times = [timed(puzzles.at_random, difficulty)[1] for _ in range(100)]
        print(
            f"A new {difficulty} puzzle: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
