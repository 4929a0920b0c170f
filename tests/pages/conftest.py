from contextvars import ContextVar

import pytest
from flask import before_render_template, request_tearing_down, template_rendered
from sqlalchemy import Engine, event

from tests.solving import patient_pages


@pytest.fixture
def patient():
    with patient_pages():
        yield


@pytest.fixture(autouse=True)
def statements():
    """Each SQL statement of the test. Any page test fails if a template causes one."""
    seen, by_templates = [], []
    drawing = ContextVar("drawing", default=())  # Some tests make requests from several threads.

    def begin(app, template, **_):
        drawing.set((*drawing.get(), template.name))

    def note(connection, cursor, statement, *_):
        seen.append(statement)
        if drawing.get():
            by_templates.append(f"{drawing.get()[-1]}: {statement}")

    event.listen(Engine, "before_cursor_execute", note)
    with (
        before_render_template.connected_to(begin),
        template_rendered.connected_to(lambda *_, **__: drawing.set(drawing.get()[:-1])),
        request_tearing_down.connected_to(lambda *_, **__: drawing.set(())),
    ):
        yield seen
    event.remove(Engine, "before_cursor_execute", note)
    assert not by_templates, "A template caused a query."
