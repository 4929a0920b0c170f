"""The command `explain`."""

import json
import re
import unicodedata
from dataclasses import replace

import click
from rich.console import Console
from rich.table import Table

from webapp.cli.boards import board_options, draw_code, draw_reply, plain_refusals
from webapp.deduction import Case, Explanation, Step, can_explain, explaining
from webapp.deduction.facts import settled_by_step
from webapp.deduction.steps import Outcome
from webapp.jobs import tasks
from webapp.rules import BOUNDS, SYMBOLS, Feedback, Row, RuleError, Rules
from webapp.solvers.base import require_numba
from webapp.wording import steps as words
from webapp.wording.numbers import counted


@click.command()
@click.argument("rows", metavar="ROW...", nargs=-1, required=True)
@board_options
@click.option("--json", "as_json", is_flag=True, help="Print the steps as JSON.")
def explain(rows: tuple[str, ...], board: str, no_repeats: bool, as_json: bool) -> None:
    """Explain what some rows show, step by step. A ROW is guess=black,white, such as 1122=1,0."""
    if len(rows) not in BOUNDS["turns"]:
        raise click.ClickException(f"A game has at most {BOUNDS['turns'][-1]} rows, not {len(rows)}.")
    with plain_refusals():
        rules = Rules.from_board(board, repeats=not no_repeats)
        history = tuple(_read_row(rules, number, text) for number, text in enumerate(rows, start=1))
        explanation = explaining.explain(rules, history) if can_explain(rules) else _count(rules, history)
    if as_json:
        click.echo(json.dumps(_as_json(explanation)))
    else:
        _report(explanation)


def _count(rules: Rules, history: tuple[Row, ...]) -> Explanation:
    """For a board that is too large for steps."""
    require_numba()
    left = tasks.codes_left(rules, history)
    known = Case.of_code(rules, left.codes[0]) if left.count == 1 else None
    return Explanation(rules, history, left.count, known=known)


def _read_row(rules: Rules, number: int, text: str) -> Row:
    any_guess = replace(rules, repeats=True)
    with plain_refusals(f"Row {number}"):
        found = re.fullmatch(
            r"(.*)[=:]\s*(\d\d?)\s*[,;/. ]\s*(\d\d?)[\s,;]*", unicodedata.normalize("NFKC", text)
        )
        if not found:
            raise RuleError("Write it as guess=black,white, such as 1122=1,0.")
        row = Row(_read_guess(any_guess, found[1]), Feedback(int(found[2]), int(found[3])))
        any_guess.check_reply(row.reply)
    return row


def _read_guess(rules: Rules, text: str) -> str:
    try:
        return rules.read_code(text)
    except RuleError as error:
        digits = [SYMBOLS.index(each) + 1 for each in text.upper() if each in SYMBOLS]
        if (
            len(digits) not in BOUNDS["pegs"]
            or (board := f"{max(rules.digits, *digits)}x{len(digits)}") == rules.board
        ):
            raise
        raise RuleError(f"{error} For another board, use --board, such as --board {board}.") from None


def _as_json(explanation: Explanation) -> dict[str, object]:
    steps = [
        {
            "rows": rows,
            "sentence": words.heading(step),
            "facts": [fact._asdict() for fact in facts],
            "cases": [_case_as_json(*outcome) for outcome in _with_verdicts(step)],
        }
        for step, (rows, facts) in zip(explanation.steps, settled_by_step(explanation), strict=True)
    ]
    return {"codes_left": explanation.codes_left, "code": explanation.code, "steps": steps}


def _case_as_json(outcome: Outcome, verdict: str) -> dict[str, object]:
    case, strike = outcome
    return {
        "pattern": case.pattern,
        "struck_by": strike.row if strike else None,
        "not": case.barred,
        "plus": case.unplaced,
        "no_more": case.no_more,
        "sentence": verdict,
    }


def _with_verdicts(step: Step) -> list[tuple[Outcome, str]]:
    waiting = [(Outcome(case), "This one is also left.") for case in step.waiting]
    return [*((outcome, words.verdict(outcome, step)) for outcome in step.outcomes), *waiting]


def _report(explanation: Explanation) -> None:
    console, rows = Console(highlight=False, markup=False), Table.grid(padding=(0, 2))
    for number, (guess, reply) in enumerate(explanation.history, start=1):
        pegs = draw_reply(reply, explanation.rules.pegs, console.encoding)
        rows.add_row(f"Row {number}", draw_code(guess), pegs, str(reply))
    console.print(rows, "")
    for number, step in enumerate(explanation.steps, start=1):
        start = "" if step.in_hand.is_blank else f"Start from {words.in_text(step.in_hand)}\n   "
        cases = Table.grid(padding=(0, 2))
        for (case, strike), verdict in _with_verdicts(step):
            cases.add_row(
                "   x" if strike else "", words.in_text(case), verdict, style="dim" if strike else ""
            )
        console.print(f"{number}. {start}{words.heading(step)}", cases, "")
    console.print(_ending(explanation), style="bold")


def _ending(explanation: Explanation) -> str:
    if can_explain(explanation.rules):
        known = explanation.known if explanation.is_anything_known and not explanation.code else None
        return f"{words.conclusion(explanation)} {words.in_text(known) if known else ''}".strip()
    left = f"Just one code fits: {draw_code(explanation.code)}." if explanation.code else ""
    left = left or f"That leaves {counted(explanation.codes_left, 'code')}."
    return f"This board is too large to explain step by step.\n{left}"
