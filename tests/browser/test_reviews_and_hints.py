"""Reviews and hints, as a person uses them."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    assert_fits_the_width,
    assert_well_made,
    button,
    expect_row,
    keyboard,
    play,
)
from tests.solving import late, patient_pages, warm_up
from tests.visitor import dealing
from webapp.jobs.answers import Delay

PRACTICE = "/?level=standard&practice=yes"
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}

on_both_screens = pytest.mark.parametrize(
    "screen", [{}, SMALL_PHONE | {"color_scheme": "dark"}], ids=["desktop-light", "phone-dark"]
)


@pytest.fixture(scope="module", autouse=True)
def _warm():
    warm_up()


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def begin(page, secret, *guesses, address=PRACTICE):
    page.goto(address)
    with dealing(secret):
        play(page, *guesses)


def review_address(page):
    return page.locator("#result a[href$='/review']").first.get_attribute("href")


def open_the_details(page):
    for summary in page.locator("#review summary").all():
        summary.press("Enter")
    expect(page.locator("#review details:not([open])")).to_have_count(0)


LINES_OF_EACH_CODE = """review => {
  const texts = document.createTreeWalker(review, NodeFilter.SHOW_TEXT), lines = [];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest(".sr")) continue;
    for (const code of text.data.matchAll(/\\d(\\s\\d){3}/g)) {
      const range = new Range();
      range.setStart(text, code.index);
      range.setEnd(text, code.index + code[0].length);
      lines.push(new Set([...range.getClientRects()].map((box) => box.top)).size);
    }
  }
  return lines;
}"""


def test_no_code_in_a_review_breaks_across_lines(page):
    begin(page, "4226", "1111", "2523", "1122", "2223", "2525", "4224", "4226", address="/")
    with patient_pages():
        page.goto(review_address(page))
    open_the_details(page)
    page.locator("#review").evaluate(
        "review => review.querySelectorAll('p').forEach(p => p.style.width = '1em')"
    )
    lines = page.locator("#review").evaluate(LINES_OF_EACH_CODE)
    assert (len(lines) > 1, set(lines)) == (True, {1})


@on_both_screens
def test_a_review_fills_itself_in_and_leads_with_one_guess(new_page, screen):
    page = new_page(**screen)
    begin(page, "4226", "1112", "2523", "1122", "2223", "2525", "4224", "4226", address="/")
    with late(Delay.WARMING_UP):
        page.goto(review_address(page))
        expect(page.get_by_text("The solvers are warming up")).to_be_visible()
    expect(page.get_by_text("Look at guess 4.")).to_be_in_viewport()
    expect(page.get_by_role("heading", level=1)).to_have_text("Solved in 7")
    expect(page.get_by_text("Perfect play, on average")).to_be_hidden()
    looks = page.locator("#each-guess .badge").evaluate_all(
        "badges => badges.map((badge) => [badge.textContent, getComputedStyle(badge).backgroundColor])"
    )
    assert len(dict(looks)) == len({colour for _, colour in looks}) == 5
    open_the_details(page)
    assert_well_made(page)
    link(page, "Try it again").click()
    expect(page.get_by_text("Guess 3: 1 1 2 2: 1 black, 1 white")).to_be_attached()


@pytest.mark.parametrize(
    ("address", "secret", "guesses"),
    [
        ("/?level=standard", "6666", "1111 1112 1113 1114 1115 1121 1122 1123 1124"),
        ("/?level=custom&digits=12&pegs=10&turns=1", "1234567890", "1122334455"),
    ],
)
def test_a_lost_games_review_fits_a_small_phone(new_page, address, secret, guesses):
    page = new_page(**SMALL_PHONE)
    begin(page, secret, *guesses.split(), address=address)
    page.goto(review_address(page))
    expect(page.locator("#verdict")).to_contain_text("The turns ran out")
    open_the_details(page)
    assert_fits_the_width(page)
    assert page.locator("#review .card").evaluate_all(
        "cards => cards.every((c) => c.scrollWidth <= c.clientWidth)"
    )


@on_both_screens
def test_hints_come_a_step_at_a_time_by_keyboard_and_stay_in_sight(new_page, screen):
    page = new_page(**screen)
    begin(page, "3341", "1261", "1511", "1553")
    expect(page.locator(".codes-left")).to_have_text("7 codes left")
    link(page, "Help").focus()
    keyboard(page).press("Enter")
    expect(page.locator(".help.open .primary")).to_be_focused()
    page.reload()
    expect(page.get_by_text("Step 1 of 2")).to_be_visible()
    keyboard(page).press("ArrowRight")
    expect(page.get_by_text("Step 2 of 2")).to_be_visible()
    assert_well_made(page)
    started = link(page, "I can go on").get_attribute("data-fill")
    keyboard(page).press("Escape")
    expect(page.get_by_text("Fill the gaps")).to_be_in_viewport()
    expect_row(page, started.replace("?", "_"))
    expect(button(page, "Guess")).to_be_in_viewport(ratio=1)
    link(page, "More help").click()
    button(page, "Use it").click()
    button(page, "Guess").click()
    expect(page.locator("#row-4")).to_contain_class("played")
    expect(page.locator(".help .words")).to_be_empty()


def test_a_late_hint_about_an_earlier_turn_is_never_shown(page):
    begin(page, "3632", "1122")
    expect(page.locator(".codes-left")).to_have_text("256 codes left")
    held = []
    page.route("**/hints?*step=*", lambda route: held.append((route, route.fetch())))
    link(page, "Help").click()
    while not held:
        page.wait_for_timeout(20)
    play(page, "1344")
    expect(page.locator(".codes-left")).to_have_text("44 codes left")
    page.evaluate("() => { window.done = new Promise((go) => addEventListener('htmx:finally:request', go)) }")
    [(route, answer)] = held
    assert "Step 1 of" in answer.text()
    route.fulfill(response=answer)
    page.evaluate("() => window.done.then(() => true)")
    expect(page.locator(".hints")).to_have_text("44 codes left Help", timeout=1000)
    expect(page.locator(".step")).to_have_count(0)


def test_hints_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False, **SMALL_PHONE)
    page.goto(PRACTICE)
    with dealing("3456"), patient_pages():
        page.locator("#typed").fill("1122")
        button(page, "Guess").click()
        for label in ("Help", "Show a guess"):
            link(page, label).click()
    expect(page.locator(".words")).to_contain_text("It fits every row.")
    link(page, "Back to the board").click()
    expect(page.get_by_text("Guess 1: 1 1 2 2")).to_be_attached()
