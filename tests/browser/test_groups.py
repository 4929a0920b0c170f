"""A lesson, from the teacher's projector and the pupils' phones."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.browser.actions import (
    PHONE,
    assert_fits_the_width,
    assert_in_sight,
    assert_well_made,
    button,
    expect_row,
    keyboard,
    play,
    take_over,
)
from tests.pages.groups.lesson import Lesson

NARROW = {"viewport": {"width": 320, "height": 568}}


class RestartableSite:
    def __init__(self, start_app):
        self.start_app, self.port = start_app, 0

    def start(self):
        self.server = make_server("127.0.0.1", self.port, self.start_app(), threaded=True)
        self.port = self.server.port
        threading.Thread(target=self.server.serve_forever, kwargs={"poll_interval": 0.02}).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


@pytest.fixture
def host(start_app):
    running = RestartableSite(start_app)
    running.start()
    yield running
    running.stop()


@pytest.fixture
def site(host):
    return f"http://127.0.0.1:{host.port}"


def make_group(teacher, title):
    teacher.goto("/groups")
    teacher.get_by_label("Title").fill(title)
    button(teacher, "Make the group").click()
    return teacher.locator("#link").inner_text()


def give_name(pupil, name):
    pupil.get_by_label("Your name").fill(name)
    keyboard(pupil).press("Enter")


def arrive_at_board(pupil, number):
    pupil.wait_for_url(f"**/rounds/{number}/play")


def tile(page, name):
    return page.locator(".tile", has_text=name)


def test_a_lesson_with_a_late_joiner_a_wiped_browser_and_a_restart(new_page, host):
    teacher = new_page(viewport={"width": 1920, "height": 1080})
    otter, heron, lynx = (new_page(**PHONE) for _ in range(3))
    link = make_group(teacher, "Maths club")

    # The teacher is typing the code while the class comes in.
    teacher.get_by_text("Choose the code yourself").click()
    teacher.get_by_label("The code", exact=True).fill("36")
    otter.goto("/join")
    otter.get_by_role("textbox").fill(teacher.locator("#short-code").inner_text().lower())
    keyboard(otter).press("Enter")
    give_name(otter, "otter")
    heron.goto(link)
    give_name(heron, "heron")
    expect(teacher.locator("#progress")).to_have_text("2 have joined.")
    keyboard(teacher).type("32")
    button(teacher, "Start a round").click()

    for pupil, guess in ((otter, "1122"), (heron, "3361")):
        arrive_at_board(pupil, 1)
        play(pupil, guess)
    expect(tile(teacher, "heron")).to_contain_text("1 black, 2 white")
    expect(teacher.locator("[data-digit]")).to_have_count(0)

    lynx.goto(link)
    give_name(lynx, "lynx")
    arrive_at_board(lynx, 1)
    play(lynx, "5555")

    heron.context.clear_cookies()
    heron.goto(link)
    heron.get_by_role("link", name="I was here before").click()
    button(heron, "heron").click()
    expect(teacher.locator(".request")).to_contain_text(heron.locator("#request-number").inner_text())
    assert_well_made(teacher)
    button(teacher, "Let them in").click()
    arrive_at_board(heron, 1)
    expect(heron.get_by_text("Guess 1: 3 3 6 1")).to_be_attached()

    keyboard(otter).type("36")
    with host.down(), teacher.expect_event("requestfailed"):
        pass
    expect_row(otter, "36__")
    keyboard(otter).type("32")
    keyboard(otter).press("Enter")
    play(heron, "4444", "3632")
    expect(teacher.locator("#progress")).to_have_text("Standard. 2 of 3 have solved it.")

    button(teacher, "End the round").click()
    for screen in (teacher, lynx):
        expect(tile(screen, "lynx")).to_contain_text("Not solved")
        expect(screen.get_by_text("The code was 3 6 3 2")).to_be_attached()
    assert_well_made(lynx)
    tile(teacher, "heron").click()
    expect(teacher.get_by_text("Guess 2: 4 4 4 4").first).to_be_attached()
    teacher.get_by_role("link", name="Back to the round").click()

    button(teacher, "Start a round").click()
    for pupil in (otter, heron, lynx):
        arrive_at_board(pupil, 2)
    teacher.get_by_role("navigation", name="This group").get_by_text("Leaderboard").click()
    expect(teacher.locator(".standings .figure")).to_have_text(["2.00", "3.00", "10.00"])
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download results").click()
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 1 + 3 * 2


def test_a_tablet_passes_on_and_the_owner_lets_the_first_pupil_back_from_the_leaderboard(new_page):
    teacher, tablet, phone = new_page(), new_page(**PHONE), new_page(**PHONE)
    link = make_group(teacher, "Maths club")
    teacher.get_by_role("navigation", name="This group").get_by_text("Leaderboard").click()
    tablet.goto(link)
    give_name(tablet, "otter")
    expect(tablet.get_by_text("You are in, otter")).to_be_visible()
    tablet.goto(link)
    tablet.get_by_text("Not otter?").tap()
    button(tablet, "I am someone else").tap()
    give_name(tablet, "heron")
    expect(tablet.get_by_text("You are in, heron")).to_be_visible()

    for answer, outcome in (
        ("Not them", "You were not let in as otter"),
        ("Let them in", "You are in, otter"),
    ):
        phone.goto(f"{link}?again")
        button(phone, "otter").tap()
        button(teacher, answer).click()
        expect(phone.get_by_text(outcome)).to_be_visible()


def test_the_longest_names_fit_a_narrow_phone_without_javascript(new_page):
    teacher, pupil = (new_page(java_script_enabled=False, **NARROW) for _ in range(2))
    link = make_group(teacher, "W" * 60)
    home = teacher.url
    pupil.goto(link)
    assert_fits_the_width(pupil)
    give_name(pupil, "W" * 24)
    expect(pupil.get_by_text("You are in")).to_be_visible()
    teacher.get_by_label("Level").select_option("custom")
    for name, size in (("digits", "12"), ("pegs", "10")):
        teacher.locator(f"[name={name}]").select_option(size)
    teacher.get_by_text("Choose the code yourself").click()
    teacher.get_by_label("The code", exact=True).fill("1234567890")
    button(teacher, "Start a round").click()

    pupil.get_by_role("link", name="Refresh").click()
    pupil.locator("[name=guess]").fill("1234567890")
    keyboard(pupil).press("Enter")
    expect(pupil.locator("#result")).to_contain_text("Solved in 1")
    assert_fits_the_width(pupil)
    button(teacher, "End the round").click()
    expect(teacher.locator(".reveal")).to_be_visible()

    for page in ("", "/leaderboard", "/settings", "/rounds/1", "/rounds/1/members/1", "/members/1"):
        for screen in (teacher, pupil):
            screen.goto(home + page)
            assert_fits_the_width(screen)
    for address in (link, "/groups", "/join"):
        pupil.goto(address)
        assert_fits_the_width(pupil)


def test_an_owner_on_a_phone_sees_who_asks_and_who_won_without_scrolling(new_page, new_visitor):
    lesson, owner = Lesson(new_visitor), new_page(**NARROW)
    heron = lesson.join("heron")
    lesson.ask_for("heron")
    lesson.room()
    take_over(owner, lesson.owner)
    assert_in_sight(owner, ".request")
    lesson.owner.press("Not them")
    lesson.start()
    lesson.solve(heron, 2)
    lesson.end()
    owner.reload()
    assert_in_sight(owner, ".podium")
