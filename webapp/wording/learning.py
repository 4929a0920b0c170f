"""What the exercises say about an answer."""

from collections.abc import Sequence

from webapp.language import listed, ngettext


def how_close(rows: int, broken: Sequence[int]) -> str:
    """For a code that breaks some of so many rows."""
    fitted = [number for number in range(1, rows + 1) if number not in broken]
    if fitted and len(broken) == 1:
        return ngettext(
            "Close: it fits row {rows}.", "Close: it fits rows {rows}.", len(fitted), rows=listed(fitted)
        )
    return ngettext(
        "Not yet: it does not fit row {rows}.",
        "Not yet: it does not fit rows {rows}.",
        len(broken),
        rows=listed(broken, "or"),
    )
