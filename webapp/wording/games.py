"""What boards are called, and how games ended."""

from webapp.rules import Level, Position, Rules
from webapp.wording.numbers import counted


def board_name(level: Level | None, rules: Rules) -> str:
    return level.name if level else f"Custom {rules.board}"


def outcome(position: Position) -> str:
    guesses = counted(len(position.history), "guess")
    if position.won:
        return f"Broken in {guesses}"
    return f"Resigned after {guesses}" if len(position.history) < position.rules.turns else "Not broken"
