import csv
import io
from datetime import datetime

import openpyxl
import pytest

from tests.pages.groups.lesson import CODE, Lesson
from webapp.storage.games.models import Kind
from webapp.web.spreadsheets import as_text
from webapp.wording import spreadsheets as wording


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


def both_downloads(visitor, address, **options):
    """The CSV's rows and the workbook's, each by its headings."""
    text = visitor.get(f"{address}.csv", **options).html.removeprefix("\ufeff")
    file = visitor.get(f"{address}.xlsx", **options).response
    assert file.headers["Content-Disposition"].endswith(".xlsx")
    cells = list(openpyxl.load_workbook(io.BytesIO(file.data)).active)
    assert "f" not in {cell.data_type for row in cells for cell in row}
    header, *rows = ([cell.value for cell in row] for row in cells)
    return list(csv.DictReader(io.StringIO(text))), [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("name", ["=1+1", "007", "won", "<r>&</r>", "_x0041_"])
def test_a_workbook_has_names_and_codes_as_text_and_numbers_and_dates_as_such(new_visitor, name):
    visitor = new_visitor(name)
    visitor.begin("0123", "0456", "0123", address="/?level=bulls-and-cows")
    visitor.client.set_cookie("codebreaker_zone", "Asia/Tokyo")
    (plain,), (row,) = both_downloads(visitor, "/player/games")
    assert len(row) == len(plain)
    assert openpyxl.utils.escape.unescape(row["Player"]) == name
    assert (row["The code"], row["Guesses"], row["Score"], row["Result"]) == ("0123", "0456 0123", 2, "Won")
    assert (plain["started"], row["Started"].isoformat()) == (
        "2030-03-01T12:00:00+00:00",
        "2030-03-01T21:00:00",
    )


def test_a_workbook_is_in_its_readers_language_and_a_csv_in_english(new_visitor, add_language):
    add_language("nl", {"Level": "Niveau", "Standard": "Gewoon", "Not played": "Niet gespeeld"})
    lesson = Lesson(new_visitor)
    heron = lesson.join("heron")
    lesson.join("otter")
    lesson.start()
    lesson.solve(heron, 3)
    lesson.end()
    plain, rows = both_downloads(lesson.owner, f"{lesson.home}/results", headers={"Accept-Language": "nl"})
    assert [(row["level"], row["result"]) for row in plain] == [
        ("Standard", "solved"),
        ("Standard", "not played"),
    ]
    assert [(row["Niveau"], row["Result"]) for row in rows] == [
        ("Gewoon", "Solved"),
        ("Gewoon", "Niet gespeeld"),
    ]
    assert (rows[0]["The code"], rows[0]["Score"], type(rows[0]["Date"])) == (CODE, 3, datetime)
    assert heron.get(f"{lesson.home}/results.xlsx").status == 403


def test_every_kind_of_game_has_its_word():
    assert {*Kind, "match"} <= wording.words().keys()
