"""Kernels are cached on disk, and the cache never serves stale code."""

import os
import shutil
import subprocess
import sys

import pytest

from webapp.solvers import compiling

CALLEE = """
from compiling import inlined_kernel

@inlined_kernel
def inner():
    return {value}
"""
CALLER = """
from callee import inner
from compiling import kernel

@kernel
def outer():
    return inner()

print(outer(), "loaded" if outer.stats.cache_hits else "compiled")
"""


@pytest.fixture
def package(tmp_path):
    """A package of two kernels, with its own copy of the decorator."""
    (folder := tmp_path / "package").mkdir()
    shutil.copy(compiling.__file__, folder)
    (folder / "caller.py").write_text(CALLER)
    return folder


def run(package, value):
    (package / "callee.py").write_text(CALLEE.format(value=value))
    home = str(package.with_name("home"))
    environment = {**os.environ, "HOME": home, "XDG_CACHE_HOME": home, "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-B", str(package / "caller.py")]
    return subprocess.check_output(command, env=environment, text=True).strip()


def make_unwritable(folder):
    folder.touch()  # A file in a folder's place stops even root.


def test_the_cache_works_outside_the_package_and_notices_an_edited_callee(package):
    make_unwritable(package / "__pycache__")
    assert [run(package, value) for value in (1, 1, 2)] == ["1 compiled", "1 loaded", "2 compiled"]


@pytest.mark.skipif(sys.platform == "win32", reason="There, HOME does not move the user's cache.")
def test_kernels_run_where_nothing_can_be_written(package):
    make_unwritable(package / "__pycache__")
    make_unwritable(package.with_name("home"))
    assert run(package, 1) == "1 compiled"


def test_only_the_folders_used_last_are_kept(package):
    for age in range(5):
        (old := package / "__pycache__" / f"kernels-{age}").mkdir(parents=True)
        (old / "code").touch()
        os.utime(old, (1000 - age, 1000 - age))
    run(package, 1)
    assert len(list(package.glob("__pycache__/kernels-*"))) == 3
    assert sorted(folder.name for folder in package.glob("__pycache__/kernels-?")) == [
        "kernels-0",
        "kernels-1",
    ]
