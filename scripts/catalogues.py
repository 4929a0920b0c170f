"""Bring the catalogues up to date with the messages in the source: python -m scripts.catalogues [CODE...]

A language's code, such as `it` or `pt_BR`, starts a catalogue for it.
"""

import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from webapp.language.catalogues import FOLDER

ROOT = Path(__file__).resolve().parent.parent
SOURCES = {
    "webapp": ("**.py", "python"),
    "templates": ("**.html", "jinja2"),
    "static/js": ("**.js", "javascript"),
}
KEYWORDS = {
    "_": None,
    "gettext": None,
    "Message": None,
    "ngettext": (1, 2),
    "PluralMessage": (1, 2),
    "pgettext": ((1, "c"), 2),
}
# Jinja's extractor would pass over a template that it cannot read.
OPTIONS = {"**.html": {"silent": "false"}}


@cache
def source_messages():
    template = Catalog(project="Codebreaker")
    for folder, method in SOURCES.items():
        found = extract.extract_from_dir(
            ROOT / folder, [method], OPTIONS, KEYWORDS, ["Translators:"], directory_filter=lambda _: True
        )
        for path, _line, message, comments, context in found:
            template.add(message, None, [(f"{folder}/{path}", None)], auto_comments=comments, context=context)
    for message in template:
        message.flags.discard("python-format")  # A % is only ever a percent sign.
    return template


def update(file, template):
    catalogue = Catalog(file.stem, project="Codebreaker", fuzzy=False)
    if file.exists():
        with file.open("rb") as old:
            catalogue = pofile.read_po(old)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as new:
        pofile.write_po(new, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    missing = sum(not all(each.string if each.pluralizable else [each.string]) for each in catalogue)
    print(f"{file.name}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    messages = source_messages()
    for each in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in sys.argv[1:])}):
        update(each, messages)
