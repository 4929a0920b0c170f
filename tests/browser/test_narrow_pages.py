"""Every page fits a screen 320 px wide, with the longest names that there can be."""

from collections import Counter
from urllib.parse import parse_qs, urlsplit

from sqlalchemy import select, update

from tests.browser.actions import take_over
from tests.hosting.sample import Sample
from tests.solving import patient_pages
from webapp.names import LONGEST_NAME
from webapp.storage.database import db, writing
from webapp.storage.groups.groups import LONGEST_TITLE

PAGES_OF_A_KIND = 1
NOT_PAGES = {"static", "health.check", "player.download", "groups.results.download", "groups.room.news"}
NOT_PAGES |= {"player.workbook", "groups.results.workbook"}

# What reaches past the screen's edge or its own card's, with every menu and fold open.
OVERFLOWING = """() => {
    for (const fold of document.querySelectorAll("details")) Object.assign(fold, { name: "", open: true });
    const faults = document.documentElement.scrollWidth > 320 ? ["the page"] : [];
    const isClipped = (element) =>
        element && (getComputedStyle(element).overflowX !== "visible" || isClipped(element.parentElement));
    for (const element of document.querySelectorAll("body :not(svg *)")) {
        const { left, right, width } = element.getBoundingClientRect();
        const frame = element.parentElement.closest(".card, .board, .paper")?.getBoundingClientRect();
        const isOutside = left < (frame?.left ?? 0) - 1 || right > (frame?.right ?? 320) + 1;
        if (width > 1 && isOutside && !isClipped(element.parentElement)) {
            const { localName, className, textContent } = element;
            faults.push(`${localName}.${className}: ${textContent.trim().slice(0, 30)}`);
        }
    }
    return faults.slice(0, 3);
}"""


def lengthen_every_name(app):
    with app.app_context(), writing():
        for table in db.metadata.tables.values():
            for column in table.columns:
                if column.name in {"name", "title", "guest_name"}:
                    longest = LONGEST_TITLE if column.name == "title" else LONGEST_NAME
                    for name in filter(None, db.session.scalars(select(column).distinct()).all()):
                        widest = name[0] + "W" * (longest - 1)
                        db.session.execute(update(table).where(column == name).values({column: widest}))


def crawl(app, visitor, addresses):
    """Leaves the visitor on each of these pages, and on a few of each kind that their links lead to."""
    routes, waiting, visits = app.url_map.bind("localhost"), list(dict.fromkeys(addresses)), Counter()
    for address in waiting:
        parts = urlsplit(address)
        endpoint = routes.match(parts.path)[0]
        kind = endpoint, *parse_qs(parts.query)
        visits[kind] += 1
        if endpoint not in NOT_PAGES and (visits[kind] <= PAGES_OF_A_KIND or address in addresses):
            page = visitor.get(address)
            yield {endpoint, routes.match(page.response.request.path)[0]}
            links = dict.fromkeys(link["href"] for link in page.soup.select("a[href^='/']"))
            waiting += [link for link in links if link not in waiting]


def test_no_page_scrolls_sideways(app, clock, new_page):
    sample = Sample(app, clock)
    sample.ben.get("/player/code")
    group = next(address for _, address, _ in sample.shown if address.startswith("/groups/")).split("/")[2]
    extra = {
        "ada": [
            "/",
            "/challenge/custom",
            "/solver/break?level=standard",
            f"/groups/{group}/rounds/1",
            f"/games/{sample.ada.finish(10)}",
        ],
        "ben": [sample.ben.press("Get a new code").response.request.path],
        "guest": ["/learn/path/read", "/learn/path/read/task"],
    }
    lengthen_every_name(app)
    faults, reached, looks = [], set(NOT_PAGES), set()
    for who, visitor in sample.browsers.items():
        page = new_page(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
        addresses = [address for name, address, _ in sample.shown if name == who] + extra.get(who, [])
        with patient_pages():
            for endpoints in crawl(app, visitor, addresses):
                reached |= endpoints
                # Pages that are built of the same parts need only one look.
                parts = frozenset(
                    " ".join(each["class"]) for each in visitor.page.soup.select("main [class]")
                )
                if (look := (frozenset(endpoints), parts)) not in looks:
                    looks.add(look)
                    take_over(page, visitor)
                    if overflowing := page.evaluate(OVERFLOWING):
                        faults.append(f"{page.url} for {who}: {overflowing}")
        page.close()
    assert not faults, "\n".join(faults)
    assert {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods} - reached == set()
