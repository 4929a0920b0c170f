from tests.hosting.stored import contents
from tests.pages.groups.lesson import CODE, Lesson
from tests.polling import poll
from webapp.storage.database import writing
from webapp.storage.players import guests


def delete_player(visitor):
    asked = visitor.get("/player/delete")
    return visitor.press("Delete for good", on=asked)


def test_the_owner_is_told_how_to_get_back_in(lesson, visitor):
    assert "Take a name" in lesson.room().texts(".way-back")[0]
    code = lesson.owner.take_name("Miss")
    room = lesson.owner.follow("Back to the board")
    assert room.texts(".way-back") == []
    assert code not in room.html
    lesson.owner.get("/player/device")
    visitor.get(lesson.owner.press("Show the QR code").texts("#link")[0])
    visitor.press("Yes, that is me")
    assert "Start a round" in visitor.get(lesson.home).text


def test_a_group_belongs_to_its_player_and_not_to_their_browser(lesson):
    room = lesson.room()
    lesson.owner.add_player("Ben")
    assert lesson.room().status == 403
    lesson.owner.press("Start a round", on=room)
    lesson.owner.get("/groups")
    assert lesson.owner.press("Switch to the guest").texts(".group-list bdi") == ["Maths club"]
    assert "Nobody has joined yet" in lesson.room().text


def test_the_owner_renames_a_member_and_the_group(lesson):
    rude, _ = map(lesson.join, ("rude", "heron"))
    waiting = rude.page
    lesson.open_member("rude")
    assert "already called heron" in lesson.owner.press("Rename", name="Heron").texts("#refusal")[0]
    lesson.owner.press("Rename", name="otter")
    assert poll(rude, waiting).headers["HX-Redirect"] == lesson.home
    assert "at most 60" in lesson.owner.press("Change the title", title="x" * 61).texts("#refusal")[0]
    lesson.owner.press("Change the title", title="5B")
    assert rude.get(lesson.home).texts("h1, .waiting-card h2") == ["5B", "You are in, otter"]


def test_a_removed_member_plays_no_more(lesson):
    otter = lesson.join("otter")
    lesson.start()
    board = lesson.play(otter, "1111")
    asked = lesson.open_member("otter")
    for _double_tap in range(2):
        assert lesson.owner.press("Remove", on=asked).status == 200
    assert poll(otter, board).headers["HX-Redirect"] == lesson.home
    assert otter.press("Guess", on=board, guess=CODE).status == 403


def test_a_group_is_handed_on_but_a_typed_code_stays_its_makers(lesson):
    otter = lesson.join("otter")
    lesson.join("Miss", lesson.owner)
    room = lesson.start(secret=CODE)
    asked = lesson.open_member("otter")
    for _double_tap in range(2):
        assert lesson.owner.press("Make them the owner", on=asked).status == 200
    assert poll(lesson.owner, room).headers["HX-Redirect"] == lesson.home
    assert lesson.owner.press("End the round", on=room).status == 403
    assert "this time you watch" in lesson.room().text
    assert "Play it yourself" in otter.get(lesson.home).text
    assert "The code was" in otter.press("End the round").text


def test_a_member_renames_themself_and_nobody_else(lesson):
    otter, heron = map(lesson.join, ("otter", "heron"))
    lesson.start()
    lesson.solve(otter, 2)
    board = heron.get(lesson.home)
    settings = otter.get(f"{lesson.home}/settings")
    assert "already called heron" in otter.press("Rename", name="Heron").texts("#refusal")[0]
    otter.press("Rename", name="Otto")
    assert poll(heron, board).status == 204
    fields = heron.get(f"{lesson.home}/settings").form("Rename")[1]
    assert heron.post(settings.form("Rename")[0], fields | {"name": "rude"}).status == 403
    assert lesson.results() == [("heron", 1, "not played"), ("Otto", 1, "solved")]


def test_a_member_leaves(lesson):
    otter = lesson.join("otter")
    asked = otter.get(f"{lesson.home}/settings")
    for _double_tap in range(2):
        assert otter.press("Leave", on=asked).texts("h1") == ["Groups"]
    assert otter.page.texts(".group-list") == lesson.room().texts(".tile") == []


def test_deleting_a_group_leaves_nothing_of_it(lesson, database_url):
    otter, _ = lesson.join("otter"), lesson.ask_for("otter")
    lesson.start()
    board = lesson.play(otter, "1111")
    asked = lesson.owner.get(f"{lesson.home}/settings")
    for _double_tap in range(2):
        assert lesson.owner.press("Delete it for everyone", on=asked).texts("h1") == ["Groups"]
    assert poll(otter, board).headers["HX-Redirect"] == lesson.home
    assert otter.get(lesson.home).status == otter.get(lesson.link).status == 404
    stored = contents(database_url)
    tables = ("groups", "members", "seat_requests", "group_rounds", "challenges", "games", "invitations")
    assert not any(stored[table] for table in tables)
    assert len(stored["players"]) == len(stored["sign_ins"]) == 3


def test_deleting_a_player_takes_their_name_and_games_out_of_groups(lesson, new_visitor, database_url):
    ada = lesson.join("otter", new_visitor("Ada"))
    lesson.start()
    lesson.solve(ada, 2)
    lesson.leave(ada)
    lesson.play(lesson.join("Ada", ada), "1111")
    room = lesson.room()
    delete_player(ada)
    assert "0 of 0" in poll(lesson.owner, room).html
    assert "otter" not in str(stored := contents(database_url))
    assert stored["games"] == stored["member_totals"] == []


def test_an_owner_is_not_deleted_until_the_group_is_handed_on(new_visitor):
    miss = new_visitor("Miss")
    old_form = miss.get("/player/delete")
    lesson = Lesson(new_visitor, owner=miss)
    otter = lesson.join("otter")
    for page in (miss.get("/player/delete"), miss.press("Delete for good", on=old_form)):
        assert (page.texts("main li"), page.texts("main button")) == (["Maths club"], [])
    assert page.status == 409
    lesson.hand_on("otter")
    assert "are deleted" in delete_player(miss).text
    assert "Start a round" in otter.get(lesson.home).text


def test_guests_who_own_or_sit_in_a_group_are_not_swept_away(lesson, app, clock, database_url):
    lesson.join("otter")
    lesson.ask_for("otter")
    for _first_noted_then_expired in range(2):
        with app.app_context(), writing():
            guests.remove_expired(clock().date())
        clock.advance(days=500)
    stored = contents(database_url)
    assert [len(stored[table]) for table in ("groups", "members", "seat_requests")] == [1, 1, 0]
