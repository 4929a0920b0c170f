"""Where a solver can be interrupted. A kernel cannot be, so long work stops by between its kernels."""

from collections.abc import Callable
from contextvars import ContextVar

# Whoever runs a solver may set this, and raise from it to end the work.
watcher: ContextVar[Callable[[], None]] = ContextVar("watcher", default=lambda: None)


def checkpoint() -> None:
    """Call this only where an exception would leave nothing half done."""
    watcher.get()()
