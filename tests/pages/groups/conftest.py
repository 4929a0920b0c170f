import pytest

from tests.pages.groups.lesson import Lesson


@pytest.fixture
def lesson(new_visitor):
    return Lesson(new_visitor)
