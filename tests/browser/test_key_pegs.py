"""Key pegs tell the truth, as drawn and in words."""

import base64
import shutil
import subprocess
import tarfile

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, assert_in_sight, button, play
from tests.browser.test_matches import enter, hide, start

DARK_READER = "darkreader@4.9.133"

# How light a picture is, from 0 to 255, along the line from its centre to its right edge.
LIGHTNESS = """async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(picture.width / 2, picture.height / 2, picture.width / 2, 1);
    return [...data].filter((_, index) => index % 4 === 1);
}"""


def assert_black_is_solid_and_white_outlined(page):
    black, white = (
        page.evaluate(
            LIGHTNESS, base64.b64encode(page.locator(f".played .{colour}").first.screenshot()).decode()
        )
        for colour in ("black", "white")
    )
    assert max(black[: len(black) * 3 // 4]) < 40
    assert white[0] > 230
    assert min(white) < 90


@pytest.fixture
def sharp(new_page, secret):
    page = new_page(**PHONE, device_scale_factor=3, reduced_motion="reduce", bypass_csp=True)
    page.goto("/")
    play(page, "3526")
    return page


@pytest.fixture
def dark_reader(tmp_path):
    """The extension's own engine."""
    if not (npm := shutil.which("npm")):
        pytest.skip("Dark Reader comes from npm.")
    subprocess.run([npm, "pack", "--silent", "--prefer-offline", DARK_READER], cwd=tmp_path, check=True)
    with tarfile.open(next(tmp_path.glob("darkreader-*.tgz"))) as package:
        return package.extractfile("package/darkreader.js").read().decode()


def test_under_chromiums_forced_dark_mode(sharp):
    sharp.context.new_cdp_session(sharp).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for preferred in ("dark", "light"):
        sharp.emulate_media(color_scheme=preferred)
        assert_black_is_solid_and_white_outlined(sharp)


def test_under_dark_reader(sharp, dark_reader):
    sharp.add_script_tag(content=dark_reader)
    sharp.evaluate("() => DarkReader.enable({})")
    sharp.wait_for_timeout(500)
    assert_black_is_solid_and_white_outlined(sharp)


def test_in_forced_colours_the_pegs_the_current_slot_and_the_buttons_stand_out(sharp):
    sharp.emulate_media(forced_colors="active")
    assert_black_is_solid_and_white_outlined(sharp)
    expect(sharp.locator("#slot-1")).to_have_css("outline-width", "3px")
    expect(sharp.locator("#slot-2")).to_have_css("outline-style", "none")
    for name in ("Guess", "Erase", "Notes", "New game", "1"):
        expect(button(sharp, name)).to_have_css("border-top-width", "2px")


@pytest.mark.parametrize("mode", ["rated", "practice", "Classic", "Duel"])
@pytest.mark.usefixtures("secret")
def test_only_the_pegs_earned_are_drawn_black_first_and_large(new_page, mode):
    page = new_page(**PHONE, reduced_motion="reduce")
    if mode in {"rated", "practice"}:
        page.goto("/?practice=yes" if mode == "practice" else "/")
        play(page, "6235")
    else:
        start(page, mode)
        hide(page, *["3632"] * (2 if mode == "Duel" else 1))
        enter(page, "6235")
    pegs = page.locator(".played .key-pegs > *").all()
    assert [peg.get_attribute("class") for peg in pegs] == ["black", "white", "white"]
    assert min(peg.bounding_box()["width"] for peg in pegs) >= 18


@pytest.mark.usefixtures("secret")
def test_a_newcomer_is_told_what_to_do_and_what_each_reply_means(new_page):
    page = new_page(viewport={"width": 320, "height": 568})
    page.goto("/")
    expect(page.locator(".intro")).to_contain_text("Find the four hidden digits. They may repeat.")
    assert_in_sight(page, ".intro", "#send")
    play(page, "4455", "3526")
    expect(page.locator(".intro")).to_have_count(0)
    expect(page.locator(".meaning")).to_have_text(
        "One digit is in the right place. Two are in the wrong place. The pegs do not say which."
    )
    page.locator("#row-1 .reply").click()
    expect(page.locator(".meaning")).to_have_text("No pegs: none of these digits is in the code.")
    expect(page.locator("#row-1 .meaning")).to_be_visible()
    page.locator("#row-1 .reply").click()
    expect(page.locator(".meaning")).to_have_count(0)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.usefixtures("secret")
def test_a_win_lifts_the_cover_with_a_flourish_unless_motion_is_unwelcome(new_page, motion):
    page = new_page(reduced_motion=motion)
    page.goto("/")
    play(page, "3632")
    animations = page.locator(".cover .peg").first.evaluate(
        """(peg) => [null, "::after"].map((part) => getComputedStyle(peg, part).animationName)"""
    )
    assert animations == (["none", "none"] if motion == "reduce" else ["cheer", "lift"])
