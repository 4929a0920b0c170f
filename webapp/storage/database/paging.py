"""One page of a list that may be long."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import Select, func, select

from webapp.storage.database import db

Item = TypeVar("Item")
Shown = TypeVar("Shown")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item] = ()
    number: int = 1
    pages: int = 1

    def map(self, show: Callable[[Item], Shown]) -> "Page[Shown]":
        return Page([show(item) for item in self.items], self.number, self.pages)


def count_pages(items: int, size: int) -> int:
    return max(1, math.ceil(items / size))


def of_sequence(items: Sequence[Item], number: int, size: int) -> Page[Item]:
    """A page past the end is the last one."""
    pages = count_pages(len(items), size)
    number = min(number, pages)
    return Page(items[(number - 1) * size : number * size], number, pages)


def of_query(query: Select[Item], number: int, size: int) -> Page[Item]:
    total = db.session.scalars(select(func.count()).select_from(query.order_by(None).subquery())).one()
    places = of_sequence(range(total), number, size)
    found = db.session.scalars(query.offset((places.number - 1) * size).limit(size)).all() if total else ()
    return Page(found, places.number, places.pages)
