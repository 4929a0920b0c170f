"""Every route of a group, as a stranger, a removed member, a member and the owner."""

import pytest

from tests.hosting.stored import contents
from tests.pages.groups.lesson import CODE, Lesson
from webapp.storage.database.base import new_key

OWNER, INSIDE = {"owner"}, {"owner", "member"}
ANYONE = INSIDE | {"stranger", "removed"}

WHO_MAY = {
    ("GET", ""): INSIDE,
    ("GET", "/news"): ANYONE,  # It only ever leads to the front page.
    ("GET", "/leaderboard"): INSIDE,
    ("GET", "/results.csv"): OWNER,
    ("GET", "/results.xlsx"): OWNER,
    ("GET", "/settings"): INSIDE,
    ("GET", "/join"): OWNER,
    ("GET", "/members/<number:member_id>"): OWNER,
    ("GET", "/rounds/<number:number>"): INSIDE,
    ("GET", "/rounds/<number:number>/play"): INSIDE,
    ("GET", "/rounds/<number:number>/members/<number:member_id>"): INSIDE,
    ("POST", "/join"): OWNER,
    ("POST", "/title"): OWNER,
    ("POST", "/door"): OWNER,
    ("POST", "/code"): OWNER,
    ("POST", "/leave"): INSIDE,
    ("POST", "/delete"): OWNER,
    ("POST", "/requests/<number:player_id>"): OWNER,
    ("POST", "/members/<number:member_id>"): INSIDE,  # It is the member's own name.
    ("POST", "/members/<number:member_id>/erase"): OWNER,
    ("POST", "/members/<number:member_id>/remove"): OWNER,
    ("POST", "/members/<number:member_id>/hand-on"): OWNER,
    ("POST", "/rounds/<number:number>/start"): OWNER,
    ("POST", "/rounds/<number:number>/end"): OWNER,
    ("POST", "/rounds/<number:number>/play"): INSIDE,
}
# These take away the right to do the rest.
LAST_STEPS = [
    "/members/<number:member_id>/erase",
    "/members/<number:member_id>/remove",
    "/members/<number:member_id>/hand-on",
    "/leave",
    "/delete",
]


class Scene:
    """A group whose first round has ended, and a visitor in each role."""

    def __init__(self, new_visitor):
        self.lesson = lesson = Lesson(new_visitor)
        member, removed = map(lesson.join, ("otter", "heron"))
        lesson.start()
        lesson.play(member, CODE)
        lesson.play(removed, "1111")
        lesson.end()
        lesson.remove("heron")
        self.member_id = lesson.open_member("otter").response.request.path.rpartition("/")[2]
        stranger = Lesson(new_visitor, title="Another").owner
        self.visitors = {"stranger": stranger, "removed": removed, "member": member, "owner": lesson.owner}

    def send(self, role, method, rule):
        path = rule.replace("<number:member_id>", self.member_id)
        path = path.replace("<number:number>", "1").replace("<number:player_id>", "1")
        visitor, fields = self.visitors[role], None
        if method == "POST":
            fields = visitor.get("/groups").form("Make the group")[1] | {"title": "5B", "name": new_key()}
        return visitor.client.open(self.lesson.home + path, method=method, data=fields, buffered=True)


@pytest.fixture
def scene(new_visitor):
    return Scene(new_visitor)


def test_the_table_names_every_route(app):
    prefix = "/groups/<key:key>"
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/groups/")]
    routes = {(method, rule.rule.removeprefix(prefix)) for rule in rules for method in rule.methods}
    assert {route for route in routes if route[0] in ("GET", "POST")} == set(WHO_MAY)


def test_whoever_may_not_is_refused_learns_nothing_and_changes_nothing(scene, database_url):
    before = contents(database_url)
    for (method, rule), allowed in WHO_MAY.items():
        for role in ANYONE - allowed:
            answer = scene.send(role, method, rule)
            assert answer.status_code == 403, (role, method, rule)
            assert "otter" not in answer.text
            assert "Maths club" not in answer.text
    assert contents(database_url) == before


def test_whoever_may_is_served(scene):
    for (method, rule), allowed in WHO_MAY.items():
        for role in sorted(allowed) if rule not in LAST_STEPS else ():
            # A post of nothing to a board finds it out of date.
            expected = (200, 202, 303, 409) if rule.endswith("/play") else (200, 202, 303)
            assert scene.send(role, method, rule).status_code in expected, (role, method, rule)


@pytest.mark.parametrize("rule", LAST_STEPS)
def test_whoever_may_takes_a_last_step(scene, rule):
    for role in sorted(WHO_MAY["POST", rule]):
        assert scene.send(role, "POST", rule).status_code == 303


def test_a_member_of_another_group_cannot_be_reached_through_ones_own(scene, new_visitor):
    other = Lesson(new_visitor)
    other.start()
    other.end()
    for path in (f"/members/{scene.member_id}", f"/rounds/1/members/{scene.member_id}"):
        assert other.owner.get(other.home + path).status == 404
