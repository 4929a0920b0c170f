import pytest
from flask import before_render_template, template_rendered
from sqlalchemy import Engine, event

from tests.solving import patient_pages


@pytest.fixture
def patient():
    with patient_pages():
        yield


@pytest.fixture
def statements(app):
    """Each SQL statement from now on, and whether a template was being drawn."""
    seen, drawing = [], []

    def note(connection, cursor, statement, *_):
        seen.append((statement, bool(drawing)))

    event.listen(Engine, "before_cursor_execute", note)
    with (
        before_render_template.connected_to(lambda *_, **__: drawing.append(True), app),
        template_rendered.connected_to(lambda *_, **__: drawing.pop(), app),
    ):
        yield seen
    event.remove(Engine, "before_cursor_execute", note)
