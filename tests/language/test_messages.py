"""Messages, numbers and lists in the reader's language."""

import pickle
from datetime import date

import pytest
from markupsafe import Markup

from webapp import language
from webapp.language import Message, PluralMessage, _, ngettext, speaking
from webapp.names import BadNameError, read_player_name
from webapp.web import translating

LEFT = ("One code is left.", "{Spelled} codes are left.")


def test_english_needs_no_catalogue():
    assert _("Row {row} is {code}, of {codes}.", row=2, code="1234", codes=1296) == "Row 2 is 1234, of 1,296."
    assert [ngettext(*LEFT, count)[:5] for count in (0, 1, 7, 1296)] == ["No co", "One c", "Seven", "1,296"]
    assert [language.ordinal(rank) for rank in (1, 2, 3, 11, 22)] == ["1st", "2nd", "3rd", "11th", "22nd"]
    assert (language.listed([1, 2, 4]), language.day(date(2030, 3, 1))) == ("1, 2 and 4", "1 Mar 2030")


def test_numbers_lists_and_dates_follow_the_language_and_a_code_stays_as_it_is(add_language):
    with speaking(add_language("de", {"{code} of {codes}": "{code} von {codes}"})):
        assert _("{code} of {codes}", code="1234", codes=1296) == "1234 von 1.296"
        assert (language.decimal(4.34), language.listed("ab", "or")) == ("4,34", "a oder b")
        assert language.day(date(2030, 3, 1)) == "1. März 2030"
        assert _("Not translated.") == "Not translated."


def test_a_message_is_worded_for_whoever_reads_it(add_language):
    french = add_language(
        "fr", {"Row {row}": "Ligne {row}", LEFT: ("Un code.", "{count} codes.", "{count} codes.")}
    )
    error = pickle.loads(pickle.dumps(ValueError(Message("Row {row}", row=2))))
    assert str(error) == "Row 2"
    with speaking(french):
        assert str(error) == "Ligne 2"
        assert [PluralMessage(*LEFT)(count=count) for count in (0, 1, 2)] == [
            "0 codes.",
            "Un code.",
            "2 codes.",
        ]


def test_a_translation_is_text(add_language):
    with speaking(
        add_language("de", {"<a>{name}</a> won.": '100% "<i>" {oops} {0 <b>ja</b> <a>{name}</a> <a>'})
    ):
        html = translating.gettext("<a>{name}</a> won.", name="<x>{href}", href='/?a="')
    assert isinstance(html, Markup)
    assert html == (
        "100% &#34;&lt;i&gt;&#34; {oops} {0 <strong>ja</strong> "
        '<a href="/?a=&#34;">&lt;x&gt;{href}</a> &lt;a&gt;'
    )


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("de-AT", "de"),
        ("de-DE,en;q=0.8", "de"),
        ("en;q=0.5,DE;q=0.9", "de"),
        ("en-US,de;q=0.9", "en"),
        ("it,de;q=0.1", "de"),
        ("de;q=0", "en"),
        ("pt", "pt-BR"),
        ("*", "en"),
        (";;q=x,", "en"),
    ],
)
def test_the_language_follows_the_browser(add_language, visitor, header, tag):
    add_language("de", {})
    add_language("pt_BR", {})
    assert visitor.get("/", headers={"Accept-Language": header}).soup.html["lang"] == tag


@pytest.mark.parametrize(
    ("header", "chosen", "written"),
    [
        ("es-MX,es;q=0.9", "", "4.34 1 mar 2030"),
        ("es-ES", "", "4,34 1 mar 2030"),
        ("de-CH", "", "4.34 1. März 2030"),
        ("en-US", "", "4.34 Mar 1, 2030"),
        ("en-US,de-CH;q=0.5", "de", "4.34 1. März 2030"),
        ("es-MX", "de", "4,34 1. März 2030"),
        ("de-QQ", "", "4,34 1. März 2030"),
        ("de-x-y@z", "", "4,34 1. März 2030"),
    ],
)
def test_numbers_and_dates_follow_the_browsers_region_in_its_own_language(header, chosen, written):
    with speaking(translating.preferred(header, chosen)):
        assert f"{language.decimal(4.34)} {language.day(date(2030, 3, 1))}" == written


def test_a_regions_page_is_in_its_language_and_the_menu_says_so(visitor):
    page = visitor.get("/leaderboard", headers={"Accept-Language": "es-MX"})
    assert ("4.34" in page.text, "4,34" in page.text) == (True, False)
    assert page.texts(".languages [aria-current]") == ["Español"]


def test_a_guest_chooses_another_language_in_the_menu_and_stays_on_the_page(
    add_language, visitor, new_visitor
):
    add_language("es", {"Skip to the content": "Saltar al contenido"})
    visitor.get("/leaderboard?level=easy")
    page = visitor.press("Español", headers={"Accept-Language": "en"})
    assert (page.soup.html["lang"], page.response.request.full_path) == ("es", "/leaderboard?level=easy")
    assert page.texts(".skip") == ["Saltar al contenido"]
    assert new_visitor().get("/").texts(".skip") == ["Skip to the content"]
    assert visitor.press("English", on=page, language="xx").status == 400


def test_no_new_name_is_a_label_in_any_language_and_a_name_that_exists_stays(add_language, new_visitor):
    add_language("it", {})
    early = new_visitor("Gast")
    add_language("de", {"Guest": "Gast", "Player {number}": "Spieler {number}"})
    for name in ("GAST", "Spieler 2"):
        with pytest.raises(BadNameError, match="The game itself uses"):
            read_player_name(name)
    assert early.get("/player").texts("h1") == ["Gast"]
