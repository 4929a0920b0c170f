"""A group on a device whose player changes."""

import pytest


def test_a_switch_in_a_round_says_whose_seat_it_is_and_loses_nothing(lesson, new_visitor):
    tablet = new_visitor("heron")
    tablet.add_player("otter")
    lesson.join("Ada", tablet)
    lesson.start()
    lesson.play(tablet, "1111")
    page = tablet.press("Switch to heron")
    assert (page.status, "heron is not in this group, but otter is." in page.text) == (403, True)
    assert len(tablet.press("Switch to otter").texts(".played")) == 1


def test_a_guest_who_signs_in_is_told_how_to_get_their_group_back(lesson, new_visitor):
    lesson.owner.recover(new_visitor().take_name("heron"))
    assert "heron is not in this group, but the guest is." in lesson.room().text
    assert lesson.owner.press("Switch to the guest").texts("h1") == ["Maths club"]


@pytest.mark.parametrize("is_deleted", [True, False])
def test_whoever_is_shut_out_is_not_led_back_to_the_round(lesson, is_deleted):
    ada = lesson.join("Ada")
    lesson.start()
    lesson.play(ada, "1111")
    lesson.open_member("Ada")
    lesson.owner.press("Remove")
    if is_deleted:
        lesson.owner.press("Delete it for everyone")
    (way_on,) = ada.get(lesson.home).soup.select("main a")
    assert ada.get(way_on["href"]).status == 200
