"""Real `codebreaker serve` processes on loopback, for tests and benchmarks."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from types import SimpleNamespace

from cheroot import wsgi

# CI names a wheel's command here, to try it in place of the checkout.
COMMAND = [os.environ["TEST_COMMAND"]] if "TEST_COMMAND" in os.environ else [sys.executable, "-m", "webapp"]


def environment(**settings):
    """This process's environment, with `settings` in place of the developer's own."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("CODEBREAKER_")}
    return kept | {f"CODEBREAKER_{name.upper()}": str(value) for name, value in settings.items()}


@contextmanager
def in_this_process(app):
    """Serves `app` on loopback, so that the test's clock and mocks apply. What it yields has a `port`."""
    server = wsgi.Server(("127.0.0.1", 0), app, numthreads=20, request_queue_size=64, shutdown_timeout=0)
    server.keep_alive_conn_limit, server.expiration_interval = None, 0.02
    server.prepare()
    thread = threading.Thread(target=server.serve)
    thread.start()
    try:
        yield SimpleNamespace(port=server.bind_addr[1])
    finally:
        server.stop()  # It waits for the requests in hand, so none reaches the next test's database.
        thread.join()


class Server:
    """Starts at once, on a free port. Keywords are settings, such as `database`."""

    def __init__(self, data_dir, *options, command=COMMAND, cwd=None, **settings):
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115 Closed on exit.
        self.greeting = ""
        env = environment(**{"data_dir": data_dir, "port": 0, "no_browser": 1} | settings)
        self.process = self._start(command, options, env, cwd or tempfile.gettempdir())

    def _start(self, command, options, env, cwd):
        return subprocess.Popen(
            [*command, *options], env=env, cwd=cwd, stdout=subprocess.PIPE, stderr=self._log, text=True
        )

    def ready(self):
        """Waits until the server has said where it is."""
        while "Ctrl-C" not in self.greeting:
            if not (line := self.process.stdout.readline()):
                raise RuntimeError(f"The server did not start:\n{self.log}")
            self.greeting += line
        return self

    @property
    def port(self):
        return int(re.search(r":(\d+)/", self.ready().greeting)[1])

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self._log.close()
