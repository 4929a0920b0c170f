"""Each shipped catalogue is whole, and each of its messages can be shown."""

import re
from functools import cache

import pytest
from babel.messages import pofile
from markupsafe import escape

from scripts.catalogues import source_messages
from webapp import language
from webapp.language import catalogues, messages
from webapp.language.messages import COUNTS, PLACEHOLDER
from webapp.web import translating

SHIPPED = sorted(file.stem for file in catalogues.FOLDER.glob("*.po"))
SOME_COUNTS = (*range(130), 1_000_000)
MARKUP = re.compile(r"<(\w+)>[^<>]*</\1>|</?\w+>|[{}]")


@cache
def catalogue_of(code):
    with (catalogues.FOLDER / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def language_of(code):
    return catalogues.languages()[code.replace("_", "-").lower()]


def forms_of(text):
    return (text,) if isinstance(text, str) else tuple(text)


def counts_by_form(code):
    """For each plural form, the counts that take it."""
    form_of = language_of(code).translations.plural
    forms = range(catalogue_of(code).num_plurals)
    return [[count for count in SOME_COUNTS if form_of(count) == form] for form in forms]


@pytest.fixture(params=SHIPPED)
def code(request):
    return request.param


def test_spanish_french_and_german_are_shipped():
    assert {"de", "es", "fr"} <= set(SHIPPED)


def test_it_has_every_message_of_the_source_in_every_plural_form(code):
    """After changing a message, run `python -m scripts.catalogues` and fill in what it leaves empty."""
    catalogue, missing = catalogue_of(code), []
    for wanted in filter(lambda each: each.id, source_messages()):
        found = catalogue.get(wanted.id, wanted.context)
        forms = forms_of(found.string) if found and found.id == wanted.id and not found.fuzzy else ()
        if sum(bool(form.strip()) for form in forms) != (catalogue.num_plurals if wanted.pluralizable else 1):
            missing.append(wanted.id)
    assert missing == []
    assert len(catalogue) == len(source_messages())


def test_a_script_gets_each_of_its_messages(code):
    """They are known by the comments that say where a message is used."""
    wanted = {
        each.id for each in source_messages() if any(path.endswith(".js") for path, _ in each.locations)
    }
    assert set(language_of(code).for_scripts) == wanted


def test_a_translation_has_the_placeholders_and_markup_of_its_source(code):
    served, wrong = counts_by_form(code), []
    for message in filter(lambda each: each.id, catalogue_of(code)):
        source = forms_of(message.id)[-1]
        for form, counts in zip(forms_of(message.string), served, strict=False):
            has, wanted = (_parts(text, message.pluralizable) for text in (form, source))
            # A form may say "one" in its own words, unless it also serves 21 or the like.
            is_singular = message.pluralizable and max(counts) == 1
            if form and has != wanted and not (is_singular and has ^ wanted == {"a count"}):
                wrong.append(form)
    assert wrong == []


def _parts(text, has_plural):
    """Its placeholders, its pairs of tags, and any tag or brace that stands alone."""
    names = {"a count" if has_plural and name in COUNTS else name for name in PLACEHOLDER.findall(text)}
    marks = sorted(found[1] or found[0] for found in MARKUP.finditer(PLACEHOLDER.sub("", text)))
    return names | {tuple(marks)}


def test_every_message_is_shown_in_every_plural_form_by_python_and_by_templates(code):
    served = counts_by_form(code)
    with language.speaking(language_of(code)):
        for message in filter(lambda each: each.id and all(forms_of(each.string)), catalogue_of(code)):
            names = set(PLACEHOLDER.findall(" ".join(forms_of(message.id))))
            values = {name: f"<{name}>" for name in (names - COUNTS if message.pluralizable else names)}
            for form, counts in zip(forms_of(message.string), served, strict=False):
                count = next(filter(None, counts))
                word = language.spelled(count)
                free = {"count": language.number(count), "spelled": word, "Spelled": word.capitalize()}
                expected = form.format_map((free if message.pluralizable else {}) | values)
                assert _worded(messages, message, count, values) == expected
                html = _worded(translating, message, count, values | {"href": "/"})
                assert re.sub(r'</?strong>|<a href="/">|</a>', "", html) == escape(
                    re.sub("</?[ab]>", "", expected)
                )


def _worded(functions, message, count, values):
    if message.pluralizable:
        return functions.ngettext(*message.id, count, **values)
    if message.context:
        return functions.pgettext(message.context, message.id, **values)
    return (language._ if functions is messages else translating.gettext)(message.id, **values)
