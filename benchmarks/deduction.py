"""Steps, cases and time of an explanation, by level.

Each position comes from a game that is played until one code is left, by a player who guesses a code that
fits two times in three, and any code otherwise. Each game is also explained at a random earlier row, and with
one reply replaced at random, which mostly leaves no code. Times are processor time. Exits with 1 if a target
is missed.
"""

import argparse
import math
import random
import statistics
import sys
import time

from webapp.deduction import explain, lead_to_a_guess, puzzles
from webapp.deduction.codes import code_sets_for
from webapp.rules import LEVELS, STANDARD, Level, Row, Rules, feedback

# The most that each figure may be.
ON_STANDARD = {"Median steps": 4, "95% within": 6, "Most cases": 6, "99%, ms": 50}
ELSEWHERE = {"Median steps": 5, "Most cases": 10, "99%, ms": 1000}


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


def timed(function, *arguments):
    """Its result, and the milliseconds that it took."""
    start = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - start)


def within(percent: int, values):
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def measure(level: Level, positions: int, seed: int) -> dict[str, float]:
    rules, chance, codes = level.rules, random.Random(seed), list(level.rules.codes())
    games = [played_out(rules, codes, chance) for _ in range(positions)]
    earlier = [rows[: chance.randint(1, max(1, len(rows) - 1))] for rows in games]
    slipped = [with_a_slip(rows, codes, chance) for rows in games]
    proofs, times = zip(*(timed(explain, rules, rows) for rows in games), strict=True)
    if not all(proof.steps for proof in proofs):
        sys.exit(f"A position on {level.name} got no steps.")
    return {
        "Median steps": statistics.median(len(proof.steps) for proof in proofs),
        "95% within": within(95, (len(proof.steps) for proof in proofs)),
        "Most cases": max(step.size for proof in proofs for step in proof.steps),
        "Median, ms": statistics.median(times),
        "99%, ms": within(99, times),
        "Earlier row": within(99, (timed(explain, rules, rows)[1] for rows in earlier)),
        "Wrong reply": within(99, (timed(explain, rules, rows)[1] for rows in slipped)),
        "To a guess": within(99, (timed(lead_to_a_guess, rules, rows)[1] for rows in earlier)),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000, help="on Standard; other levels get a fifth")
    parser.add_argument("--seed", type=int, default=1)
    options, missed = parser.parse_args(), []
    for index, level in enumerate(LEVELS.values()):
        figures = measure(level, options.positions // (1 if level is STANDARD else 5), options.seed)
        if not index:
            print(f"| Level | {' | '.join(figures)} |\n{'|---' * (len(figures) + 1)}|")
        print(f"| {level.name} |", *(f"{figure:.0f} |" for figure in figures.values()))
        targets = ON_STANDARD if level is STANDARD else ELSEWHERE
        missed += [f"{level.name}: {name}" for name, most in targets.items() if figures[name] > most]
    times = [timed(puzzles.numbered, number)[1] for number in range(1, options.positions // 5 + 1)]
    print(f"A puzzle: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
    print(f"Missed: {'; '.join(missed)}" if missed else "Every target is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
