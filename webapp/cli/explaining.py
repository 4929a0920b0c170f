"""The command `explain`."""

import json
import re
import unicodedata
from dataclasses import replace

import click
from rich.console import Console
from rich.table import Table

from webapp import deduction
from webapp.cli.boards import board_options, draw_code, draw_reply, plain_refusals
from webapp.deduction.facts import Says
from webapp.deduction.steps import Step
from webapp.rules import BOUNDS, Feedback, Row, RuleError, Rules
from webapp.wording.steps import conclusion, sentence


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
        explanation = deduction.explain(rules, [_read_row(rules, *each) for each in enumerate(rows, start=1)])
    if as_json:
        click.echo(json.dumps(_as_json(explanation)))
    else:
        _report(explanation)


def _read_row(rules: Rules, number: int, text: str) -> Row:
    any_guess = replace(rules, repeats=True)
    with plain_refusals(f"Row {number}"):
        found = re.fullmatch(
            r"(.*)[=:]\s*(\d\d?)\s*[,;/. ]\s*(\d\d?)[\s,;]*", unicodedata.normalize("NFKC", text)
        )
        if not found:
            raise RuleError("Write it as guess=black,white, such as 1122=1,0.")
        row = Row(any_guess.read_code(found[1]), Feedback(int(found[2]), int(found[3])))
        any_guess.check_reply(row.reply)
    return row


def _as_json(explanation: deduction.Explanation) -> dict[str, object]:
    steps = [
        {"rows": step.rows, "sentence": sentence(step, explanation), "facts": _facts(step, explanation.rules)}
        for step in explanation.steps
    ]
    return {"codes_left": explanation.codes_left, "code": explanation.code, "steps": steps}


def _facts(step: Step, rules: Rules) -> list[dict[str, object]]:
    """A count always has both of its bounds."""
    places: list[dict[str, object]] = []
    counts: dict[str, dict[str, object]] = {}
    for fact in sorted(step.facts):
        if fact.is_about_a_place:
            places.append({"digit": fact.digit, "place": fact.number, "there": fact.says is Says.THERE})
        else:
            bounds = counts.setdefault(
                fact.digit, {"digit": fact.digit, "at_least": 0, "at_most": rules.pegs}
            )
            bounds["at_least" if fact.says is Says.AT_LEAST else "at_most"] = fact.number
    return [*counts.values(), *places]


def _report(explanation: deduction.Explanation) -> None:
    console, rows, steps = Console(highlight=False), Table.grid(padding=(0, 2)), Table.grid(padding=(0, 1))
    for number, (guess, reply) in enumerate(explanation.history, start=1):
        pegs = draw_reply(reply, explanation.rules.pegs, console.encoding)
        rows.add_row(f"Row {number}", draw_code(guess), pegs, str(reply))
    for number, step in enumerate(explanation.steps, start=1):
        steps.add_row(f"{number:>2}.", sentence(step, explanation))
    console.print(rows, "", *([steps, ""] if explanation.steps else []))
    console.print(conclusion(explanation), style="bold")
