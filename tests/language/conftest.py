import pytest
from babel.messages import Catalog


@pytest.fixture
def add_language(add_catalogue):
    def add(code, translations):
        catalogue = Catalog(code, fuzzy=False)
        for message, translation in translations.items():
            catalogue.add(message, translation)
        return add_catalogue(catalogue)

    return add
