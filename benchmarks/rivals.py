"""The slowest move of each rival, on the hardest boards that it is offered. The target is about a second.

python -m benchmarks.rivals
"""

import time

from webapp.jobs.tasks import warm_up_all
from webapp.rules import LEVELS, Row, Rules, feedback
from webapp.solvers.evaluation import Trial
from webapp.solvers.rivals import RIVALS, next_guess

GAMES = 3
BOARDS = (
    *(level.rules for level in LEVELS.values()),
    *(Rules(digits, pegs, turns=30) for digits, pegs in ((9, 5), (4, 8), (10, 3), (12, 10))),
    Rules(12, 10, repeats=False, turns=30),
)


def slowest_move(key: str, rules: Rules) -> float:
    slowest = 0.0
    for seed, secret in enumerate(Trial("rosu", rules, GAMES).secrets(range(GAMES))):
        rows: tuple[Row, ...] = ()
        while len(rows) < rules.turns and (not rows or rows[-1].guess != secret):
            began = time.process_time()
            guess = next_guess(key, rules, rows, seed)
            slowest = max(slowest, time.process_time() - began)
            rows += (Row(guess, feedback(secret, guess)),)
    return slowest


def main() -> None:
    warm_up_all()
    for rival in RIVALS.values():
        seconds, board = max(
            (slowest_move(rival.key, each), each.board) for each in BOARDS if rival.can_play(each)
        )
        print(f"{rival.name}: {seconds:.2f} s of processor time, on {board}", flush=True)


if __name__ == "__main__":
    main()
