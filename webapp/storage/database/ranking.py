"""The one way in which entrants are ranked, and their list is cut into pages."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import CTE, ColumnElement, Double, Integer, Row, Select, bindparam, func, select

from webapp.storage.database import db
from webapp.storage.database.paging import Page, count_pages
from webapp.storage.players.models import Tier

PAGE_SIZE = 50

Query = Select[*tuple[Any, ...]]


class RankedRow(NamedTuple):
    rank: int | None  # Only the first tier has ranks.
    totals: Row[Any]


class Ranking:
    """Ranks the rows of `totals` by their `tier`, then by the lowest `figure`. Equal figures share a rank.

    Each row is one entrant, known by its `id`. Its other columns are read only for the rows that are shown.
    Totals that `are_stored` are read straight from their index; others are summed once and kept.
    """

    def __init__(self, totals: Query, are_stored: bool = False) -> None:
        columns = totals.selected_columns
        sortable = totals.with_only_columns(columns.id, columns.tier, columns.figure).cte()
        self._places = _places(sortable.prefix_with("NOT MATERIALIZED" if are_stored else "MATERIALIZED"))
        self._totals = totals.where(columns.id.in_(bindparam("ids", expanding=True)))
        ahead = totals.where(columns.tier == Tier.RANKED, columns.figure < bindparam("viewers_figure"))
        self._just_ahead = ahead.order_by(columns.figure.desc(), columns.id.desc()).limit(1)

    def just_ahead_of(self, figure: float) -> Row[Any] | None:
        """The last ranked entrant whose figure is lower. For totals that are stored."""
        return db.session.execute(self._just_ahead, {"viewers_figure": figure}).first()

    def page(self, number: int, viewer_id: int | None, **values: object) -> Page[RankedRow]:
        """With the viewer's own place before or after the others, if it belongs on another page.

        A nameless entrant is shown only to themself. `values` are for the parameters of `totals`.
        """

        def totals_of(ids: Iterable[int]) -> Sequence[Row[Any]]:
            return db.session.execute(self._totals, {**values, "ids": list(ids)}).all()

        own = totals_of([viewer_id]) if viewer_id else []
        skipped = (number - 1) * PAGE_SIZE
        window = {"skipped": skipped, "size": PAGE_SIZE, "viewers_figure": own[0].figure if own else 0}
        places = db.session.execute(self._places, values | window).all()
        if not places:
            last = self.page(1, None, **values).pages if number > 1 else 0
            if 0 < last < number:
                return self.page(last, viewer_id, **values)
            return Page([RankedRow(None, row) for row in own])

        first = places[0]
        rank_of_figure = {first.figure: skipped - first.level_with_page + 1}
        ranks = {row.id: first.ahead_of_viewer + 1 for row in own}
        for place, row in enumerate(places, start=skipped + 1):
            ranks[row.id] = rank_of_figure.setdefault(row.figure, place)
        rows = sorted(totals_of(ranks), key=lambda row: (row.tier, row.figure, row.id))
        shown = [RankedRow(ranks[row.id] if row.tier == Tier.RANKED else None, row) for row in rows]
        entrants = first.ahead_of_viewer + first.other_ranked + first.unranked
        return Page(shown, number, count_pages(entrants, PAGE_SIZE))


def _places(sortable: CTE) -> Query:
    """A page of entrants in order. The counts give ranks and the total in one pass through the index."""
    tier, figure, entrant = sortable.c.tier, sortable.c.figure, sortable.c.id
    in_order = select(sortable).where(tier < Tier.NAMELESS).order_by(tier, figure, entrant)
    skipped, size = bindparam("skipped", type_=Integer), bindparam("size", type_=Integer)
    listed = in_order.offset(skipped).limit(size).cte("listed")
    as_listed = (listed.c.tier, listed.c.figure, listed.c.id)

    def of_first(column: ColumnElement[Any]) -> ColumnElement[Any]:
        return select(column).order_by(*as_listed).limit(1).correlate(None).scalar_subquery()

    def count(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
        return select(func.count()).select_from(sortable).where(*conditions).scalar_subquery()

    is_ranked, viewers_figure = tier == Tier.RANKED, bindparam("viewers_figure", type_=Double)
    is_level = (figure == of_first(listed.c.figure), entrant < of_first(listed.c.id))
    return select(
        listed,
        count(is_ranked, *is_level).label("level_with_page"),
        count(is_ranked, figure < viewers_figure).label("ahead_of_viewer"),
        count(is_ranked, figure >= viewers_figure).label("other_ranked"),
        count(tier == Tier.TOO_FEW_GAMES).label("unranked"),
    ).order_by(*as_listed)
