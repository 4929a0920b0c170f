"""What the exercises say about an answer."""

from collections.abc import Sequence

from webapp.wording.steps import rows_named


def how_close(rows: int, broken: Sequence[int]) -> str:
    """For a code that breaks some of so many rows."""
    fitted = [number for number in range(1, rows + 1) if number not in broken]
    if fitted and len(broken) == 1:
        return f"Close: it fits {rows_named(fitted)}."
    return f"Not yet: it does not fit {rows_named(broken, 'or')}."
