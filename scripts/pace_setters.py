"""Plays every rival on every level, and writes their scores to webapp/solvers/pace.json.

    python -m scripts.pace_setters

It takes about three minutes. The games are seeded, so the file changes only if a rival does.
"""

from webapp.rules import LEVELS
from webapp.solvers import pace
from webapp.solvers.rivals import RIVALS


def main() -> None:
    lines = []
    for level in LEVELS.values():
        for rival in RIVALS.values():
            totals = [pace.play_part(rival, level, part) for part in range(pace.count_parts(rival, level))]
            lines.append(f'"{level.key} {rival.key}": {totals}')
            print(f"{rival.name} on {level.name}: {sum(totals):,} guesses", flush=True)
    pace.FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
