"""Downloads: the same rows as a CSV in English, or as a workbook in the reader's language."""

import csv
import io
import itertools
import re
import tempfile
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import IO

import xlsxwriter
from flask import Response, request, stream_with_context
from werkzeug.wsgi import FileWrapper

from webapp.language import ENGLISH, speaking
from webapp.web import days
from webapp.wording import spreadsheets as wording

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_ROWS_A_CHUNK = 200
_ROWS_A_PAUSE = 10
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?"
    "|dec(ember)?"
)
# A formula; a boolean; or digits with no letters but those of a date, a time or an exponent.
_READ_AS_A_VALUE = re.compile(
    rf"[=+\-@].*|true|false|([.,($€£¥ ]*|({_MONTH})\W*)\d([\d\W]|{_MONTH}|[ap]m?|[etz])*",
    re.IGNORECASE | re.DOTALL,
)


class NameCell(str):
    """A cell that a person typed."""


class CodeCell(str):
    """A cell with a code, or several with spaces between."""


# A cell may also be a number, a date, a moment, one of `wording.words()`, or other text of ours.
SheetRows = Iterable[Sequence[object]]


def is_download(path: str) -> bool:
    return path.endswith((".csv", ".xlsx"))


def download(name: str, header: Sequence[str], rows: SheetRows) -> Response:
    """In the format that the address ends with. `rows` are read a few at a time, and never held whole."""
    suffix = request.path.rpartition(".")[2]
    if suffix == "xlsx":
        file = tempfile.TemporaryFile()  # noqa: SIM115 The response closes it.
        _write_workbook(file, header, rows)
        file.seek(0)
        response = Response(FileWrapper(file), mimetype=WORKBOOK)
    else:
        chunks = stream_with_context(_csv_chunks(itertools.chain([header], rows)))
        response = Response(chunks, mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=f"{name}.{suffix}")
    return response


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number, a date or a boolean."""
    return f"'{name}" if _READ_AS_A_VALUE.fullmatch(unicodedata.normalize("NFKC", name)) else name


def _csv_chunks(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    yield "\ufeff"  # Without this mark, Excel does not read the file as UTF-8.
    while True:
        text = io.StringIO()
        with speaking(ENGLISH):
            some = (map(_csv_cell, row) for row in itertools.islice(rows, _ROWS_A_CHUNK))
            # Quoted throughout, so that a semicolon in a name starts no cell where that is the separator.
            csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(some)
        if not text.tell():
            return
        yield text.getvalue()


def _csv_cell(cell: object) -> object:
    match cell:
        case NameCell():
            return as_text(cell)
        case CodeCell():  # [0123] is neither a number nor a date to any spreadsheet, so it keeps its zero.
            return " ".join(f"[{code}]" for code in cell.split())
        case datetime():
            return cell.isoformat(timespec="seconds")
    return cell


def _write_workbook(file: IO[bytes], header: Sequence[str], rows: SheetRows) -> None:
    headings, words, zone = wording.headings(), wording.words(), days.zone()
    with (
        tempfile.TemporaryDirectory() as folder,
        xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder}) as book,
    ):
        sheet = book.add_worksheet("Codebreaker")
        # Formats 14 and 22 are a date and a moment, as the reader's own computer writes them.
        text, day, moment = (book.add_format({"num_format": each}) for each in ("@", 14, 22))
        sheet.set_column(0, len(header) - 1, 18)
        sheet.freeze_panes(1, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        bold = book.add_format({"bold": True, "text_wrap": True})
        for column, heading in enumerate(header):
            sheet.write_string(0, column, headings[heading], bold)
        for line, row in enumerate(rows, start=1):
            for column, cell in enumerate(row):
                match cell:
                    case "":
                        pass
                    case NameCell() if cell.startswith("<r>"):  # XlsxWriter would take it for its own XML.
                        sheet.write_rich_string(line, column, "<", "r", cell[2:], text)
                    case NameCell() | CodeCell():
                        sheet.write_string(line, column, cell, text)
                    case str():
                        sheet.write_string(line, column, words.get(cell, cell))
                    case datetime():
                        sheet.write_datetime(line, column, cell.astimezone(zone).replace(tzinfo=None), moment)
                    case date():
                        sheet.write_datetime(line, column, cell, day)
                    case _:
                        sheet.write_number(line, column, cell)
            if line % _ROWS_A_PAUSE == 0:
                # Give up the GIL, or other requests would wait 5 ms for it after each of their queries.
                time.sleep(0.0001)
