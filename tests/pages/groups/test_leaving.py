"""Results stay under their name when a member goes."""

import pytest

from tests.hosting.stored import contents
from webapp.storage.groups import group_members


@pytest.fixture
def otter(lesson):
    """Lost round 1, and has left before round 2."""
    otter = lesson.join("otter")
    lesson.start()
    lesson.play(otter, "1111")
    lesson.leave(otter)
    lesson.end()
    lesson.start()
    return otter


@pytest.mark.usefixtures("otter")
def test_whoever_left_stays_in_the_table_the_round_and_the_download_marked_as_gone(lesson):
    lesson.leave(lesson.join("never played"))
    lesson.join("heron")
    assert lesson.table() == [["1", "otter Gone", "1 round", "10.00"]]
    assert [(row["name"], row["round"], row["score"], row["membership"]) for row in lesson.download()] == [
        ("heron", "1", "", "member"),
        ("otter", "1", "10", "gone"),
        ("heron", "2", "", "member"),
    ]
    assert lesson.room().texts(".tile bdi") == ["heron"]
    assert lesson.owner.get(f"{lesson.home}/rounds/1").texts(".tile .badge") == ["Gone", "Not solved"]
    assert "Guess 1: 1 1 1 1" in lesson.owner.follow("otter").text
    assert lesson.owner.get(f"{lesson.home}/settings").texts("a.name") == ["heron", "otter Gone"]


def test_the_owner_alone_erases_them(lesson, otter, database_url):
    asked = lesson.open_member("otter Gone")
    assert (
        otter.post(asked.form("Erase for good")[0], otter.get("/groups").form("Make the group")[1]).status
        == 403
    )
    for _double_tap in range(2):
        assert lesson.owner.press("Erase for good", on=asked).status == 200
    assert lesson.table() == lesson.download() == []
    assert "otter" not in str(contents(database_url))


@pytest.mark.usefixtures("otter")
def test_their_name_comes_back_on_another_device_only_with_the_owners_word(lesson):
    assert lesson.join("otter").page.texts("#refusal") == ["Someone in this group is already called otter."]
    phone = lesson.ask_for("otter")
    lesson.owner.press("Let them in", on=lesson.room())
    lesson.solve(phone, 2)
    assert lesson.table() == [["1", "otter", "2 rounds", "6.00"]]


def test_a_closed_door_keeps_out_whoever_was_removed(lesson, otter):
    lesson.owner.get(f"{lesson.home}/settings")
    lesson.owner.press("Close the door")
    assert lesson.join("otter", otter).page.status == 422
    assert otter.get(lesson.home).status == 403


def test_being_let_in_under_another_name_erases_nothing(lesson, new_visitor):
    ada, _ = lesson.join("otter", new_visitor("Ada")), lesson.join("heron")
    lesson.start()
    lesson.solve(ada, 9)
    lesson.leave(ada)
    lesson.ask_for("heron", ada)
    lesson.owner.press("Let them in", on=lesson.room())
    assert lesson.results() == [("heron", 1, "not played"), ("otter", 1, "solved")]


@pytest.mark.usefixtures("otter")
def test_a_name_without_results_takes_no_room_and_is_free_again(lesson, monkeypatch):
    monkeypatch.setattr(group_members, "MOST_MEMBERS", 2)
    for name in ("heron", "heron", "wren"):
        assert "You have left" in lesson.leave(lesson.join(name)).text
    lesson.join("lynx")
    assert "This group is full" in lesson.join("vole").page.texts("#refusal")[0]
