"""What tests of the pages that rely on solvers share."""

from unittest import mock

from webapp.jobs import background
from webapp.jobs.answers import NotReadyError, answers
from webapp.jobs.process import worker
from webapp.jobs.turns import Lane
from webapp.web import waiting

PATIENCE = 600  # A first run compiles.


def patient_pages():
    """While this lasts, a request waits for its answer, so that a test need not poll."""
    return mock.patch.object(waiting, "PATIENCE", PATIENCE)


def late(delay):
    """While this lasts, no answer is ready."""
    return mock.patch.object(answers, "get", side_effect=NotReadyError(delay))


def warm_up():
    worker.submit(Lane.BACKGROUND, int).result(PATIENCE)  # This lane warms up first.


def do_all_background_work(app):
    while background.of(app).do_some_work():
        pass
