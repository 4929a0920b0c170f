"""The decorator that turns a plain function into a compiled kernel, and where its machine code is kept.

Numba notices a change only in a kernel's own file, though it bakes in callees and constants from others. So
the cache is a folder named by a hash of every file that holds a kernel, and constants belong in those files.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

PACKAGE = Path(__file__).parent
COMPILES = re.compile(rb"@\w*kernel|njit")
FOLDERS_KEPT = 12  # Other versions and checkouts may be in use too.


def kernel(function: Function, inline: Literal["never", "always"] = "never") -> Function:
    """Compile on first call, release the GIL, and keep the machine code on disk if there is a place."""
    folder, settings = _cache_folder(), cast(Any, numba.config)
    # The setting is read here and now. It is put back for other users of Numba in this process.
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
    compiled = numba.njit(nogil=True, inline=inline, cache=folder is not None)(function)
    settings.CACHE_DIR = usual
    return cast(Function, compiled)


def inlined_kernel(function: Function) -> Function:
    """Around a real call, Numba counts the references to the caller's arrays, which slows a short loop."""
    return kernel(function, inline="always")


@functools.cache
def _cache_folder() -> Path | None:
    """In the first place that can be written to. With none, compiling at each start beats not starting."""
    sources = (file.read_bytes() for file in sorted(PACKAGE.glob("*.py")))
    digest = hashlib.sha256(bytes(PACKAGE) + b"".join(filter(COMPILES.search, sources))).hexdigest()
    # The user's cache comes first: below a checkout, Numba's long names pass Windows' limit on paths.
    places = [platformdirs.user_cache_path("codebreaker", appauthor=False), PACKAGE / "__pycache__"]
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        places.insert(0, Path(chosen))
    for place in places:
        folder = place / f"kernels-{digest[:12]}"
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            folder.touch()  # Fails where it is read-only, and marks it as the one used last.
            _remove_old_folders(place)
            _remove_damaged_files(folder)
            return folder
    return None


def _remove_old_folders(place: Path) -> None:
    latest_first = sorted(place.glob("kernels-*"), key=lambda folder: -folder.stat().st_mtime)
    for folder in latest_first[FOLDERS_KEPT:]:
        shutil.rmtree(folder, ignore_errors=True)


def _remove_damaged_files(folder: Path) -> None:
    """Numba does not sync them, so a power cut leaves them empty, cut short or zeroed. It then fails to load
    them, where it would compile again if they were missing."""
    for file in folder.glob("*/*.nb[ic]"):
        with contextlib.suppress(FileNotFoundError):
            content = file.read_bytes()
            if not (content.startswith(pickle.PROTO) and content.endswith(pickle.STOP)):
                file.unlink()
