"""What boards are called, and how games ended."""

from webapp.rules import Level, Position, Rules
from webapp.wording.numbers import counted, in_words


def board_name(level: Level | None, rules: Rules) -> str:
    return level.name if level else f"Custom {rules.board}"


def rules_in_a_line(rules: Rules) -> str:
    """`Four different digits from 0 to 9`."""
    kind = "digits" if rules.repeats else "different digits"
    return f"{in_words(rules.pegs).capitalize()} {kind} from {rules.symbols_in_words}"


def outcome(position: Position) -> str:
    played = len(position.history)
    if position.won:
        return f"Solved in {played}"
    return f"Resigned after {counted(played, 'guess')}" if played < position.rules.turns else "Not solved"


def consolation(position: Position) -> str:
    """Something kind and true about a game that was not won."""
    number, (_, best) = max(enumerate(position.history, start=1), key=lambda row: (row[1].reply, row[0]))
    if 2 * best.black >= position.rules.pegs:
        return f"You came close: row {number} had {in_words(best.black)} of its digits in the right place."
    if sum(best):
        return f"You were on the way: row {number} found {in_words(sum(best))} of the code's digits."
    return "No pegs is a clue too: you showed which digits were not in the code."
