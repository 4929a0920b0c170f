"""How long a review takes: typically, and after the poorest guesses.

Times are processor time on one core, with compilation aside. Every review starts with empty caches, as the
first after a start does; a running server is quicker. Exits with 1 if a target is missed.
"""

import functools
import random
import statistics
import sys
import time
from collections.abc import Iterable

from rich.console import Console
from rich.table import Table

from webapp.jobs.tasks import warm_up_all
from webapp.review import positions, review_game
from webapp.rules import BULLS_AND_COWS, STANDARD, SUPER, Game, Rules
from webapp.solvers import books, create_solver, optimal
from webapp.solvers.evaluation import Trial, play

MOST_SECONDS = {STANDARD.rules: (0.3, 2.0), BULLS_AND_COWS.rules: (0.5, 3.0)}  # Typically, and at worst.
POOR_OPENINGS = ("1111 2222 3333 4444 5555 6666", "1111 1112 1121 1211 2111", "1112 2221", "1234 2143 4321")


def human_games(rules: Rules, count: int) -> list[Game]:
    """A careful person plays much as Rosu's rule does."""
    games = []
    for seed, secret in enumerate(Trial("rosu", rules, count).secrets(range(count))):
        rows = play(create_solver("rosu", rules, seed), secret)
        games.append(finished(rules, secret, (row.guess for row in rows)))
    return games


def poor_games(rules: Rules) -> list[Game]:
    """Guesses that teach little leave the largest positions to search."""
    source, codes = random.Random(0), list(rules.codes())
    narrow = [code for code in codes if len(set(code)) <= 2]
    secrets = ["6543", "6666", *source.sample(codes, 4)]
    lines = [opening.split() for opening in POOR_OPENINGS] + [source.sample(narrow, 9) for _ in range(4)]
    return [finished(rules, secret, line) for secret in secrets for line in lines]


def poor_bulls_and_cows(count: int) -> list[Game]:
    """Each leaves the book from one of its positions, by guesses that teach as little as they can."""
    rules, source = BULLS_AND_COWS.rules, random.Random(0)
    book, games = books.book_for(rules), []
    listing = book.listing
    for entry in source.sample(book.entries, count):
        codes, guesses = listing.fitting(entry.rows), [row.guess for row in entry.rows]
        while len(guesses) < rules.turns:
            tried = source.sample(range(rules.code_count), source.choice((1, 30, 300)))
            parts = ((guess, part) for guess in tried for part in listing.parts(codes, guess))
            guess, part = max(parts, key=lambda each: len(each[1]) % len(codes), default=(tried[0], codes))
            if listing.codes[guess] not in guesses:
                codes, guesses = part, [*guesses, listing.codes[guess]]
        games.append(finished(rules, listing.codes[codes[0]], guesses))
    return games


def finished(rules: Rules, secret: str, guesses: Iterable[str]) -> Game:
    def play_on(game: Game, guess: str) -> Game:
        return game if game.position.over else game.play(guess)

    return functools.reduce(play_on, guesses, Game(rules, secret)).resign()


def seconds_for(game: Game, from_nothing: bool) -> float:
    if from_nothing:
        positions.analyse.cache_clear()
        optimal.shared_search.cache_clear()
        books.book_for.cache_clear()
    started = time.process_time()
    review_game(game)
    return time.process_time() - started


def main() -> int:
    warm_up_all()
    standard = STANDARD.rules
    table = Table("Games", "Count", "Median, s", "Slowest, s", "Verdict", box=None)
    missed = False
    for name, games, from_nothing in (
        ("Standard", human_games(standard, 40), True),
        ("Standard, poor guesses", poor_games(standard), True),
        ("Standard, caches kept", human_games(standard, 500), False),
        ("Bulls and Cows", human_games(BULLS_AND_COWS.rules, 20), True),
        ("Bulls and Cows, poor guesses", poor_bulls_and_cows(40), True),
        ("Bulls and Cows, caches kept", human_games(BULLS_AND_COWS.rules, 100), False),
        ("Super", human_games(SUPER.rules, 20), True),
        ("12x10", human_games(Rules(12, 10, turns=30), 3), True),
    ):
        times = [seconds_for(game, from_nothing) for game in games]
        median, slowest, verdict = statistics.median(times), max(times), ""
        if games[0].rules in MOST_SECONDS:
            typically, at_worst = MOST_SECONDS[games[0].rules]
            is_met = slowest <= at_worst and ("poor" in name or median <= typically)
            missed |= not is_met
            verdict = "met" if is_met else "MISSED"
        table.add_row(name, str(len(games)), f"{median:.3f}", f"{slowest:.3f}", verdict)
    Console().print(table)
    return missed


if __name__ == "__main__":
    sys.exit(main())
