"""The command `review`."""

import json
from dataclasses import replace

import click
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from webapp.cli.boards import draw_code, draw_reply, plain_refusals, read_secret, with_rules
from webapp.review import Review, ReviewedRow, review_game
from webapp.rules import BOUNDS, LEVELS, Game, Rules, spaced
from webapp.solvers.base import require_numba
from webapp.wording import reviews

ESTIMATES = (
    "Perfect play is out of reach on this board, so grades are estimates. Codes left and bits gained are"
    " exact; the bits expected of a guess are estimated from a sample."
)


@click.command()
@click.argument("secret")
@click.argument("guesses", metavar="GUESS...", nargs=-1, required=True)
@with_rules
@click.option("--json", "as_json", is_flag=True, help="Print the review as JSON.")
def review(secret: str, guesses: tuple[str, ...], rules: Rules, as_json: bool) -> None:
    """Review a game: what each GUESS at SECRET cost, and what was luck."""
    require_numba()
    result = review_game(_replay(rules, secret, guesses))
    if as_json:
        click.echo(json.dumps(_as_json(result)))
    else:
        _report(result)


def _replay(rules: Rules, secret: str, guesses: tuple[str, ...]) -> Game:
    """The game so far, with its level's turns if it keeps within them, and else with as many as can be."""
    if len(guesses) not in BOUNDS["turns"]:
        raise click.ClickException(f"A game has at most {BOUNDS['turns'][-1]} guesses, not {len(guesses)}.")
    levels = (level.rules for level in LEVELS.values() if replace(level.rules, turns=rules.turns) == rules)
    limited = next((each for each in levels if len(guesses) <= each.turns), None)
    game = Game(limited or replace(rules, turns=BOUNDS["turns"][-1]), read_secret(rules, secret))
    for number, guess in enumerate(guesses, start=1):
        if game.position.won:
            raise click.ClickException(f"Guess {number - 1} solved the code, so no guess can follow it.")
        with plain_refusals(f"Guess {number}"):
            game = game.play(guess)
    return game.resign()


def _as_json(result: Review) -> dict[str, object]:
    return {
        "board": result.position.rules.board,
        "won": result.position.won,
        "exact": result.sums is not None,
        "headline": reviews.headline(result.sums) if result.sums else None,
        "guesses": [
            {
                "guess": guess.guess,
                "black": guess.reply.black,
                "white": guess.reply.white,
                "codes_left": guess.codes_left,
                "best_guess": guess.best_guess,
                "cost": guess.cost,
                "luck": guess.luck,
                "bits_gained": guess.bits_gained,
                "grade": guess.grade,
                "sentence": reviews.comment(guess),
            }
            for guess in result.guesses
        ],
    }


def _report(result: Review) -> None:
    console = Console(highlight=False)
    title = f"{'Solved' if result.position.won else 'Not solved'} in {len(result.guesses)}"
    console.print(f"[bold]{title}.[/] {reviews.verdict(result)}")
    console.print(reviews.headline(result.sums) if result.sums else ESTIMATES)
    for number, guess in enumerate(result.guesses, start=1):
        pegs = draw_reply(guess.reply, result.position.rules.pegs, console.encoding)
        grade = guess.grade.capitalize() + ("" if result.sums else " (estimate)")
        heading = Table.grid(padding=(0, 2))
        heading.add_row(f"{number:>2}", draw_code(guess.guess), pegs, str(guess.reply), grade)
        console.print("", heading, Padding("\n".join(_details(guess)), (0, 0, 0, 4), expand=False))


def _details(guess: ReviewedRow) -> list[str]:
    left = f"Codes left: {guess.codes_left:,}"
    if guess.codes:
        left += f" ({', '.join(guess.codes)})"
    if guess.cost is not None:
        figures = f"Cost {guess.cost:.2f}, luck {guess.luck:+.2f}. Best guess: {spaced(guess.best_guess)}."
    else:
        figures = (
            f"Gained {guess.bits_gained:.1f} bits, of about {guess.split.bits:.1f} expected."
            f" Solver's guess: {spaced(guess.best_guess)}, about {guess.best.bits:.1f}."
        )
    if not (guess.best.fits or guess.best_guess == guess.guess):
        figures += " It cannot be the code, but it tells the codes apart best."
    return [reviews.comment(guess), figures, left]
