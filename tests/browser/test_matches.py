import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    PHONE_ON_ITS_SIDE,
    assert_fits_the_width,
    assert_in_sight,
    assert_well_made,
    button,
    expect_row,
    keyboard,
    place_pegs,
    tap_digits,
)
from tests.visitor import dealing
from webapp.pages.matches import rival_turns

LONG_NAMES = ("W" * 24, "محمد عبد الرحمن الخوارزم")


def start(page, *choices, names=("heron", "otter"), by="Start", **selected):
    page.goto("/hotseat")
    for number, name in enumerate(names, start=1):
        page.get_by_label(f"Name of player {number}").fill(name)
    page.get_by_text("Change", exact=True).click()
    for choice in ("Classic", "By the computer", *choices):
        page.get_by_label(choice, exact=True).check()
    for name, value in selected.items():
        page.locator(f"select[name={name}]").select_option(value)
    page.get_by_role("button", name=re.compile(f"^{by}")).click()
    page.wait_for_url(re.compile("/hotseat/.+"))


def move(page, act):
    """Do something that makes a move, and wait until the match has moved on."""
    seen = page.locator("[name=moves]").first.input_value()
    act()
    expect(page.locator(f"[name=moves][value='{seen}']")).to_have_count(0)


def press(page, name):
    keyboard(page).press("Shift")  # Or a button in the place of the last would get half of a double tap.
    move(page, button(page, name).click)


def enter(page, *codes):
    for code in codes:
        keyboard(page).type(code)
        move(page, lambda: keyboard(page).press("Enter"))


def hide(page, *codes):
    for code in codes:
        enter(page, code)
        press(page, "Ready")


def reply(page, black, white):
    place_pegs(page, black, white)
    press(page, "Reply")


def type_doubtful(page, code):
    keyboard(page).type(f"{code}\n")
    expect_text(page, "Is it the code on your paper?")


def expect_text(page, text):
    expect(page.locator("main")).to_contain_text(text)


def test_a_classic_match_by_touch_on_one_phone(new_page):
    page = new_page(**PHONE)
    start(page)
    for secret, guesses in (("3632", ["1122", "1344", "3632"]), ("1234", ["6543", "1234"])):
        tap_digits(page, secret)
        press(page, "Hide the code")
        press(page, "Ready")
        for part in (page.get_by_role("table"), page.locator(".row").last, button(page, "Guess")):
            expect(part).to_be_in_viewport(ratio=1)
        for guess in guesses:
            tap_digits(page, guess)
            press(page, "Guess")
        expect_text(page, f"The code was {' '.join(secret)}")
        if secret == "3632":
            expect_text(page, "Guess 2: 1 3 4 4: 0 black, 1 white")
            press(page, "Next round")
    expect_text(page, "heron wins! 2 guesses against 3.")
    button(page, "Rematch").tap()
    expect_text(page, "otter, make a code")
    page.goto("/leaderboard/two-players")
    expect(page.get_by_role("row").nth(1)).to_contain_text("heron")


def test_a_duel_by_keyboard_alone(page):
    def go_on():
        keyboard(page).press("Tab")
        move(page, lambda: keyboard(page).press("Enter"))

    start(page, "Duel")
    for guesses in (["1122", "1111", "6543", "2222"], ["6543", "1234"]):
        for code in ("1234", "6543"):
            enter(page, code)
            go_on()
        enter(page, *guesses)
        if "2222" in guesses:
            expect_text(page, "heron solved the code first, and won the round.")
            go_on()
    expect_text(page, "Both solved the code in 1 guess, so the round is drawn.")
    expect_text(page, "heron wins! 1 round to 0.")


def test_in_a_duel_digits_typed_during_a_guess_go_to_whoever_is_next(page):
    start(page, "Duel")
    hide(page, "1234", "6543")
    held = []
    page.route("**/hotseat/*", lambda route: held.append(route), times=1)
    keyboard(page).type("1122\n55")
    while not held:
        page.wait_for_timeout(10)
    move(page, held[0].continue_)
    expect_row(page, "55__")
    enter(page, "66")
    expect_row(page, "____")


def test_a_match_by_hand_with_a_wrong_reply(page):
    start(page, "By hand")
    press(page, "Ready")
    enter(page, "1111")
    reply(page, 0, 0)
    enter(page, "1122")
    place_pegs(page, 3, 1)
    button(page, "Reply").click()
    expect_text(page, "Three black pegs and one white cannot happen")
    reply(page, 3, 0)
    expect(page.locator("#contradiction")).to_contain_text("No code fits these replies.")
    press(page, "Stop and reveal")
    type_doubtful(page, "1123")
    press(page, "Yes, it is")
    expect_text(page, "Reply 1 was given as 0 black, 0 white, and should be 2 black, 0 white.")
    expect_text(page, "That counts as three guesses, and the round is replayed.")

    for following in ("Replay the round", "Next round"):
        press(page, following)
        press(page, "Ready")
        enter(page, "4321")
        reply(page, 0, 4)
        page.get_by_role("link", name="Correct reply 1").click()
        place_pegs(page, 4, 0)
        press(page, "Correct")
        enter(page, "4321")
    expect_text(page, "otter wins! A total of 1 against 4.")


def test_a_match_without_javascript(new_page):
    page = new_page(java_script_enabled=False)

    def send(field, code):
        page.locator(f"input[name={field}]").fill(code)
        move(page, lambda: keyboard(page).press("Enter"))

    start(page)
    send("secret", "3 6 3 2")
    page.go_back()
    expect_text(page, "Pass to otter")
    press(page, "Ready")
    send("guess", "1344")
    expect_text(page, "Guess 1: 1 3 4 4: 0 black, 1 white")
    send("guess", "3632")
    press(page, "Next round")
    send("secret", "1111")
    press(page, "Ready")
    send("guess", "1111")
    expect_text(page, "heron wins! 1 guess against 2.")


class TestTheSecret:
    # Everything that the page can reach, with the row of slots read as one code.
    EVERYTHING = """() => JSON.stringify([
        document.documentElement.outerHTML, document.body.innerText, location.href, history.state,
        {...localStorage}, {...sessionStorage},
        [...document.querySelectorAll("input")].map((field) => field.value),
        [...document.querySelectorAll(".slot, .peg")].map((peg) => peg.dataset.digit).join(""),
    ])"""

    def holds(self, page, code):
        everything = page.evaluate(self.EVERYTHING) + str(page.context.cookies())
        return re.search(r'[\s",\\]*'.join(code), everything) is not None

    def test_it_is_masked_unless_peeked_at_and_then_nowhere_in_the_browser(self, page):
        secret = "9A0B7A8"
        start(page, "Custom", digits="12", pegs="7")
        keyboard(page).type(secret)
        expect_row(page, "•" * 7)
        assert not self.holds(page, secret)
        assert page.locator("input[type=password]").count() == 0
        button(page, "Peek").hover()
        page.mouse.down()
        assert self.holds(page, secret)
        page.mouse.up()

        steps = [
            lambda: press(page, "Hide the code"),
            lambda: press(page, "Ready"),
            lambda: enter(page, "1" * 7),
        ]
        for step in [*steps, page.go_back, page.go_forward, page.reload]:
            step()
            assert not self.holds(page, secret)
        expect_text(page, "Guess 1: 1 1 1 1 1 1 1: 0 black, 0 white")

    def test_a_code_typed_in_a_stale_tab_is_not_left_for_the_next_maker(self, page):
        start(page, "Duel")
        stale = page.context.new_page()
        stale.goto(page.url)
        hide(page, "1234")
        enter(stale, "1234")
        expect_text(stale, "otter, make a code")
        expect_row(stale, "____")


def test_each_duellist_keeps_their_own_notes(page):
    start(page, "Duel")
    hide(page, "1234", "6543")
    keyboard(page).type("n5n")
    enter(page, "1122")
    expect(button(page, "5")).not_to_have_class(re.compile("crossed"))
    enter(page, "3344")
    keyboard(page).type("66")
    page.reload()
    expect(button(page, "5")).to_have_class(re.compile("crossed"))
    expect_row(page, "66__")


@pytest.mark.parametrize("choice", ["By the computer", "By hand"])
def test_a_doubled_tap_on_guess_plays_one_turn(page, choice):
    start(page, "Duel", choice)
    if choice == "By hand":
        press(page, "Ready")
    else:
        hide(page, "1234", "6543")
    tap_digits(page, "1122")
    place = button(page, "Guess").bounding_box()
    press(page, "Guess")
    # The second tap lands on whatever the answer to the first has put there, too late to be ignored.
    page.wait_for_timeout(600)
    with page.expect_response(lambda response: response.request.method == "POST") as second:
        page.mouse.click(place["x"] + place["width"] - 20, place["y"] + 20)
    assert second.value.status == 422
    expect(page.locator("#turn")).to_have_text("otter to reply" if choice == "By hand" else "otter to guess")


@pytest.mark.parametrize(
    "options",
    [PHONE | {"color_scheme": "dark"}, {"color_scheme": "light"}],
    ids=["dark phone", "light desktop"],
)
def test_every_screen_is_accessible_and_fits_long_names(new_page, options):
    page = new_page(reduced_motion="reduce", **options)
    start(page, "Duel", "By hand", names=LONG_NAMES, rounds="1")
    assert_well_made(page)
    press(page, "Ready")
    enter(page, "1111")
    assert_well_made(page)
    reply(page, 0, 0)
    enter(page, "1111")
    reply(page, 1, 0)
    enter(page, "1122")
    reply(page, 3, 0)
    assert_well_made(page)
    page.get_by_role("link", name="Correct reply 1").first.click()
    expect_text(page, "counts as a wrong reply")
    assert_well_made(page)
    place_pegs(page, 2, 0)
    press(page, "Correct")
    assert_well_made(page)
    type_doubtful(page, "6666")
    assert_well_made(page)
    page.get_by_role("link", name="No, type it again").click()
    expect_row(page, "____")
    enter(page, "1234", "1123")
    assert_well_made(page)
    start(page, names=(), rounds="10")
    assert_well_made(page)
    for address in ("/hotseat", "/hotseat/print", "/leaderboard/two-players", "/players/1"):
        page.goto(address)
        assert_well_made(page)


def test_a_phone_on_its_side_keeps_the_next_move_in_sight(new_page):
    page = new_page(**PHONE_ON_ITS_SIDE)
    start(page, names=())
    expect(button(page, "Hide the code")).to_be_in_viewport(ratio=0.99)
    start(page, "Duel", "By hand")
    press(page, "Ready")
    enter(page, "1122")
    for part in (page.locator(".row.latest"), page.locator(".score-sheet"), button(page, "Reply")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert_fits_the_width(page)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_blank_sheets_print_on_one_page(page, paper):
    for level in ("standard", "super", "bulls-and-cows"):
        page.goto(f"/hotseat/print?level={level}")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_the_form_offers_only_what_applies(page):
    page.goto("/hotseat")
    rounds = page.get_by_label("Rounds")
    expect(rounds).to_be_hidden()
    page.get_by_text("Change", exact=True).click()
    page.get_by_label("Duel").check()
    rounds.select_option("3")
    page.get_by_label("Classic").check()
    expect(rounds).to_have_value("4")
    expect(rounds.locator("option:enabled")).to_have_text(["2", "4", "6", "8", "10"])
    expect(page.locator("#chosen")).to_have_text("Classic · Standard · 4 rounds")
    page.get_by_label("Custom").check()
    page.locator("[name=pegs]").select_option("8")
    expect(page.locator("#rivals b:first-child")).to_have_text(["Forgetful", "Careful", "Genetic", "Best"])
    page.get_by_label("By hand").check()
    expect(page.locator("#chosen")).to_contain_text("only on the named levels")


def test_a_rivals_guesses_come_by_themselves_and_can_be_skipped(new_page, monkeypatch):
    monkeypatch.setattr(rival_turns, "seed_for", lambda *_: 1)
    page = new_page(**PHONE, reduced_motion="reduce")
    start(page, names=(), by="Forgetful")
    enter(page, "3632")
    expect(page.locator(".row.played")).to_have_count(1)
    expect(page.locator("#rival-words")).to_contain_text("codes are left")
    assert_in_sight(page, ".row.played", "#skip")
    button(page, "Skip").tap()
    expect(page.locator("#outcome")).to_be_visible(timeout=3000)
    assert_well_made(page)


def test_in_a_duel_the_rival_answers_and_leaves_the_draft(page, monkeypatch):
    monkeypatch.setattr(rival_turns, "seed_for", lambda *_: 1)
    with dealing("1234"):
        start(page, "Duel", "For player 1", names=(), by="Careful")
    enter(page, "3632", "1122")
    keyboard(page).type("1155")
    expect(page.locator("#turn")).to_have_text("Your turn to guess")
    expect_row(page, "1155")
    expect(page.locator(".row.played")).to_have_count(2)
    expect(page.locator("[data-tick]")).to_have_attribute("data-tick", "no")


def test_a_code_whose_answer_was_lost_can_be_changed(page):
    start(page)
    page.route("**/hotseat/*", lambda route: (route.fetch(), route.abort()), times=1)
    keyboard(page).type("1234\n")
    expect(page.locator("#alert")).to_contain_text("could not be reached")
    keyboard(page).press("Backspace")
    enter(page, "5")
    expect_text(page, "A code was already hidden")
    page.get_by_role("link", name="Change the code").click()
    expect_row(page, "____")
    hide(page, "1235")
    enter(page, "1235")
    expect_text(page, "The code was 1 2 3 5")


def test_the_link_that_corrects_a_reply_covers_its_pegs_and_no_digit(page):
    start(page, "By hand")
    press(page, "Ready")
    enter(page, "1122")
    reply(page, 1, 0)
    for width, height in ((320, 568), (768, 1024)):
        page.set_viewport_size({"width": width, "height": height})
        digits, link, pegs = (
            page.locator(f".played {part}").bounding_box() for part in (".code", ".correct", ".key-pegs")
        )
        assert digits["x"] + digits["width"] - 1 <= link["x"] <= pegs["x"]
