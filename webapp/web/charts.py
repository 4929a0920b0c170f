"""The arithmetic behind the charts. Templates draw them as SVG."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

_MOST_FINE_STEPS = 3
_LABELS_APART = 24  # Percent of the axis: room for `4` beside `5.00` on the narrowest.


@dataclass(frozen=True)
class Scale:
    """An axis of guesses."""

    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float], padding: float) -> Self:
        shown = list(values)
        return cls(min(shown) - padding, max(shown) + padding)

    def percent(self, value: float | Fraction) -> float:
        """Where a value lies along the axis. One beyond it lies at its end."""
        return round(100 * min(1, max(0, (float(value) - self.low) / (self.high - self.low))), 1)

    @cached_property
    def ticks(self) -> list[float]:
        """Whole numbers, clear of both ends so that their labels fit."""
        wholes = range(max(1, math.ceil(self.low)), math.floor(self.high) + 1)
        return [tick for tick in wholes if 3 <= self.percent(tick) <= 97]

    def labels(self, mark: float | None) -> list[float]:
        """The ticks whose labels do not collide. The mark's comes first."""
        kept: list[float] = []
        for tick in sorted(self.ticks, key=lambda tick: abs(tick - (mark or self.low))):
            if all(abs(self.percent(tick) - self.percent(other)) >= _LABELS_APART for other in kept):
                kept.append(tick)
        return sorted(kept)


class FineScale(Scale):
    """For means that may differ by a tenth of a guess."""

    @cached_property
    def ticks(self) -> list[float]:
        span = self.high - self.low
        fitting = (step for step in (0.1, 0.25, 0.5, 1) if span / step <= _MOST_FINE_STEPS)
        step = next(fitting, math.ceil(span / _MOST_FINE_STEPS))
        return [
            round(n * step, 2) for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        ]
