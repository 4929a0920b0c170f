"""The board on screens of every size."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    PHONE_ON_ITS_SIDE,
    assert_fits_the_width,
    assert_in_sight,
    button,
    expect_played,
    keyboard,
    play,
    take_over,
)

pytestmark = pytest.mark.usefixtures("secret")

LARGEST = "/?level=custom&digits=12&pegs=10&turns=30"
EIGHT_MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344"]


@pytest.fixture
def long_game(visitor):
    guesses = [digit * 9 + last for last in "12" for digit in "12345678"]
    visitor.begin("A7B09B3A15", *guesses, address=LARGEST)
    return visitor


def screen(width, height):
    return {"viewport": {"width": width, "height": height}}


@pytest.mark.parametrize("level", ["easy", "standard", "super", "bulls-and-cows"])
def test_a_named_board_fits_a_small_phone(new_page, level):
    page = new_page(**PHONE)
    page.goto(f"/?level={level}")
    last_row, keys = page.locator(".row").last.bounding_box(), page.locator("#keys").bounding_box()
    assert last_row["y"] + last_row["height"] <= keys["y"] + 1
    assert keys["y"] + keys["height"] <= 667
    for key in page.locator("#keys button").all():
        assert min(key.bounding_box()["width"], key.bounding_box()["height"]) >= 44
        expect(key).to_have_css("touch-action", "manipulation")
    assert_fits_the_width(page)


def test_a_phone_on_its_side_shows_every_row_beside_the_keys(new_page):
    page = new_page(**PHONE_ON_ITS_SIDE)
    page.goto("/")
    for part in page.locator(".row, #keys button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    rows, keys = page.locator(".rows").bounding_box(), page.locator("#keys").bounding_box()
    assert rows["x"] + rows["width"] <= keys["x"]
    assert_fits_the_width(page)


def test_the_largest_board_keeps_its_row_and_keys_in_sight(new_page, long_game):
    page = new_page(**PHONE)
    take_over(page, long_game)
    button(page, "B").tap()
    row, keys = page.locator(".row.current").bounding_box(), page.locator("#keys").bounding_box()
    assert 0 <= row["y"] <= keys["y"] - row["height"]
    expect(button(page, "Guess")).to_be_in_viewport(ratio=1)
    assert_fits_the_width(page)


def test_taps_on_the_largest_board_leave_the_played_rows_in_sight(new_page, visitor):
    visitor.begin("A7B09B3A15", "1111122222", "3333344444", "5555566666", address=LARGEST)
    page = new_page(**PHONE)
    take_over(page, visitor)
    for digit in "123":
        button(page, digit).tap()
        assert_in_sight(page, ".played", ".row.current", ".hints a", ".key")


def test_a_row_can_be_typed_while_looking_back_at_the_first(new_page, long_game):
    page = new_page(**PHONE)
    take_over(page, long_game)
    page.evaluate("scrollTo(0, 0)")
    for digit in "123":
        button(page, digit).tap()
        assert_in_sight(page, "#row-1", ".row.current", ".key")
    keyboard(page).type("1231231\n")
    expect_played(page, 17)
    assert_in_sight(page, ".latest", ".row.current", ".key")


@pytest.mark.parametrize("address", ["/", "/?level=bulls-and-cows&practice=yes", LARGEST])
def test_the_notes_grid_can_be_tapped_and_the_digits_read(new_page, address):
    page = new_page(**PHONE)
    page.goto(address)
    button(page, "1").tap()
    button(page, "Notes").tap()
    cell = page.locator("#grid td").first.bounding_box()
    assert min(cell["width"], cell["height"]) >= 24
    assert page.locator("#slot-1").evaluate("(slot) => parseFloat(getComputedStyle(slot).fontSize)") >= 12
    assert_fits_the_width(page)


def test_a_win_in_five_shows_the_code_and_the_main_button_together(new_page, visitor):
    page = new_page(**PHONE, reduced_motion="reduce")
    visitor.begin("3632", *EIGHT_MISSES[:4])
    take_over(page, visitor)
    play(page, "3632")
    expect(page.locator("#result")).to_be_focused()
    assert_in_sight(page, ".cover", "#result .primary")


def test_the_board_grows_with_the_screen(board):
    for width, height, least in ((768, 1024, 600), (1920, 1080, 640), (3840, 2160, 1200)):
        board.set_viewport_size({"width": width, "height": height})
        box = board.locator("#board").bounding_box()
        assert box["width"] >= least
        assert 0.85 * height < box["y"] + box["height"] <= height


@pytest.mark.parametrize("size", [(320, 200), (320, 568)], ids=str)
@pytest.mark.parametrize("mode", ["solo", "match"])
def test_a_message_on_the_last_turn_covers_neither_rows_nor_keys(new_page, visitor, mode, size):
    visitor.get("/" if mode == "solo" else "/hotseat")
    if mode == "match":
        visitor.press("Start", name=["heron", "otter"])
        visitor.press("Hide the code", secret="3632")
        visitor.press("Ready")
    visitor.guess(*EIGHT_MISSES[:-1])
    page = new_page(**screen(*size))
    take_over(page, visitor)
    play(page, EIGHT_MISSES[-1])
    assert_in_sight(page, ".latest .reply", ".row.current")
    keyboard(page).type("1111\n")
    expect(page.locator("#reason")).to_contain_text("already played")
    assert_in_sight(page, ".latest .reply", ".row.current", "#reason")
    button(page, "Erase").click()
    assert_in_sight(page, "#erase", ".row.current")


def test_crosses_and_a_failure_on_the_largest_board_cover_nothing(new_page, long_game):
    page = new_page(**screen(360, 640))
    take_over(page, long_game)
    keyboard(page).type("1212121212")
    expect(page.locator(".would-get").last).to_be_visible()
    assert_in_sight(page, ".latest", ".row.current", ".key")
    page.route("**/?level=*", lambda route: route.abort())
    keyboard(page).press("Enter")
    expect(page.locator("#alert")).not_to_be_empty()
    assert_in_sight(page, ".latest", ".row.current", "#alert p", ".key")


def test_without_javascript_each_post_comes_back_to_the_field_and_the_reply(new_page, long_game):
    page = new_page(**screen(360, 640), java_script_enabled=False)
    take_over(page, long_game)

    def post(typed):
        page.locator("[name=guess]").fill(typed)
        with page.expect_navigation():
            keyboard(page).press("Enter")

    post("1234567890")
    for part in (".latest", "[name=guess]", "#send"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    post("BBBBBBBBBBB")
    expect(page.locator("#reason")).to_be_in_viewport(ratio=0.99)
    assert page.locator("[name=guess]").evaluate("(field) => field.scrollWidth <= field.clientWidth")
    post("A7B09B3A15")
    expect(page.locator("#outcome")).to_be_in_viewport()


def test_an_ordinary_name_takes_one_line_of_the_leaderboard_on_the_smallest_phone(new_page, new_visitor):
    player = new_visitor("Christopher")
    for _ in range(10):
        player.finish(1)
    page = new_page(**screen(320, 568))
    page.goto("/leaderboard?more=yes")
    assert page.locator(".entrant bdi").bounding_box()["height"] < 30
    assert page.locator(".standings .more td > small").bounding_box()["width"] > 200
