"""What a person does at a board, and what they should find."""

from urllib.parse import urljoin

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 667, "height": 375}}


def keyboard(page):
    """Once the page's scripts listen. Its text can be found sooner, and Playwright's keys never wait."""
    page.wait_for_load_state("domcontentloaded")
    return page.keyboard


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_digits(page, code):
    for digit in code:
        button(page, digit).click()


def play(page, *guesses):
    """Type each guess, and wait for its row."""
    for guess in guesses:
        keyboard(page).type(guess)
        keyboard(page).press("Enter")
        expect(page.get_by_text(f": {' '.join(guess)}: ").first).to_be_attached()


def place_pegs(page, black, white):
    page.get_by_label(f"{black} black", exact=True).check()
    page.get_by_label(f"{white} white", exact=True).check()


def expect_row(page, digits):
    """The row being filled, with _ for an empty slot."""
    for place, digit in enumerate(digits, start=1):
        slot = expect(page.locator(f"#slot-{place}"))
        if digit == "_":
            slot.to_have_accessible_name(f"Slot {place}: empty")
        else:
            slot.to_have_attribute("data-digit", digit)


def expect_played(page, count):
    expect(page.locator(".row.played")).to_have_count(count)


def take_over(page, visitor):
    """Go on in this browser from the page that a Visitor has reached, which is quicker."""
    # The address is learnt without opening a page, whose late answers could set a cookie over these.
    site = urljoin(page.request.get("/healthz").url, "/")
    cookies = visitor.page.response.request.cookies
    page.context.add_cookies([{"name": name, "value": cookies[name], "url": site} for name in cookies])
    page.goto(visitor.page.response.request.full_path)


def hold_posts(page):
    """Posts wait in the returned list until the test lets them go."""
    held = []
    page.route("**/?level=*", lambda route: held.append(route))
    return held


def release(page, held):
    while not held:
        page.wait_for_timeout(10)
    held.pop(0).continue_()


def assert_in_sight(page, *selectors):
    """Each lies wholly on the screen, with nothing over its top or its bottom."""
    for selector in selectors:
        for element in page.locator(selector).all() or [page.locator(selector)]:
            assert element.evaluate(
                """(element) => {
                    const { x, width, top, bottom } = element.getBoundingClientRect();
                    const isOnTop = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
                    return isOnTop(top + 2) && isOnTop(bottom - 2);
                }"""
            ), f"{selector} is covered or off the screen"


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(({violations}) => ({violations}))")
    assert not found["violations"], AxeResults(found).generate_report()


def assert_fits_the_width(page):
    assert page.evaluate("() => document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_well_made(page):
    assert_accessible(page)
    assert_fits_the_width(page)
