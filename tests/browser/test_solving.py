"""The solver's pages, as a person uses them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    assert_well_made,
    button,
    expect_row,
    keyboard,
    place_pegs,
    tap_digits,
)
from tests.solving import late, patient_pages, warm_up
from webapp.jobs import background
from webapp.jobs.answers import Delay
from webapp.storage.solver import comparisons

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
def test_break_my_code_finds_a_wrong_reply_and_plays_on(new_page, screen):
    page = new_page(**screen)
    page.goto("/solver")
    page.get_by_text("Choose a board and a strategy").click()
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
    keyboard(page).type("3632\n")
    expect_text(page, "Row 2 is wrong.")
    assert_well_made(page)
    link(page, "Correct and watch").click()
    expect_text(page, "The code was 3 6 3 2")


def test_key_pegs_can_be_placed_by_keyboard_alone(page):
    page.goto("/solver/break?strategy=knuth")
    page.get_by_label("0 black", exact=True).focus()
    for key in ("ArrowRight", "Enter"):
        keyboard(page).press(key)
    expect_text(page, "Guess 2: 1 3 4 4")
    for key in ("Tab", "Tab", "ArrowRight", "Enter"):
        keyboard(page).press(key)
    expect_text(page, "Guess 2: 1 3 4 4: 0 black, 1 white")


def test_watching_the_genetic_solver_can_be_paused_and_charts_its_fitness(page):
    page.goto("/solver")
    page.get_by_text("Choose a board and a strategy").click()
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
    keyboard(page).press("Enter")  # A click so soon, on the same spot, could count as a double tap.
    expect_text(page, "The code was 1 1 2 9 5 8")
    page.get_by_text("Fitness in each search").click()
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
    page.get_by_label("The guess").fill("1234")
    reply(page, 2, 2, "Save")
    expect(page.locator("#advice")).to_contain_text("6 codes left")
    link(page, "Why?").click()
    expect(page.locator(".step")).to_be_in_viewport()
    assert_well_made(page)


@pytest.mark.parametrize("with_script", [True, False])
def test_help_plays_on_the_board_that_is_chosen_without_confirming_it(new_page, with_script):
    page = new_page(java_script_enabled=with_script)
    with patient_pages():
        page.goto("/solver/help")
        page.get_by_label("Digits", exact=True).select_option("8")
        if with_script:
            tap_digits(page, "1178")
        else:
            page.locator("#typed").fill("1178")
        button(page, "Guess").click()
        reply(page, 0, 0)
        expect(page.locator("#advice")).to_contain_text("625 codes left")


def test_a_slow_poll_does_not_undo_the_players_next_step(page):
    with late(Delay.WORKING):
        page.goto("/solver/help")
        held = []
        page.route(
            "**/solver/help?*",
            lambda route: held.append(route) if route.request.method == "GET" else route.continue_(),
        )
        page.wait_for_event("request", lambda request: "/solver/help" in request.url)
        keyboard(page).type("1122\n")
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
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.locator(".means").evaluate("table => table.offsetWidth <= table.parentNode.clientWidth")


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


def test_a_change_of_language_keeps_the_rows(page):
    page.goto("/solver/break?strategy=knuth")
    reply(page, 1, 0)
    expect_text(page, "Guess 2: 1 3 4 4")
    page.locator(".menu summary").click()
    button(page, "Deutsch").click()
    expect_text(page, "Versuch 2: 1 3 4 4")
