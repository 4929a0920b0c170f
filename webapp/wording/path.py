"""What each stage of the path is called, and the one idea that it teaches, with an example in pegs."""

from typing import NamedTuple

from webapp.language import Message
from webapp.rules import Code, Game, Position, Rules


class Teaching(NamedTuple):
    title: Message
    line: Message  # On /learn.
    idea: Message
    example: Position
    tried: Code | None = None  # A code to hold against the example's rows, with ticks.


def _rows(secret: Code, *guesses: Code, digits: int = 4, is_shown: bool = False) -> Position:
    rules = Rules(digits, len(secret))
    return Position(rules, Game(rules, secret, guesses).covered.history, secret if is_shown else None)


TEACHING = {
    "read": Teaching(
        Message("Read the pegs"),
        Message("Find out what black and white pegs mean."),
        Message("You guess a hidden code. Small key pegs are the reply."),
        _rows("423", "435", digits=5, is_shown=True),
    ),
    "maker": Teaching(
        Message("Be the code maker"),
        Message("Now you give the pegs."),
        Message("Digits can repeat. Each digit of the code gives one peg at most, and black comes first."),
        _rows("423", "224", digits=5, is_shown=True),
    ),
    "no-pegs": Teaching(
        Message("No pegs is good news"),
        Message("An empty reply tells you a lot."),
        Message("This row got no pegs. So the code has no 1 and no 2."),
        _rows("345", "121", digits=5),
    ),
    "fits": Teaching(
        Message("Does it fit?"),
        Message("Test a code against the rows."),
        Message("Pretend that your guess is the code. It fits if every row would get the same pegs again."),
        _rows("142", "123", "334"),
        tried="134",
    ),
    "make": Teaching(
        Message("Make one that fits"),
        Message("One row, then two, then three."),
        Message("One black and one white? Keep one digit, move one, and change the other."),
        _rows("142", "123"),
        tried="142",
    ),
    "cases": Teaching(
        Message("Try each case"),
        Message("List the ways, and cross them out."),
        Message("Stuck? List the cases. Another row crosses some out."),
        _rows("153", "123", "422", digits=5),
    ),
    "opening": Teaching(
        Message("A good first guess"),
        Message("Some guesses find out more than others."),
        Message("This guess only asks about the 1. Mixed digits find out more, and leave fewer codes."),
        _rows("3632", "1111", digits=6),
    ),
    "notes": Teaching(
        Message("Keep notes"),
        Message("Cross out what cannot be."),
        Message("No black peg? Then no digit is in its place. The grid remembers that for you."),
        _rows("231", "324"),
    ),
    "small-game": Teaching(
        Message("A small game"),
        Message("Find three hidden digits."),
        Message("Here is the one rule: only guess codes that fit. Look for ticks on every row."),
        _rows("142", "123", "334"),
        tried="142",
    ),
    "easy-game": Teaching(
        Message("A game on Easy"),
        Message("Find four hidden digits, from 1 to 4."),
        Message("Now there are four places. If you see a cross, change your guess."),
        _rows("2413", "1123"),
        tried="1124",
    ),
    "ticks-game": Teaching(
        Message("Standard, with ticks"),
        Message("The real board, with a helping hand."),
        Message("This is the real board, with digits from 1 to 6."),
        _rows("3632", "1122", "1344", digits=6),
        tried="3526",
    ),
    "standard-game": Teaching(
        Message("Standard, on your own"),
        Message("No ticks this time. You can do it!"),
        Message("The ticks are gone. Check each row yourself before you guess."),
        _rows("3632", "1122", "1344", digits=6),
    ),
}
