"""A group on a device whose player changes."""

import pytest

from tests.pages.groups.lesson import CODE, MISSES, Lesson


def test_a_switch_in_a_round_says_whose_seat_it_is_and_loses_nothing(lesson, new_visitor):
    tablet = new_visitor("heron")
    tablet.add_player("otter")
    lesson.join("Ada", tablet)
    lesson.start()
    lesson.play(tablet, "1111")
    page = tablet.press("Switch to heron")
    assert (page.status, "otter is in this group. Switch" in page.text) == (403, True)
    assert len(tablet.press("Switch to otter").texts(".played")) == 1


def test_a_group_made_as_a_guest_comes_along_with_a_recovery_code(lesson, new_visitor):
    elsewhere = new_visitor()
    code = elsewhere.take_name("Miss")
    lesson.start(secret=CODE)
    lesson.owner.follow("Take a name")
    lesson.owner.follow("Use your recovery code")
    lesson.owner.press("Recover", code="wrong")
    lesson.owner.press("Recover", code=code)
    for device in (lesson.owner, elsewhere):
        assert device.get("/groups").texts(".group-list bdi") == ["Maths club"]
        assert "End the round" in device.get(lesson.home).text
        assert device.get(f"{lesson.home}/rounds/1/play").status == 403  # She typed its code.


def test_a_group_made_as_a_guest_comes_along_with_a_link_from_another_device(lesson, new_visitor):
    elsewhere = new_visitor("Miss")
    elsewhere.get("/player/device")
    lesson.owner.get(elsewhere.press("Show the QR code").texts("#link")[0])
    lesson.owner.press("Yes, that is me")
    assert "Start a round" in elsewhere.get(lesson.home).text


def test_a_group_stays_with_the_guest_when_another_player_is_added(lesson, new_visitor):
    lesson.owner.get("/player/add")
    lesson.owner.follow("Use their recovery code")
    lesson.owner.press("Recover", code=new_visitor().take_name("heron"))
    assert "guest is in this group. Switch" in lesson.room().text
    assert lesson.owner.press("Switch to the guest").texts("h1") == ["Maths club"]


def test_a_guests_name_in_a_group_goes_only_to_a_player_who_claims_it(lesson, new_visitor):
    tablet = lesson.join("otter")
    tablet.recover(new_visitor().take_name("Ben"))
    assert tablet.get(lesson.home).status == 403
    tablet.press("Switch to the guest")
    tablet.get("/player/name")
    assert tablet.follow("Use your recovery code").texts("main .choice") == ["I am otter in Maths club"]
    tablet.press("Recover", code=(ada := new_visitor()).take_name("Ada"))
    assert "You are in, otter" in ada.get(lesson.home).text


def test_someone_else_is_a_fresh_guest_and_the_first_can_ask_to_come_back(lesson, new_visitor):
    other = Lesson(new_visitor, title="Chess")
    tablet = other.join("otter", lesson.join("otter"))
    lesson.start()
    lesson.solve(tablet, 3)
    door = tablet.get(lesson.link)
    for _double_tap in range(2):
        assert tablet.press("I am someone else", on=door).texts("h1") == ["Join Maths club"]
    assert "Guess 1:" not in tablet.press("Join", name="heron").text
    assert "Switch to" not in tablet.page.text
    assert tablet.get(other.home).status == 403

    assert "on no device" in lesson.hand_on("otter").text
    otter = lesson.ask_for("otter")
    lesson.room()
    lesson.owner.press("Let them in")
    assert "Solved in 3" in otter.get(lesson.home).text


def test_a_guest_who_makes_way_keeps_their_own_games_and_groups(lesson):
    tablet = lesson.join("otter")
    tablet.get("/daily")
    tablet.guess("4561")
    lesson.hand_on("otter")
    lesson.join("heron", lesson.make_way(tablet))
    assert "Start a round" not in tablet.get(lesson.home).text
    assert tablet.get(f"{lesson.home}/leaderboard").texts("#daily-results bdi") == ["otter"]
    assert "Guess 1:" not in tablet.get("/daily").text
    assert "Guess 1: 4 5 6 1" in tablet.press("Switch to otter").text
    assert "Start a round" in tablet.get(lesson.home).text


def test_the_door_of_another_group_asks_too_and_a_named_player_makes_way(lesson, new_visitor):
    other = Lesson(new_visitor, title="Chess")
    for name, device in (("otter", other.join("otter")), ("Ada", new_visitor("Ada"))):
        assert f"Not {name}?" in device.get(lesson.link).text
        lesson.join(f"not {name}", lesson.make_way(device))
        assert device.get("/groups").texts(".group-list bdi") == ["Maths club"]
    assert device.press("Switch to Ada").texts(".group-list bdi") == []


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("way_out", ["leaves", "is removed", "moves to another device"])
def test_a_new_name_on_a_used_tablet_is_a_new_member_with_nothing(lesson, way_out, is_named):
    tablet = lesson.join("otter")
    if is_named:
        tablet.take_name("otter")
    tablet.get("/daily")
    tablet.guess("4561")
    lesson.start()
    lesson.play(tablet, "1111")
    lesson.end()
    lesson.start()
    lesson.play(tablet, *MISSES)
    if way_out == "leaves":
        lesson.leave(tablet)
    elif way_out == "is removed":
        lesson.remove("otter")
    else:
        lesson.ask_for("otter")
        lesson.owner.press("Let them in", on=lesson.room())

    board = lesson.join("heron", tablet).page
    assert ("The code was" in board.text, "You play as heron" in board.text) == (False, True)
    assert ("To be otter again, use the menu." in board.text) == is_named
    assert lesson.results() == [
        ("heron", 1, "not played"),
        ("otter", 1, "not finished"),
        ("heron", 2, "not played"),
        ("otter", 2, "not solved"),
    ]
    assert "heron" not in tablet.get(f"{lesson.home}/leaderboard").texts("#daily-results bdi")


@pytest.mark.parametrize("is_deleted", [True, False])
def test_whoever_is_shut_out_is_not_led_back_to_the_round(lesson, is_deleted):
    ada = lesson.join("Ada")
    lesson.start()
    lesson.play(ada, "1111")
    lesson.remove("Ada")
    if is_deleted:
        lesson.owner.press("Delete it for everyone")
    (way_on,) = ada.get(lesson.home).soup.select("main a")
    assert ada.get(way_on["href"]).status == 200


def test_the_menu_tells_the_guests_of_a_tablet_apart(lesson):
    tablet = lesson.join("otter")
    tablet.finish(3)
    lesson.join("heron", lesson.make_way(tablet))
    assert tablet.press("Switch to otter").texts(".menu summary bdi") == ["otter"]
    lesson.join("wren", lesson.make_way(tablet))
    assert tablet.page.texts(".menu [name=player]") == ["Switch to otter", "Switch to heron"]


def test_a_tablet_keeps_nothing_of_a_pupil_who_left_and_came_back_on_another(lesson):
    tablet = lesson.join("otter")
    lesson.start()
    lesson.solve(tablet, 3)
    tablet.get("/daily")
    tablet.guess("4561")
    lesson.leave(tablet)
    lesson.ask_for("otter")
    lesson.room()
    lesson.owner.press("Let them in")
    lesson.join("heron", tablet)
    assert "heron" not in lesson.owner.get(f"{lesson.home}/leaderboard").texts("#daily-results bdi")


@pytest.mark.parametrize("way_out", ["erased", "moved, then erased", "left, and the name was taken"])
def test_a_new_name_has_nothing_of_a_pupil_whose_name_is_no_more(lesson, way_out):
    tablet = lesson.join("otter")
    tablet.get("/daily")
    tablet.guess("4561")
    if way_out.startswith("moved"):
        lesson.ask_for("otter")
        lesson.owner.press("Let them in", on=lesson.room())
    if way_out.endswith("erased"):
        lesson.open_member("otter")
        lesson.owner.press("Erase for good")
        assert tablet.get(lesson.home).status == 403
    else:
        lesson.leave(tablet)
        lesson.join("otter")

    lesson.join("heron", tablet)
    assert "heron" not in lesson.owner.get(f"{lesson.home}/leaderboard").texts("#daily-results bdi")
    assert "Guess 1:" not in tablet.get("/daily").text
    assert "Guess 1: 4 5 6 1" in tablet.press("Switch to the guest").text


@pytest.fixture
def handed_over(lesson):
    """otter has solved the open round and made way. heron has joined, and switched to otter in the menu."""
    tablet = lesson.join("otter")
    tablet.finish(2)
    lesson.start()
    lesson.solve(tablet, 3)
    lesson.join("heron", lesson.make_way(tablet))
    tablet.press("Switch to otter")
    return tablet


def test_the_menu_leads_to_an_earlier_pupils_name_only_by_the_owners_leave(lesson, handed_over):
    tablet = handed_over
    for page in ("", "/rounds/1", "/rounds/1/play", "/leaderboard"):
        assert tablet.get(lesson.home + page).status == 403
        assert "Switch to them" not in tablet.page.text
    assert "I am otter" not in tablet.get("/player/recover").text
    assert "on no device" in lesson.hand_on("otter").text

    lesson.ask_for("otter", tablet)
    assert "Solved in 3" not in tablet.get(lesson.home).text
    lesson.owner.press("Let them in", on=lesson.room())
    assert "Solved in 3" in tablet.get(lesson.home).text
    assert "Solved in 2" in tablet.get("/").text


@pytest.mark.parametrize("takes_a_name", [True, False])
def test_a_pupil_who_made_way_can_join_again_as_a_new_member(lesson, handed_over, takes_a_name):
    if takes_a_name:
        handed_over.take_name("Ada")
    assert "You play as wren" in lesson.join("wren", handed_over).page.text
    assert ("otter", 1, "solved") in lesson.results()


def test_a_named_player_who_comes_back_under_their_own_name_is_still_that_player(lesson, visitor):
    visitor.take_name("otter")
    lesson.leave(lesson.join("rude", visitor))
    lesson.join("Otter", visitor)
    assert visitor.get("/player").texts("h1") == ["otter"]


def test_the_next_pupil_who_taps_a_rival_does_not_become_the_last_one(lesson, new_visitor):
    tablet = lesson.join("vole", lesson.make_way(lesson.join("heron", new_visitor("heron"))))
    form = tablet.get("/hotseat")
    tablet.press("Start", name=form.attributes("input[name=name]")["value"], rival="careful")
    assert "You are in, vole" in tablet.get(lesson.home).text
