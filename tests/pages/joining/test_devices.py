import pytest

from tests.hosting.stored import contents


@pytest.fixture
def ada(new_visitor):
    return new_visitor("Ada")


def show_link(visitor):
    visitor.get("/player/device")
    return visitor.press("Show the QR code").texts("#link")[0]


def playing(visitor):
    return visitor.get("/player").texts("h1")[0]


def test_the_link_signs_in_only_once_confirmed_and_only_once(ada, new_visitor, database_url):
    link, phone, late = show_link(ada), new_visitor(), new_visitor()
    assert link.rpartition("/")[2] not in str(contents(database_url))
    asked, asked_too = phone.get(link), late.get(link)
    assert "Play here as Ada?" in asked.text
    assert playing(phone) != "Ada"

    for _double_tap in range(2):
        assert phone.press("Yes, that is me", on=asked).texts(".notice")[0].startswith("Welcome back")
    assert playing(phone) == playing(ada) == "Ada"
    assert late.press("Yes, that is me", on=asked_too).status == late.get(link).status == 404
    assert playing(late) != "Ada"
    assert "another device now plays as Ada" in ada.get("/player/device").text


def test_the_link_lasts_ten_minutes(ada, visitor, clock):
    link = show_link(ada)
    clock.advance(minutes=9, seconds=59)
    asked = visitor.get(link)
    assert ada.get("/player/device").texts("#link") == [link]
    clock.advance(seconds=1)
    assert visitor.press("Yes, that is me", on=asked).status == 404
    assert ada.get("/player/device").texts("#link") == []


def test_a_new_link_or_signing_out_voids_the_last(ada, visitor):
    first = show_link(ada)
    second = ada.press("Get a new QR code").texts("#link")[0]
    assert (visitor.get(first).status, visitor.get(second).status) == (404, 200)
    ada.get("/player/sign-out")
    ada.press("Sign out now")
    assert visitor.get(second).status == 404


def test_only_a_browser_where_the_player_is_signed_in_makes_a_link(ada, new_visitor):
    adas_id = ada.get("/player/device").form("Show the QR code")[1]["whose"]
    ben = new_visitor("Ben")
    ben.get("/player/device")
    assert ben.press("Show the QR code", whose=adas_id).status == 403
    assert ben.get(f"/player/device?whose={adas_id}").status == 403


def test_a_guest_is_told_to_take_a_name(visitor):
    visitor.finish(3)
    assert visitor.get("/player/device").texts("main .button") == ["Take a name"]
