"""Reviews, hints and the solver's pages, as a person uses them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, assert_well_made, button, expect_row, place_pegs, play
from tests.solving import late, patient_pages, warm_up
from tests.visitor import dealing
from webapp.jobs import background
from webapp.jobs.answers import Delay
from webapp.storage import comparisons

on_both_screens = pytest.mark.parametrize(
    "screen", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop-light", "phone-dark"]
)


@pytest.fixture(scope="module", autouse=True)
def _warm():
    warm_up()


@pytest.fixture
def running_jobs(app):
    background.of(app).start()
    yield
    background.of(app).stop()


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def expect_text(page, text):
    expect(page.get_by_text(text).first).to_be_attached()


def reply(page, black, white, press="Reply"):
    place_pegs(page, black, white)
    button(page, press).click()


@on_both_screens
def test_a_review_says_that_it_is_warming_up_and_fills_itself_in(new_page, screen):
    page = new_page(**screen)
    page.goto("/")
    with dealing("3632"):
        play(page, "1122", "1344", "3526", "1462", "3632")
    with late(Delay.WARMING_UP):
        link(page, "Review").click()
        expect_text(page, "The solvers are warming up")
        assert_well_made(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Solved in 5")
    expect_text(page, "It could not be the code, but it told all 7 apart.")
    assert_well_made(page)


def test_the_largest_review_fits_a_phone(new_page):
    page = new_page(**PHONE)
    page.goto("/?level=custom&digits=12&pegs=10&turns=1")
    play(page, "1122334455")
    link(page, "Review").click()
    expect_text(page, "the grades are estimates")
    assert_well_made(page)


@on_both_screens
def test_hints_follow_a_practice_game(new_page, screen):
    page = new_page(**screen)
    page.goto("/?level=standard&practice=yes")
    expect(page.locator("#codes-left")).to_have_text("1,296 codes left")
    with dealing("3632"):
        play(page, "1122", "1344", "3526")
    expect(page.locator("#codes-left")).to_have_text("7 codes left")
    expect(button(page, "Guess")).to_be_in_viewport(ratio=1)

    link(page, "Hint").click()
    button(page, "Use it").click()
    expect_row(page, "1462")
    expect(page.locator("#reason")).to_contain_text("This cannot be the code: row 1 says")
    assert_well_made(page)
    button(page, "Guess").click()
    expect(page.locator("#codes-left")).to_have_text("1 code left")
    expect(page.locator("#reason")).to_be_empty()
    expect(button(page, "Use it")).to_have_count(0)


def test_warnings_stay_off_once_switched_off(page):
    page.goto("/?level=standard&practice=yes")
    with dealing("3632"):
        play(page, "1122")
    with page.expect_response("**/hints/warnings"):
        page.get_by_label("Warn me of contradictions").uncheck()
    page.reload()
    expect(page.locator("#codes-left")).to_have_text("256 codes left")
    with page.expect_response("**/hints/warning?*") as asked:
        page.keyboard.type("1234")
    assert asked.value.status == 204


@on_both_screens
def test_break_my_code_finds_a_wrong_reply_and_plays_on(new_page, screen):
    page = new_page(**screen)
    page.goto("/solver")
    page.get_by_role("radio", name="Knuth").check()
    assert_well_made(page)
    button(page, "I place the key pegs").click()
    reply(page, 1, 0)
    expect_text(page, "Guess 2: 1 3 4 4")
    page.reload()
    expect_text(page, "256 codes left")
    assert_well_made(page)
    reply(page, 0, 4)
    expect_text(page, "No code fits these replies.")
    assert_well_made(page)

    link(page, "Enter the code to find the slip").click()
    expect(page.locator("#slots")).to_be_visible()
    page.keyboard.type("3632\n")
    expect_text(page, "Row 2 is wrong.")
    assert_well_made(page)
    link(page, "Correct and go on").click()
    expect_text(page, "The code was 3 6 3 2")


def test_key_pegs_can_be_placed_by_keyboard_alone(page):
    page.goto("/solver/break?strategy=knuth")
    page.get_by_label("0 black", exact=True).focus()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_text(page, "Guess 2: 1 3 4 4")
    for key in ("Tab", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_text(page, "Guess 2: 1 3 4 4: 0 black, 1 white")


def test_watching_the_genetic_solver_can_be_paused_and_charts_its_fitness(page):
    page.goto("/solver")
    page.get_by_label("Digits").select_option("9")
    page.get_by_label("Pegs").select_option("6")
    expect(page.get_by_role("radio", name="Knuth")).to_be_disabled()
    page.get_by_role("radio", name="Genetic").check()
    button(page, "Enter it and watch").click()
    for digit in "112958":
        button(page, digit).click()
    button(page, "Break it").click()
    expect_text(page, re.compile("^Guess 1: "))
    link(page, "Pause").click()
    expect(link(page, "Play on")).to_be_focused()
    expect(page.locator("#game [hx-trigger='every 1s']")).to_have_count(0)
    assert_well_made(page)
    link(page, "Play on").click()
    expect_text(page, "The code was 1 1 2 9 5 8")
    expect(page.get_by_role("img", name="Fitness went from")).to_have_count(page.locator(".played").count())


@on_both_screens
def test_help_with_a_game_on_paper(new_page, screen):
    page = new_page(**screen)
    page.goto("/solver/help")
    button(page, "Use it").click()
    assert_well_made(page)
    button(page, "Guess").click()
    reply(page, 0, 0)
    expect(page.locator("#advice")).to_contain_text("81 codes left")
    expect_row(page, "____")
    link(page, "Edit row 1").click()
    expect(link(page, "Remove the row")).to_be_visible()
    assert_well_made(page)
    reply(page, 2, 2, "Save")
    expect(page.locator("#advice")).to_contain_text("5 codes left")


def test_a_slow_poll_does_not_undo_the_players_next_step(page):
    with late(Delay.WORKING):
        page.goto("/solver/help")
        held = []
        page.route(
            "**/solver/help?*",
            lambda route: held.append(route) if route.request.method == "GET" else route.continue_(),
        )
        page.wait_for_event("request", lambda request: "/solver/help" in request.url)
        page.keyboard.type("1122\n")
        expect(button(page, "Reply")).to_be_visible()
    page.evaluate("() => { window.done = new Promise((go) => addEventListener('htmx:finally:request', go)) }")
    held[0].continue_()
    page.evaluate("() => window.done.then(() => true)")
    expect(button(page, "Reply")).to_be_visible(timeout=1000)


@on_both_screens
@pytest.mark.usefixtures("running_jobs")
def test_a_comparison_runs_to_its_results(new_page, screen):
    page = new_page(**screen)
    page.goto("/solver/compare")
    assert_well_made(page)
    page.get_by_label("Games for each").fill("1296")
    button(page, "Compare").click()
    expect_text(page, "Finished.")
    expect(page.get_by_role("row", name="Knuth")).to_contain_text("4.476")
    assert_well_made(page)


def test_a_busy_comparison_starts_by_itself_and_can_be_stopped(page, monkeypatch):
    page.goto("/solver/compare")
    monkeypatch.setattr(comparisons, "MOST_RUNNING", 0)
    button(page, "Compare").click()
    expect_text(page, "The solvers are busy")
    assert_well_made(page)
    monkeypatch.setattr(comparisons, "MOST_RUNNING", 1)
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert_well_made(page)
    button(page, "Stop").click()
    expect_text(page, "Stopped, after 0 of 2,000 games.")
    expect(link(page, "New comparison")).to_be_focused()


def test_without_javascript_a_late_page_reloads_itself(new_page):
    page = new_page(java_script_enabled=False)
    with late(Delay.WARMING_UP):
        page.goto("/solver/break?strategy=knuth")
        expect_text(page, "The solvers are warming up")
    with patient_pages():
        reply(page, 4, 0)
        expect_text(page, "The code was 1 1 2 2")
