import pytest

from tests.solving import patient_pages


@pytest.fixture
def patient():
    with patient_pages():
        yield
