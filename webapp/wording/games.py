"""What boards are called, and how games ended."""

from webapp.language import _, ngettext
from webapp.rules import Level, Position, Rules


def board_name(level: Level | None, rules: Rules) -> str:
    return level.name if level else _("Custom {board}", board=rules.board)


def rules_in_a_line(rules: Rules) -> str:
    """`Four different digits from 0 to 9`."""
    pegs, digits = rules.pegs, rules.symbols_in_words
    if rules.repeats:
        return ngettext(
            "{Spelled} digit from {digits}", "{Spelled} digits from {digits}", pegs, digits=digits
        )
    return ngettext(
        "{Spelled} different digit from {digits}",
        "{Spelled} different digits from {digits}",
        pegs,
        digits=digits,
    )


def outcome(position: Position) -> str:
    played = len(position.history)
    if position.won:
        # Translators: the count is of guesses.
        return ngettext("Solved in {count}", "Solved in {count}", played)
    if played < position.rules.turns:
        return ngettext("Resigned after {count} guess", "Resigned after {count} guesses", played)
    return _("Not solved")


def consolation(position: Position) -> str:
    """Something kind and true about a game that was not won."""
    best, number = max((row.reply, number) for number, row in enumerate(position.history, start=1))
    if 2 * best.black >= position.rules.pegs:
        return ngettext(
            "You came close: row {row} had {spelled} of its digits in the right place.",
            "You came close: row {row} had {spelled} of its digits in the right place.",
            best.black,
            row=number,
        )
    if sum(best):
        return ngettext(
            "You were on the way: row {row} found {spelled} of the code's digits.",
            "You were on the way: row {row} found {spelled} of the code's digits.",
            sum(best),
            row=number,
        )
    return _("No pegs is a clue too: you showed which digits were not in the code.")
