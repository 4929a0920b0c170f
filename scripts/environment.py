"""The checkout's virtual environment, set up on first use. Old Pythons can read this file, to be told no."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"
_PINNED = ("-c", "constraints.txt")
# Building the solvers' packages takes compilers and much time, and mostly fails.
_READY_BUILT = ("--prefer-binary", "--only-binary", "numba,llvmlite,numpy")
_LIST_ALL_BUT_THE_SOLVERS = """
import sys, tomllib
with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
needed = project["dependencies"]
for extra in sys.argv[1:]:
    needed += project["optional-dependencies"][extra]
print(*(each for each in needed if not each.startswith(("numba", "numpy"))), sep="\\n")
"""


def prepare(*extras):
    """Install the pinned packages, unless that was done since they last changed."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(pins + bytes(ROOT)).hexdigest()
    stamp = VENV / "-".join(["installed", *extras])
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        _create()
    say("Installing packages into .venv. This takes a minute, once.")
    _install(extras)
    stamp.write_text(fingerprint)


def become(*arguments):
    """Hand over to the environment's Python, so that signals and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec, and sends Ctrl-C to both.
    sys.exit(subprocess.call(command))


def succeeds(*command):
    try:
        return not subprocess.call(
            list(map(str, command)), cwd=str(ROOT), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    except OSError:
        return False


def say(message):
    print(message, file=sys.stderr, flush=True)


def _install(extras):
    """The pinned versions; or else any that this computer can have; or else all but the solvers'."""
    project = ("-e", ".[{}]".format(",".join(extras)) if extras else ".")
    if succeeds(*_pip(*_PINNED, *project)) or succeeds(*_pip(*project)):
        return
    listing = [str(PYTHON), "-c", _LIST_ALL_BUT_THE_SOLVERS, *extras]
    needed = subprocess.check_output(listing, cwd=str(ROOT)).decode().splitlines()
    for arguments in (needed, ["--no-deps", *project]):
        if subprocess.call(_pip(*arguments), cwd=str(ROOT)):
            sys.exit("The packages could not be installed. pip's reason is above.")
    say(
        "Numba cannot be had for this computer and this Python. You can play, but without reviews, hints "
        "or solvers. To try again, delete .venv."
    )


def _pip(*arguments):
    return [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        *_READY_BUILT,
        *arguments,
    ]


def _create():
    others = (shutil.which(f"python3.{minor}") for minor in range(11, 20))
    python = next(
        (each for each in (sys.executable, *others) if each and succeeds(each, "-c", _IS_NEW_ENOUGH)), None
    )
    if python is None:
        sys.exit(f"Codebreaker needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if subprocess.call([python, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("The virtual environment could not be made. On Debian or Ubuntu: apt install python3-venv")
