"""Books, and the disguises by which they are looked up."""

import random

import numpy as np
import pytest

from scripts.book_bulls_and_cows import FEWEST_CODES
from tests.solvers.boards import draw_code, history_of, name_of
from webapp.rules import BULLS_AND_COWS, SUPER, Row, Rules, feedback
from webapp.solvers import create_solver
from webapp.solvers.books import Entry, book_for
from webapp.solvers.disguises import Disguise, plain_form
from webapp.solvers.evaluation import Trial, evaluate
from webapp.solvers.listing import list_board
from webapp.solvers.optimal import OptimalSolver

COWS = BULLS_AND_COWS.rules


def any_disguise(rules, source):
    pegs, digits = (tuple(source.sample(range(size), size)) for size in (rules.pegs, rules.digits))
    return Disguise(pegs, digits)


def test_an_entry_reads_as_it_is_written():
    line = "378 1444 5389 1234=0,1 2567=0,1"
    assert Entry.read(line) == (378, 1444, "5389", (("1234", (0, 1)), ("2567", (0, 1))))
    assert str(Entry.read(line)) == line


@pytest.mark.parametrize("rules", [COWS, SUPER.rules], ids=name_of)
def test_a_disguise_changes_no_reply_and_comes_off_again(rules):
    listing, source = list_board(rules), random.Random(1)
    for _ in range(20):
        disguise, pair = any_disguise(rules, source), source.sample(range(rules.code_count), 2)
        disguised = disguise.put_on(listing, np.array(pair, np.int32))
        before, after = ([listing.codes[code] for code in codes] for codes in (pair, disguised))
        assert feedback(*after) == feedback(*before)
        assert [disguise.take_off(listing, code) for code in disguised] == pair


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        (COWS, []),
        (COWS, [("1234", (0, 1)), ("5678", (0, 1))]),  # Pairs of digits are alike, but not interchangeable.
        (COWS, [("1234", (0, 1)), ("2143", (0, 1)), ("2567", (0, 1))]),
        (SUPER.rules, [("11223", (1, 1)), ("44556", (1, 1))]),
    ],
)
def test_all_disguises_of_a_position_have_one_plain_form(rules, rows):
    listing, source = list_board(rules), random.Random(2)
    codes = listing.fitting(Entry.read(" ".join(["0 0 0", *(f"{g}={b},{w}" for g, (b, w) in rows)])).rows)
    plain, _ = plain_form(listing, codes)
    for _ in range(10):
        disguised = np.sort(any_disguise(rules, source).put_on(listing, codes))
        found, (disguise, *_) = plain_form(listing, disguised)
        assert found.tolist() == plain.tolist() == sorted(disguise.put_on(listing, disguised))


@pytest.mark.parametrize("strategy", ["best", "optimal"])
def test_bulls_and_cows_is_played_perfectly(strategy):
    evaluation = evaluate(Trial(strategy, COWS))
    assert (evaluation.games, evaluation.total) == (5040, 26274)
    assert create_solver(strategy, COWS).next_guess([]) == "1234"


def test_a_search_from_nothing_agrees_with_a_sample_of_the_book():
    from_nothing = OptimalSolver(COWS, tables=False)
    quick_to_prove = [entry for entry in book_for(COWS).entries if entry.size < 340]
    for entry in random.Random(3).sample(quick_to_prove, 20):
        assert from_nothing.total(entry.rows) == entry.total
        assert from_nothing.total_with(entry.rows, entry.guess) == entry.total


def test_without_tables_no_book_is_opened(monkeypatch):
    entry, book = min(book_for(COWS).entries), type(book_for(COWS))
    monkeypatch.setattr(book, "look_up", lambda *_: (1, 0))
    assert OptimalSolver(COWS).total(entry.rows) == 1
    assert create_solver("best", COWS, tables=False).total(entry.rows) == entry.total


def test_a_disguised_position_gets_a_guess_that_reaches_the_books_total():
    solver, book, source = OptimalSolver(COWS), book_for(COWS), random.Random(4)
    for entry in source.sample(book.entries, 25):
        rows = any_disguise(COWS, source).put_on_rows(book.listing, entry.rows)
        assert solver.total(rows) == solver.total_with(rows, solver.next_guess(rows)) == entry.total


def test_however_poor_the_guesses_a_large_position_is_in_the_book():
    book, source, met = book_for(COWS), random.Random(5), 0
    listing = book.listing
    for _ in range(60):
        codes, digits = listing.everything, source.sample(COWS.symbols, source.choice((4, 5, 6, 10)))
        for _ in range(8):
            guess = listing.places["".join(source.sample(digits, 4))]
            if len(codes := max(listing.parts(codes, guess), key=len)) < FEWEST_CODES:
                break
            assert book.look_up(codes)
            met += 1
    assert met > 150


def test_super_takes_the_total_that_its_book_states():
    solver, book = create_solver("best", SUPER.rules), book_for(SUPER.rules)
    without = create_solver("best", SUPER.rules, tables=False)

    def total(solver, rows):
        codes = [book.listing.codes[code] for code in book.listing.fitting(rows)]
        guess = solver.next_guess(rows)
        replies = {feedback(code, guess) for code in codes if code != guess}
        return len(codes) + sum(total(solver, (*rows, Row(guess, reply))) for reply in replies)

    rows = tuple(history_of("12358", [solver.next_guess([])]))
    stated, _ = book.look_up(book.listing.fitting(rows))
    # Another processor may round an estimate otherwise, and so break a tie another way.
    assert total(solver, rows) == pytest.approx(stated, rel=0.001)
    assert total(solver, rows) < total(without, rows)


def test_a_position_that_no_book_holds_is_not_answered():
    book, source = book_for(SUPER.rules), random.Random(6)
    sizes = {entry.size for entry in book.entries}
    histories = (history_of(draw_code(SUPER.rules, source), ["11112", "12345", "66678"]) for _ in range(40))
    same_size = [codes for codes in map(book.listing.fitting, histories) if len(codes) in sizes]
    assert same_size
    assert not any(map(book.look_up, same_size))
    assert book_for(Rules(9, 4)) is None
