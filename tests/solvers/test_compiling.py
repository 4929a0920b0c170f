"""Kernels are cached on disk, and the cache never serves stale code."""

import os
import shutil
import subprocess
import sys

import pytest

from webapp.solvers import compiling

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="There, HOME does not move the cache.")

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


def cached_files(package):
    return sorted(package.parent.rglob("*.nb?"))


def test_the_cache_lies_outside_the_checkout_and_notices_an_edited_callee(package):
    assert [run(package, value) for value in (1, 1, 2)] == ["1 compiled", "1 loaded", "2 compiled"]
    assert {package in file.parents for file in cached_files(package)} == {False}


def test_files_that_a_power_cut_spoilt_are_compiled_again(package):
    run(package, 1)
    for spoil in (lambda data: b"", lambda data: data[:40].ljust(len(data), b"\0")):
        for file in cached_files(package):
            file.write_bytes(spoil(file.read_bytes()))
        assert run(package, 1) == "1 compiled"
    assert run(package, 1) == "1 loaded"


def test_without_a_home_the_package_holds_the_cache_or_else_nothing_does(package):
    make_unwritable(package.with_name("home"))
    assert run(package, 1) == "1 compiled"
    assert {package in file.parents for file in cached_files(package)} == {True}
    shutil.rmtree(package / "__pycache__")
    make_unwritable(package / "__pycache__")
    assert run(package, 1) == "1 compiled"


def test_only_the_folders_used_last_are_kept(package):
    make_unwritable(package.with_name("home"))
    for age in range(compiling.FOLDERS_KEPT + 2):
        (old := package / "__pycache__" / f"kernels-old-{age}").mkdir(parents=True)
        (old / "code").touch()
        os.utime(old, (1000 - age, 1000 - age))
    run(package, 1)
    kept = {folder.name for folder in package.glob("__pycache__/kernels-old-*")}
    assert kept == {f"kernels-old-{age}" for age in range(compiling.FOLDERS_KEPT - 1)}
