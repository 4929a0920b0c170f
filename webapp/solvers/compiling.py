"""The decorator that turns a plain function into a compiled kernel."""

import contextlib
import functools
import hashlib
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

SIBLING_IMPORT = re.compile(r"^from webapp\.solvers(?:\.(\w+) import| import ([\w, ]+))", re.MULTILINE)


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Function | None = None, /, **options: Any) -> Function | Callable[[Function], Function]:
    """Compile on first call, release the GIL, and keep the machine code on disk.

    Write `@kernel`, or `@kernel(inline="always")` to pass options to Numba. The cache goes beside the
    source, or to the user's cache folder when that is read-only.
    """

    def compile_lazily(function: Function) -> Function:
        compiled: Any = numba.njit(nogil=True, **options)(function)
        # Numba raises this when no folder at all is writable. Compiling at each start beats not starting.
        with contextlib.suppress(RuntimeError):
            compiled._cache = _ImportAwareCache(function)
        return cast(Function, compiled)

    return compile_lazily(function) if function else compile_lazily


class _ImportAwareCache(FunctionCache):
    """Numba watches only a kernel's own file, though it bakes in callees and constants from others."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._imports = _fingerprint(Path(inspect.getfile(function)))

    def _index_key(self, sig: object, codegen: object) -> tuple[object, ...]:
        return (*super()._index_key(sig, codegen), self._imports)  # type: ignore[no-untyped-call]


@functools.cache
def _fingerprint(source: Path) -> str:
    """A hash of `source` and of each file beside it that it imports, directly or not."""
    files, digest = [source], hashlib.sha256()
    for file in files:
        text = file.read_text(encoding="utf-8")
        digest.update(text.encode())
        for module, modules in SIBLING_IMPORT.findall(text):
            for name in (module or modules).split(","):
                sibling = file.with_name(f"{name.strip()}.py")
                if sibling.exists() and sibling not in files:
                    files.append(sibling)
    return digest.hexdigest()
