"""Figures that others have published, to show beside ours. None of them was computed here."""

from dataclasses import dataclass

from webapp.rules import Rules


@dataclass(frozen=True)
class PublishedFigure:
    """A mean number of guesses on one board. Where every code was played, also their total."""

    mean: float
    source: str
    total: int | None = None


KALISKER = "Kalisker & Camens"
ROSU = "Rosu 1997"
MIKEMAG = "mikemag/Mastermind"

# By strategy and board.
FIGURES = {
    ("knuth", "4x4"): PublishedFigure(3.590, MIKEMAG, 919),
    ("knuth", "6x4"): PublishedFigure(4.476, "Knuth 1977", 5801),
    ("knuth", "8x5"): PublishedFigure(5.608, MIKEMAG, 183775),
    ("most-parts", "6x4"): PublishedFigure(4.373, "Kooi 2005", 5668),
    ("entropy", "6x4"): PublishedFigure(4.415, "Neuwirth 1982", 5722),
    ("entropy", "8x5"): PublishedFigure(5.486, MIKEMAG),
    ("entropy", "9x6"): PublishedFigure(6.285, MIKEMAG),
    ("entropy", "10x7"): PublishedFigure(7.129, MIKEMAG),
    ("optimal", "4x4"): PublishedFigure(3.535, "widmaN/mastermind-strategy", 905),
    ("optimal", "6x4"): PublishedFigure(4.340, "Koyama & Lai 1993", 5625),
    ("optimal", "10x4 without repeats"): PublishedFigure(5.213, "Tanaka 1996", 26274),
    ("genetic", "6x4"): PublishedFigure(4.75, KALISKER),
    ("genetic", "8x5"): PublishedFigure(6.39, KALISKER),
    ("genetic", "9x6"): PublishedFigure(7.27, KALISKER),
    ("genetic", "10x7"): PublishedFigure(8.62, KALISKER),
    ("rosu", "6x4"): PublishedFigure(4.64, ROSU),
    ("rosu", "8x5"): PublishedFigure(5.88, ROSU),
    ("rosu", "9x6"): PublishedFigure(6.73, ROSU),
    ("rosu", "10x7"): PublishedFigure(7.62, ROSU),
    ("rosu", "10x8"): PublishedFigure(8.36, ROSU),
    ("rosu", "12x8"): PublishedFigure(8.97, ROSU),
    ("rosu", "12x10"): PublishedFigure(10.29, "radurosu/mastermind"),
    ("best", "12x8"): PublishedFigure(8.548, "JJ/algorithm-mastermind-experiments"),
}


def published_figure(strategy: str, rules: Rules) -> PublishedFigure | None:
    """The figure to set beside a strategy's. For `best`, that is the lowest on the board by any strategy."""
    played = rules.board if rules.repeats else f"{rules.board} without repeats"
    if strategy != "best":
        return FIGURES.get((strategy, played))
    on_board = (figure for (_, board), figure in FIGURES.items() if board == played)
    return min(on_board, key=lambda figure: figure.mean, default=None)
