"""What is shared or stored is worded for whoever reads it. What a program reads stays English."""

import pytest
from click.testing import CliRunner

from tests.pages.groups.lesson import Lesson
from tests.pages.matches import moves
from tests.polling import poll
from tests.solving import patient_pages
from webapp.cli import main
from webapp.language import Message, languages, speaking
from webapp.rules import Feedback
from webapp.web import limits
from webapp.wording.examples import reply_in_words


def speak(visitor, code):
    visitor.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = code
    return visitor


def languages_of(page, message):
    """Those in which the page has this message. Each has its own way to say it."""
    said = {}
    for code in ("de", "en", "es", "fr"):
        with speaking(languages()[code]):
            said[code] = " ".join(message().split())
    assert len(set(said.values())) == len(said)
    return [code for code, text in said.items() if text in page.text]


def test_two_players_of_a_match_each_read_their_own_language(new_visitor):
    host, friend = new_visitor(), new_visitor()
    address = moves.meet(host, friend, first="heron", second="otter")
    waiting = speak(friend, "de").get(address)
    host.press("Hide the code", secret="1234")
    for page, code in ((poll(friend, waiting), "de"), (speak(host, "fr").get(address), "fr")):
        assert languages_of(page, Message("Leave the match")) == [code]


def test_a_seat_without_a_name_is_called_so_in_each_language(visitor):
    address = moves.start(visitor, "heron", "")
    for code in ("en", "de", "es"):
        page = speak(visitor, code).get(address)
        assert languages_of(page, Message("Player {number}", number=2)) == [code]


def test_the_cached_parts_of_a_board_are_worded_for_each_reader(visitor):
    visitor.begin("1234", "1111")
    for code in ("en", "de", "es"):
        page = speak(visitor, code).get("/")
        with speaking(languages()[code]):
            assert f'title="{reply_in_words(Feedback(1, 0))}"' in page.html


def test_a_groups_owner_and_members_each_read_their_own_language(new_visitor):
    lesson = Lesson(new_visitor)
    readers = {"es": lesson.join("heron"), "de": lesson.join("otter"), "en": lesson.owner}
    lesson.start()
    lesson.solve(readers["es"], 2)
    lesson.end()
    for code, reader in readers.items():
        page = speak(reader, code).get(lesson.home)
        assert languages_of(page, Message("Solved in {score}", score=2)) == [code]


def test_the_workers_one_answer_is_worded_for_each_reader(visitor, new_visitor):
    visitor.begin("3632", "1122", "1344", "3526", "1462", "3632")
    address = f"/games/{visitor.game_key}/review"
    with patient_pages():
        pages = {code: speak(new_visitor(), code).get(address) for code in ("de", "en", "fr")}
    for code, page in pages.items():
        assert languages_of(page, Message("It was the only code left.")) == [code]
    assert ["4,34" in page.text for page in pages.values()] == [True, False, True]


def test_a_refusal_from_the_rules_is_worded_for_its_reader(visitor):
    board = visitor.get("/")
    for code in ("fr", "en"):
        page = speak(visitor, code).press("Guess", on=board, guess="123")
        assert languages_of(
            page, Message("A code has {pegs} digits, and this has {typed}.", pegs=4, typed=3)
        ) == [code]


def test_a_receipt_is_worded_again_when_its_form_is_sent_again(new_visitor):
    visitor = new_visitor("heron")
    form = visitor.get("/player/sign-out")
    for code in ("de", "es"):
        page = speak(visitor, code).press("Sign out now", on=form)
        assert languages_of(page, Message("You are signed out of this browser.")) == [code]


def test_a_refusal_before_any_view_is_in_the_readers_language(new_visitor):
    visitor = speak(new_visitor("heron"), "de")
    assert languages_of(visitor.post("/", {}), Message("That did not go through")) == ["de"]
    page = visitor.post("/", {"guess": "1" * limits.LARGEST_BODY})
    assert languages_of(page, Message("Too much at once")) == ["de"]
    limiter = visitor.app.extensions["rate_limiter"]
    limiter.hit(limits.REQUESTS.an_address, "requests", "network", "127.0.0.1", cost=10**6)
    assert languages_of(visitor.get("/"), Message("Not so fast")) == ["de"]


def test_a_csv_is_the_same_in_any_language(new_visitor):
    visitor = new_visitor("heron")
    visitor.finish(3, "easy")
    moves.play_classic(visitor, "heron", "")
    address = visitor.get("/player/account").attributes("a[href*='.csv']")["href"]
    english, german = (speak(visitor, code).get(address).html for code in ("en", "de"))
    assert english == german
    assert all(f'"{word}"' in german for word in ("Easy", "won", "Player 2"))


@pytest.mark.parametrize("option", [[], ["--json"]])
def test_the_terminal_and_its_json_stay_english_on_a_german_computer(option):
    german = dict.fromkeys(("LANG", "LANGUAGE", "LC_ALL"), "de_DE.UTF-8")
    output = CliRunner().invoke(main, ["review", "3632", "1122", "3632", *option], env=german).stdout
    assert "4.34 for perfect play" in output
    assert "It won, with a chance of 1 in 256." in " ".join(output.split())
