"""Keeps the server's threads on one core, on Linux.

They take turns to run Python, so a second core adds nothing, and handing over between two wastes a fifth
of their time.
"""

import os
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_CORE_FIELD = 36  # Of those after the program's name. proc_pid_stat(5) calls it "processor".


def gather(threads: Iterable[threading.Thread]) -> None:
    """Move them to the caller's core. The caller is not bound, so the system wakes it where there is room."""
    if sys.platform == "linux":
        with suppress(OSError):  # A thread has just ended, or a sandbox forbids it.
            core = int(Path("/proc/thread-self/stat").read_text().rpartition(")")[2].split()[_CORE_FIELD])
            for thread in threads:
                if thread.native_id:
                    os.sched_setaffinity(thread.native_id, {core})
