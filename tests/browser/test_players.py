import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, assert_well_made, button, keyboard, play
from tests.visitor import dealing
from webapp.storage.solo import daily

WITHHOLD_CLIPBOARD_API = "Object.defineProperty(navigator, 'clipboard', {value: undefined})"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).locator("visible=true").first


def test_a_player_plays_takes_a_name_and_is_recovered_elsewhere(page, new_page):
    page.goto("/")
    with dealing("3632"):
        play(page, "1122", "1344", "3632")
        expect(page.locator("#result")).to_be_visible()
        button(page, "New game").click()
        expect(page.locator(".played")).to_have_count(0)
        play(page, "1122", "3632")
    page.locator(".menu summary").click()
    link(page, "Take a name").click()
    page.get_by_label("Name").fill("Zoë")
    keyboard(page).press("Enter")
    code = page.locator("#recovery-code").inner_text()
    link(page, "See the leaderboard").click()
    expect(page.get_by_role("row", name="Zoë")).to_contain_text("2.50")

    phone = new_page(**PHONE)
    phone.goto("/")
    phone.locator(".menu summary").tap()
    link(phone, "Use a recovery code").tap()
    phone.get_by_label("Recovery code").fill(code)
    button(phone, "Recover").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Zoë")
    expect(phone.locator(".headline")).to_contain_text("2.50")


def test_a_family_switches_players_in_two_taps(new_page):
    page = new_page(**PHONE)
    for address, name in (("/player/name", "heron"), ("/player/add", "otter")):
        page.goto(address)
        page.get_by_label("Name").fill(name)
        keyboard(page).press("Enter")
        expect(page.locator("#recovery-code")).to_be_visible()
    page.goto("/")
    page.locator(".menu summary").tap()
    button(page, "Switch to heron").tap()
    expect(page.locator(".menu summary")).to_contain_text("heron")


def test_your_row_on_a_long_leaderboard_stays_in_sight_above_the_tabs(new_page, new_visitor):
    for number in range(8):
        new_visitor(f"{number} {'W' * 22}").finish(1)
    page = new_page(**PHONE)
    page.goto("/")
    with dealing("1234"):
        play(page, "1111", "1234")
    page.goto("/leaderboard")
    row, tabs = page.locator("tr.own").bounding_box(), page.locator(".pages").bounding_box()
    assert row["y"] + row["height"] <= tabs["y"] + 1
    expect(page.locator("tr.entrant").last).not_to_be_in_viewport()
    page.get_by_text("Period: All time").tap()
    link(page, "30 days").tap()
    expect(page.locator("tr.own")).to_contain_text("2.00")


def test_a_challenge_goes_from_one_browser_to_another(new_page):
    maker, friend = new_page(permissions=["clipboard-read", "clipboard-write"]), new_page(**PHONE)
    maker.goto("/challenge")
    keyboard(maker).type("3632\n")
    button(maker, "Share the link").click()
    expect(button(maker, "Copied")).to_be_visible()
    address = maker.evaluate("() => navigator.clipboard.readText()").split()[-1]

    friend.add_init_script("navigator.share = async ({text}) => { window.shared = text }")
    friend.goto(address)
    play(friend, "3526", "3632")
    button(friend, "Share").tap()
    assert (
        friend.evaluate("() => shared") == f"Codebreaker Standard challenge: 2/9\n⚫⚪⚪\n⚫⚫⚫⚫\n{address}"
    )
    maker.reload()
    expect(maker.locator(".gallery")).to_contain_text("Solved in 2")


def test_a_daily_result_is_copied_where_there_is_no_clipboard_api(app, site, new_page, clock):
    with app.app_context():
        code = daily.day(1).secret
    early, late = new_page(), new_page()
    early.goto("/daily")
    play(early, code)
    late.add_init_script(WITHHOLD_CLIPBOARD_API)
    late.goto("/daily")
    play(late, "1111" if code != "1111" else "2222")
    clock.advance(hours=12, minutes=1)
    play(late, code)
    expect(late.get_by_text("2 players so far")).to_be_visible()
    button(late, "Share").click()
    expect(button(late, "Copied")).to_be_focused()
    late.goto("/player/name")
    late.get_by_label("Name").press("ControlOrMeta+v")
    pasted = late.get_by_label("Name").input_value()
    assert pasted.startswith("Codebreaker Daily #1: 2/9")
    assert pasted.endswith(f"{site}/daily/1")


@pytest.mark.parametrize("options", [PHONE, {"color_scheme": "dark"}], ids=["light phone", "dark desktop"])
def test_every_page_is_accessible_and_fits(new_page, new_visitor, site, clock, options):
    for name, score in (("W" * 24, 7), ("李", 4)):
        visitor = new_visitor(name)
        visitor.finish(score - 1)
        game = visitor.finish(score)
    challenge = visitor.press("Share").texts("#link")[0].removeprefix("http://localhost")
    clock.advance(days=2)
    page = new_page(**options)
    cookie = visitor.client.get_cookie("codebreaker_browser")
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site}])
    addresses = "leaderboard player player?page=1 player/account player/sign-out player/recover"
    addresses += " daily/archive challenge custom"
    for address in (*addresses.split(), "how-to-play", "nowhere", f"games/{game}", challenge[1:]):
        page.goto(f"/{address}")
        assert_well_made(page)
