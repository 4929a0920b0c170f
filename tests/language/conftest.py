import pytest
from babel.messages import Catalog, pofile

from webapp.language import catalogues
from webapp.web import translating


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    """Puts one .po file where the shipped ones were, and returns its language."""

    def forget():
        catalogues.languages.cache_clear()
        translating.preferred.cache_clear()

    def add(code, translations):
        catalogue = Catalog(code, fuzzy=False)
        for message, translation in translations.items():
            catalogue.add(message, translation)
        with (tmp_path / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalogue)
        forget()
        return catalogues.languages()[code.replace("_", "-").lower()]

    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    yield add
    forget()
