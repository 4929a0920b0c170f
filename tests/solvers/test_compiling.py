"""Kernels are cached on disk, and the cache never serves stale code."""

import os
import subprocess
import sys

CALLEE = """
from webapp.solvers.compiling import kernel

@kernel(inline="always")
def inner():
    return {value}
"""
CALLER = """
from webapp.solvers.callee import inner
from webapp.solvers.compiling import kernel

@kernel
def outer():
    return inner()
"""
PROGRAM = """
import sys, webapp.solvers
webapp.solvers.__path__.append(sys.argv[1])
from webapp.solvers.caller import outer
print(outer(), "loaded" if outer.stats.cache_hits else "compiled")
"""


def test_the_cache_works_outside_the_package_and_notices_an_edited_callee(tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    (source / "caller.py").write_text(CALLER)
    # A file in the cache folder's place stops even root from writing there.
    (source / "__pycache__").touch()
    environment = {**os.environ, "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}

    def run_with(value):
        (source / "callee.py").write_text(CALLEE.format(value=value))
        command = [sys.executable, "-c", PROGRAM, str(source)]
        return subprocess.check_output(command, env=environment, text=True).strip()

    assert [run_with(1), run_with(1), run_with(2)] == ["1 compiled", "1 loaded", "2 compiled"]
