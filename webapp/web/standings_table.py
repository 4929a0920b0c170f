"""What templates/parts/_standings.html draws: the site's leaderboard, a group's, and that of two players."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from flask import request

from webapp.solvers.rivals import Rival
from webapp.web import forms


@dataclass(frozen=True)
class TableRow:
    name: str  # Empty for a guest, who is shown only to themself.
    figure: Fraction | float
    rank: int | None = None
    games: int = 0
    games_to_rank: int = 0
    address: str | None = None
    is_own: bool = False
    is_gone: bool = False
    rival: Rival | None = None  # A pace-setter.
    entry: Any = None  # What the page's own template draws under "More figures".


@dataclass(frozen=True)
class StandingsTable:
    """With a `mark`, a line runs between the `leading` rows and the `trailing` ones."""

    mark: int | None
    leading: list[TableRow]
    trailing: list[TableRow]
    unranked: list[TableRow]
    shows_more: bool

    @classmethod
    def of(cls, rows: Iterable[TableRow], mark: int | None = None, shows_more: bool = False) -> Self:
        """`rows` are in the order to be shown."""
        table = cls(mark, [], [], [], shows_more or forms.is_on(request.args.get("more")))
        for row in rows:
            if not (row.rank or row.rival):
                table.unranked.append(row)
            else:
                (table.trailing if mark and row.figure > mark else table.leading).append(row)
        return table
