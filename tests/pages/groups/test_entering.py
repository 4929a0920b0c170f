from tests.pages.groups.lesson import CODE, Lesson
from tests.polling import poll
from webapp.storage.groups import group_members, groups


def test_a_member_is_in_after_two_screens(lesson, visitor):
    short_code = lesson.room().texts("#short-code")[0]
    visitor.get("/join")
    assert visitor.press("Next", code=short_code.lower()).texts("h1") == ["Join Maths club"]
    assert "You are in, otter" in visitor.press("Join", name="  otter ").text
    assert lesson.room().texts(".tile") == ["otter"]


def test_opening_the_link_takes_no_seat_and_a_double_tap_takes_one(lesson, visitor):
    door = visitor.get(lesson.link)
    assert lesson.room().texts(".tile") == []
    for _ in range(2):
        assert "You are in, otter" in visitor.press("Join", on=door, name="otter").text
    assert lesson.room().texts(".tile") == ["otter"]


def test_a_named_player_joins_with_one_tap(lesson, new_visitor):
    ada = new_visitor("Ada")
    ada.get(lesson.link)
    assert "You are in, Ada" in ada.press("Join").text
    assert ada.get("/groups").texts(".group-list a") == ["Maths club"]


def test_a_name_need_only_be_unique_in_its_group_and_stays_there(lesson, new_visitor):
    new_visitor("Heron")
    heron = lesson.join("heron")
    assert "You are in, heron" in Lesson(new_visitor).join("heron").page.text
    twin = lesson.join("HERON").page
    assert (twin.status, twin.texts("#refusal")) == (422, ["Someone in this group is already called heron."])
    assert "at most 24" in lesson.join("x" * 25).page.texts("#refusal")[0]

    lesson.start()
    key = lesson.solve(heron, 2).soup.select_one("a[href*='/members/']")["href"]
    assert heron.get(key).status < 400
    for address in ("/leaderboard", "/player", "/daily", "/"):
        page = heron.get(address)
        assert "heron" not in page.html
        assert "3 6 3 2" not in page.text


def test_a_wiped_member_is_let_back_into_the_seat_and_nothing_else(lesson, new_visitor):
    ada, wiped = new_visitor("Ada"), new_visitor()
    ada.finish(3)
    lesson.join("otter", ada)
    lesson.start()
    lesson.play(ada, "1111")

    wiped.get(lesson.link)
    wiped.follow("I was here before")
    asking = wiped.press("otter")
    assert wiped.get(f"{lesson.home}/leaderboard").status == 403
    assert poll(wiped, asking).status == 204
    assert asking.texts("#request-number")[0] in lesson.room().texts(".request")[0]
    lesson.owner.press("Let them in")

    assert poll(wiped, asking).headers["HX-Redirect"] == lesson.home
    assert "Guess 1: 1 1 1 1" in wiped.get(lesson.home).text
    assert "Solved in 2" in wiped.guess(CODE).text
    assert "Ada" not in wiped.get("/player").text
    assert ada.get(lesson.home).texts("h1") == ["otter now plays on another device"]
    assert ada.get(f"{lesson.home}/leaderboard").status == 403
    assert ada.get("/player").texts("h1") == ["Ada"]


def test_of_two_who_ask_for_one_name_only_the_one_let_in_gets_it(lesson):
    lesson.join("otter")
    askers = {asker.page.texts("#request-number")[0]: asker for asker in map(lesson.ask_for, ["otter"] * 2)}
    first = lesson.room().texts(".request strong")[1]
    lesson.owner.press("Let them in")
    assert lesson.owner.page.texts(".request") == []
    assert "You are in, otter" in askers.pop(first).get(lesson.home).text
    assert askers.popitem()[1].get(lesson.home).texts("h1") == ["You were not let in as otter"]


def test_an_asker_cannot_swap_names_under_the_owners_finger(lesson):
    lesson.join("otter")
    heron, sly = lesson.join("heron"), lesson.ask_for("otter")
    shown = lesson.room()
    lesson.ask_for("heron", sly)
    lesson.owner.press("Let them in", on=shown)
    assert "You are in, heron" in heron.get(lesson.home).text


def test_whoever_is_turned_away_is_told_so_and_can_ask_again(lesson):
    lesson.join("otter")
    asker = lesson.ask_for("otter")
    asking, room = asker.page, lesson.room()
    assert lesson.owner.press("Not them", on=room).texts(".request") == []
    assert poll(asker, asking).headers["HX-Redirect"] == lesson.home
    assert asker.get(lesson.home).texts("h1") == ["You were not let in as otter"]
    assert "no longer asking" in lesson.owner.press("Let them in", on=room).text
    assert asker.get(f"{lesson.home}/leaderboard").status == 403
    assert lesson.ask_for("otter", asker).page.texts("#request-number")[0] in lesson.room().text


def test_the_owner_sees_a_request_on_every_page_of_the_group(lesson):
    lesson.join("otter")
    lesson.join("Miss", lesson.owner)
    lesson.start()
    addresses = [lesson.home + each for each in ("/leaderboard", "/settings", "/rounds/1", "/rounds/1/play")]
    open_pages = [lesson.owner.get(address) for address in addresses]
    assert [poll(lesson.owner, page).status for page in open_pages] == [204] * 4
    asker = lesson.ask_for("otter")
    assert all("Let them in" in poll(lesson.owner, page).html for page in open_pages)
    assert all(lesson.owner.get(address).texts(".request") for address in addresses)
    assert lesson.owner.get("/groups").texts(".badge") == ["Someone asks to come in"]
    assert "Let them in" not in asker.get(lesson.home).text


def test_a_closed_door_shows_no_names_and_lets_only_members_return(lesson, visitor):
    lesson.join("otter")
    lesson.owner.get(f"{lesson.home}/settings")
    lesson.owner.press("Close the door")
    assert "otter" not in visitor.get(f"{lesson.link}?again").html
    assert "door is closed" in lesson.join("heron").page.texts("#refusal")[0]
    assert lesson.ask_for("Otter").page.texts("#request-number")
    lesson.owner.press("Open the door")
    assert "You are in" in lesson.join("heron").page.text


def test_changing_the_code_keeps_members_and_turns_askers_away(lesson, visitor):
    otter, asker, door = lesson.join("otter"), lesson.ask_for("otter"), visitor.get(lesson.link)
    lesson.owner.get(f"{lesson.home}/settings")
    [link] = lesson.owner.press("Change the code").texts("#link")
    assert visitor.press("Join", on=door, name="heron").status == 404
    assert [each.get(lesson.home).status for each in (otter, visitor)] == [200, 403]
    assert "You were not let in" in asker.get(lesson.home).text
    assert visitor.get(link).status == 200


def test_an_expired_code_locks_no_member_out_and_is_replaced(lesson, clock, visitor):
    otter = lesson.join("otter")
    clock.advance(days=15)
    assert (visitor.get(lesson.link).status, otter.get(lesson.home).status) == (404, 200)
    assert "has run out" in lesson.room().text
    assert visitor.get(lesson.owner.press("Get a new code").texts("#link")[0]).status == 200


def test_a_full_group_says_so(lesson, monkeypatch):
    assert group_members.MOST_MEMBERS >= 200
    monkeypatch.setattr(group_members, "MOST_MEMBERS", 1)
    lesson.join("otter")
    assert "This group is full" in lesson.join("heron").page.texts("#refusal")[0]
    assert lesson.ask_for("otter").page.status == 200


def test_making_a_group_twice_makes_one_and_there_is_a_most(visitor, monkeypatch):
    monkeypatch.setattr(groups, "MOST_OWNED", 1)
    form = visitor.get("/groups")
    assert "at least one visible" in visitor.press("Make the group", on=form, title=" ").texts("#refusal")[0]
    for _ in range(2):
        assert visitor.press("Make the group", on=form, title="<b>5B").texts("h1") == ["<b>5B"]
    assert len(visitor.get("/groups").texts(".group-list li")) == 1
    assert "which is the most" in visitor.press("Make the group", title="5C").texts("#refusal")[0]
