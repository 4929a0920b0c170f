"""The languages: English, and one for each .po file in this folder. Each is read when first needed."""

import copy
import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, cached_property
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, mofile, pofile

FOLDER = Path(__file__).parent


class Language:
    def __init__(self, code: str, file: Path | None = None) -> None:
        self.tag, self._file = code.replace("_", "-"), file

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.tag if self._file else "en-GB", sep="-")

    @cached_property
    def region(self) -> Locale:
        """For numbers and dates."""
        return self.locale

    def as_in(self, tag: str) -> "Language":
        """The same words, with the numbers and dates of a tag such as `es-MX`, if Babel knows it."""
        regional = copy.copy(self)
        regional.translations, regional.for_scripts = self.translations, self.for_scripts
        with suppress(ValueError, UnknownLocaleError):
            regional.region = Locale.parse(tag, sep="-")
        return regional

    @cached_property
    def name(self) -> str:
        """In the language itself."""
        name = Locale.parse(self.tag, sep="-").get_display_name() or self.tag
        return name[0].upper() + name[1:]

    @cached_property
    def translations(self) -> gettext.NullTranslations:
        """A message that is missing, empty or fuzzy stays English."""
        compiled = io.BytesIO()
        mofile.write_mo(compiled, self._catalogue)
        compiled.seek(0)
        return gettext.GNUTranslations(compiled)

    @cached_property
    def for_scripts(self) -> dict[str, str]:
        """The messages of static/js/."""
        used = (
            each for each in self._catalogue if any(path.endswith(".js") for path, _line in each.locations)
        )
        return {str(each.id): self.translations.gettext(str(each.id)) for each in used}

    @cached_property
    def _catalogue(self) -> Catalog:
        if self._file is None:
            return Catalog("en")
        with self._file.open("rb") as file:
            return pofile.read_po(file)


ENGLISH = Language("en")
current = ContextVar("language", default=ENGLISH)


@cache
def languages() -> dict[str, Language]:
    """By their tags, in lower case."""
    found = [ENGLISH, *(Language(file.stem, file) for file in sorted(FOLDER.glob("*.po")))]
    return {language.tag.lower(): language for language in found}


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = current.set(language)
    try:
        yield
    finally:
        current.reset(token)
