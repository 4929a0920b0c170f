"""The first lesson: one small task a screen. Every right answer follows from the rows, by the rules."""

from dataclasses import dataclass, replace

from webapp.rules import STANDARD, Code, Feedback, Position, Row, feedback
from webapp.wording.facts import so_many

RULE = "Only guess a code that fits every row so far."

# One code is behind all but the last task, so that the rows of one screen still hold on the next.
_CODE = "3632"


@dataclass(frozen=True)
class Task:
    title: str
    teaching: str
    question: str
    praise: str  # For a right answer: why it is right.
    position: Position


@dataclass(frozen=True)
class Choosing(Task):
    choices: tuple[str, ...]
    answer: str
    nudge: str


@dataclass(frozen=True)
class Testing(Task):
    """Which row does the unanswered guess break?"""


@dataclass(frozen=True)
class Scoring(Task):
    """Place the key pegs for the unanswered guess, against the code on show."""

    @property
    def answer(self) -> Feedback:
        assert self.position.uncovered
        assert self.position.unanswered
        return feedback(self.position.uncovered, self.position.unanswered)

    def nudge(self, given: Feedback) -> str:
        if given.black != self.answer.black:
            return "Black pegs first. Look straight up from each digit: how many match the code above them?"
        if given.white > self.answer.white:
            return "Black is right, but that is too many white. A digit of the code earns one peg at most."
        right = so_many(given.black, "black peg").capitalize()
        return f"{right}: yes. Now look for digits that are in the code too, but in another place."


@dataclass(frozen=True)
class Finding(Task):
    """Play any code that fits."""


def _rows(*guesses: Code, secret: Code = _CODE) -> Position:
    return Position(STANDARD.rules, tuple(Row(guess, feedback(secret, guess)) for guess in guesses))


TASKS: tuple[Task, ...] = (
    Choosing(
        "Read a reply",
        "Four digits are hidden at the top. Each guess gets a reply, in key pegs.",
        "How many of these four digits are in the code?",
        "Three pegs, so three of the digits are in the code. One of them is in the right place.",
        _rows("3526"),
        choices=("1", "2", "3", "4"),
        answer="3",
        nudge="Every peg, black or white, is for one digit that is in the code. Count them all.",
    ),
    Choosing(
        "What the pegs do not say",
        "The black peg means that one digit is in the right place.",
        "Can you tell which digit it is?",
        "Black pegs always come first, whichever digit earned them. Finding out which is the game.",
        _rows("3526"),
        choices=("It is the 3", "It is the 6", "No, I cannot"),
        answer="No, I cannot",
        nudge="It might be. But the pegs are not in the order of the digits, so it might be any of the four.",
    ),
    Scoring(
        "Score a guess",
        "Now you are the one who hid the code. It is at the top.",
        "Which pegs does this guess get?",
        "The 6 is in the right place: one black. The 2 is in the wrong place: one white.",
        Position(STANDARD.rules, uncovered=_CODE, unanswered="2645"),
    ),
    Scoring(
        "Digits that repeat",
        "Digits can repeat. Each digit of the code earns one peg at most, and black comes first.",
        "Which pegs does this guess get?",
        "The first 3 gets a black peg, and the other 3 a white one."
        " The code has just one 6, so only one 6 gets a white peg.",
        Position(STANDARD.rules, uncovered=_CODE, unanswered="3366"),
    ),
    Finding(
        "No pegs at all",
        "No pegs is good news: none of these digits is in the code.",
        "Guess any code that could still be right.",
        "It has no 1, no 4 and no 5. One reply cut 1,296 codes down to 81.",
        _rows("1145"),
    ),
    Testing(
        "Test a guess",
        "Before you guess, pretend that your guess is the code. Would each row get the same pegs as it did?",
        "Which row shows that 3 6 2 3 cannot be the code?",
        "It does not fit row 3, so it could not win.",
        replace(_rows("1145", "2266", "3526"), unanswered="3623"),
    ),
    Finding(
        "Guess a code that fits",
        "A code fits if every row would get the same pegs again. Think of one, and test it against each row.",
        "Guess any code that fits both rows.",
        "It fits, so it could win. And if it does not, its reply rules out many of the others.",
        _rows("1145", "2266"),
    ),
    Finding(
        "Find the last code",
        "Here is a new game, and just one code fits all of its rows. If you are stuck, press Help me.",
        "Find the code.",
        "You found the only code that fits.",
        _rows("1122", "3512", "5144", secret="3544"),
    ),
)
