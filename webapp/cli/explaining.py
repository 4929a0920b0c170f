"""The command `explain`."""

import json
import re
import unicodedata
from dataclasses import replace

import click
from rich.console import Console
from rich.table import Table

from webapp.cli.boards import draw_code, draw_reply, plain_refusals, with_rules
from webapp.deduction import Case, Explanation, can_explain, explaining
from webapp.deduction.facts import settled_by_step
from webapp.deduction.steps import Outcome
from webapp.jobs import tasks
from webapp.rules import BOUNDS, SYMBOLS, Feedback, Row, RuleError, Rules
from webapp.solvers.base import require_numba
from webapp.wording import steps as words

_ALSO_LEFT = "This one is also left."


@click.command()
@click.argument("rows", metavar="ROW...", nargs=-1, required=True)
@with_rules
@click.option("--json", "as_json", is_flag=True, help="Print the steps as JSON.")
def explain(rows: tuple[str, ...], rules: Rules, as_json: bool) -> None:
    """Explain what some rows show, step by step. A ROW is guess=black,white, such as 1122=1,0."""
    if len(rows) not in BOUNDS["turns"]:
        raise click.ClickException(f"A game has at most {BOUNDS['turns'][-1]} rows, not {len(rows)}.")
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
            "cases": [
                *(_case_as_json(outcome, words.verdict(outcome, step)) for outcome in step.outcomes),
                *(_case_as_json(Outcome(case), _ALSO_LEFT) for case in step.waiting),
            ],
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


def _report(explanation: Explanation) -> None:
    console, rows = Console(highlight=False, markup=False), Table.grid(padding=(0, 2))
    for number, (guess, reply) in enumerate(explanation.history, start=1):
        pegs = draw_reply(reply, explanation.rules.pegs, console.encoding)
        rows.add_row(f"Row {number}", draw_code(guess), pegs, str(reply))
    console.print(rows, "")
    for number, step in enumerate(explanation.steps, start=1):
        cases = Table.grid(padding=(0, 2))
        for in_hand, outcomes in step.splits:
            if not in_hand.is_blank:
                cases.add_row("from", words.in_text(in_hand), style="bold")
            for outcome in outcomes:
                cases.add_row(
                    "   x" if outcome.strike else "",
                    words.in_text(outcome.case),
                    words.verdict(outcome, step),
                )
        for case in step.waiting:
            cases.add_row("", words.in_text(case), _ALSO_LEFT)
        console.print(f"{number}. {words.heading(step)}", cases, "")
    console.print(_ending(explanation), style="bold")


def _ending(explanation: Explanation) -> str:
    if can_explain(explanation.rules):
        known = explanation.known if explanation.is_anything_known and not explanation.code else None
        return f"{words.conclusion(explanation)} {words.in_text(known) if known else ''}".strip()
    left = f"Codes that fit: {explanation.codes_left:,}."
    if explanation.code:
        left = f"Just one code fits: {draw_code(explanation.code)}."
    return f"This board is too large to explain step by step.\n{left}"
