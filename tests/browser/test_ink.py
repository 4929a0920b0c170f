"""Handwriting on a sheet."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, take_over
from tests.browser.test_key_pegs import assert_black_is_solid_and_white_outlined
from tests.pages.matches.moves import hide, start
from webapp.rules import SYMBOLS

# How far the darkest and the lightest point of a picture are apart, from 0 to 255.
CONTRAST = """async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
    const greens = data.filter((_, at) => at % 4 === 1);
    return Math.max(...greens) - Math.min(...greens);
}"""


def open_sheet(page, visitor, code, *guesses, **terms):
    start(visitor, **terms)
    hide(visitor, code)
    visitor.guess(*guesses)
    take_over(page, visitor)


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "write"), ("reduce", "none")])
def test_twelve_different_strokes_are_written_in_and_stay_text(new_page, visitor, motion, animation):
    page = new_page(reduced_motion=motion)
    open_sheet(page, visitor, "111111", SYMBOLS[:6], SYMBOLS[6:], level="custom", digits="12", pegs="6")
    assert len({each.get_attribute("d") for each in page.locator(".played path").all()}) == 12
    expect(page.locator(".latest path").first).to_have_css("animation-name", animation)
    assert "Guess 2: 7 8 9 0 A B" in page.locator(".sheet").aria_snapshot()


def test_ink_can_be_read_in_every_theme_and_in_print(new_page, visitor):
    page = new_page(**PHONE, device_scale_factor=3, reduced_motion="reduce", bypass_csp=True)
    open_sheet(page, visitor, "3632", "3526")

    def assert_readable():
        digit = base64.b64encode(page.locator(".played .ink").first.screenshot()).decode()
        assert page.evaluate(CONTRAST, digit) > 130
        assert_black_is_solid_and_white_outlined(page)

    assert_readable()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for preferred in ("dark", "light"):
        page.emulate_media(color_scheme=preferred)
        assert_readable()
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".played .ink").first).to_have_css("stroke", "rgb(29, 61, 148)")
