"""Steps and time of an explanation, by level, and the time to draw a puzzle.

Each position comes from a game that is played until one code is left, by a player who guesses a code that
fits two times in three, and any code otherwise. Each game is also explained at a random earlier row, and with
one reply replaced at random, which mostly leaves no code. Exits with 1 if a target is missed.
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


def with_a_slip(rows: list[Row], codes: list[str], chance: random.Random) -> list[Row]:
    slip = chance.choice(rows)
    return [Row(row.guess, feedback(chance.choice(codes), row.guess)) if row is slip else row for row in rows]


def timed(function, *arguments) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - start)


def at_99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000, help="for each level")
    parser.add_argument("--seed", type=int, default=1)
    options, missed = parser.parse_args(), False

    steps = "Median steps | Most steps | With a supposition"
    print(f"| Level | {steps} | Median | 99% within | 99%, earlier row | 99%, wrong reply |\n{'|---' * 8}|")
    for level in LEVELS.values():
        chance, codes = random.Random(options.seed), list(level.rules.codes())
        games = [played_out(level.rules, codes, chance) for _ in range(options.positions)]
        earlier = [rows[: chance.randint(1, max(1, len(rows) - 1))] for rows in games]
        slipped = [with_a_slip(rows, codes, chance) for rows in games]
        chains = [explain(level.rules, rows).steps for rows in games]
        supposing = statistics.fmean(any(s.argument is Argument.SUPPOSE for s in chain) for chain in chains)
        times = [[timed(explain, level.rules, rows) for rows in each] for each in (games, earlier, slipped)]
        print(
            f"| {level.name} | {statistics.median(map(len, chains)):.0f} | {max(map(len, chains))}"
            f" | {supposing:.0%} | {statistics.median(times[0]):.1f} ms |",
            *(f"{at_99(each):.0f} ms |" for each in times),
        )
        missed |= max(map(at_99, times)) > TARGET_MS[level]

    for difficulty in puzzles.Difficulty:
        times = [timed(puzzles.at_random, difficulty) for _ in range(100)]
        print(
            f"A new {difficulty} puzzle: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
