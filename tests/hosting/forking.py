"""Servers forked from a process that has the site imported, which saves each test over a second.

They run the real command in a real process. A test of how the program starts or stops uses `Server` instead.
"""

import multiprocessing
import os
import pkgutil
import sys
from multiprocessing.connection import Connection

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from tests.hosting.servers import Server
from webapp import pages
from webapp.cli import main

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_PAGES = [each.name for each in pkgutil.walk_packages(pages.__path__, "webapp.pages.")]
_IMPORTED = [__name__, "webapp.app", "webapp.cli.http_server", *_PAGES]


class ForkedServer(Server):
    def __init__(self, compiled_templates, *arguments, **settings):
        self._templates = compiled_templates.directory
        super().__init__(*arguments, **settings)

    def _start(self, _command, options, env, cwd):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_IMPORTED)
        read, write = os.pipe()
        # A Connection is the way to hand a file descriptor to the child.
        with Connection(write) as stdout, Connection(os.dup(self._log.fileno())) as stderr:
            child = context.Process(target=_run, args=(options, env, cwd, (stdout, stderr), self._templates))
            child.start()
        return _AsPopen(child, os.fdopen(read))


class _AsPopen:
    def __init__(self, child, stdout):
        self.pid, self.kill, self.wait, self.stdout = child.pid, child.kill, child.join, stdout


def _run(options, env, cwd, outputs, templates):
    for number, output in enumerate(outputs, start=1):
        os.dup2(output.fileno(), number)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1) for number in (1, 2))
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(templates)}
    main(list(options))
