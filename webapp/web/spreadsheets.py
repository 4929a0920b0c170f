"""Downloads as CSV, in which a spreadsheet finds text where text was meant."""

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from flask import Response, stream_with_context

_ROWS_A_CHUNK = 200
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?"
    "|dec(ember)?"
)
# A formula; a truth; or digits with no letters but those of a date, a time or an exponent.
_READ_AS_A_VALUE = re.compile(
    rf"[=+\-@].*|true|false|([.,($€£¥ ]*|({_MONTH})\W*)\d([\d\W]|{_MONTH}|[ap]m?|[etz])*",
    re.IGNORECASE | re.DOTALL,
)


def download(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    """`rows` are read while the answer is sent, so a long list is never held whole."""
    chunks = stream_with_context(_chunks(itertools.chain([header], rows)))
    response = Response(chunks, mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number, a date or a truth."""
    return f"'{name}" if _READ_AS_A_VALUE.fullmatch(unicodedata.normalize("NFKC", name)) else name


def bracketed(code: str) -> str:
    """`[0123]` is neither a number nor a date to any spreadsheet, so it keeps its zero."""
    return f"[{code}]"


def _chunks(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    yield "\ufeff"  # Without this mark, Excel does not read the file as UTF-8.
    while some := list(itertools.islice(rows, _ROWS_A_CHUNK)):
        text = io.StringIO()
        # Quoted throughout, so that a semicolon in a name starts no cell where that is the separator.
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(some)
        yield text.getvalue()
