"""The browser tells the server its time zone, and reloads at most once to do so."""

import pytest

HAS_LOADED = """(type) => performance.getEntriesByType("navigation").some(
    (entry) => entry.type === type && entry.loadEventEnd)"""
NO_COOKIES = "Object.defineProperty(document, 'cookie', {get: () => '', set() {}})"


def loads_of(page, address, last="navigate"):
    """How often the page is fetched, when the server always claims to have drawn it for UTC."""
    loads = []

    def drawn_for_utc(route):
        loads.append(route.request.url)
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace("<html", '<html data-zone="UTC"'))

    page.route(f"**{address}", drawn_for_utc)
    page.goto(address, wait_until="commit")
    page.wait_for_function(HAS_LOADED, arg=last)
    page.wait_for_timeout(300)  # For a reload that must not come.
    return len(loads)


@pytest.mark.parametrize(("zone", "loads"), [("America/Los_Angeles", 2), ("UTC", 1)])
def test_a_page_drawn_for_another_zone_is_reloaded_once(new_page, zone, loads):
    page = new_page(timezone_id=zone)
    assert loads_of(page, "/daily", "reload" if loads > 1 else "navigate") == loads
    (cookie,) = (each for each in page.context.cookies() if each["name"] == "codebreaker_zone")
    assert (cookie["value"], cookie["path"], cookie["sameSite"]) == (zone, "/", "Lax")


def test_a_refused_cookie_reloads_nothing(new_page):
    page = new_page(timezone_id="Asia/Tokyo")
    page.add_init_script(NO_COOKIES)
    assert loads_of(page, "/daily") == 1
