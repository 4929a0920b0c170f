import pytest

from webapp.web.spreadsheets import as_text


@pytest.mark.parametrize(
    "name", ["Maria 2", "Julia7b", "Mark1", "May", "Jan 7b", "7b Ada", "2cool", "Trueman"]
)
def test_a_name_that_only_begins_like_a_value_is_left_alone(name):
    assert as_text(name) == name


@pytest.mark.parametrize(
    "name",
    ["March 2", "Sept1", "may-5", "3 Jan", "1e5", "10:30 pm", "$5", "(5)", "50%", "１２", "TRUE", "@a"],
)
def test_a_name_that_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"
