import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.names import BadNameError, name_key, read_name


@pytest.mark.parametrize(
    "name", ["O'Brien", "Zoë", "李", "<b>x</b>", "=1+1", "x" * 24, "می\u200cخواهم", "👨\u200d👩\u200d👧", "❤️"]
)
def test_a_name_stays_as_typed(name):
    assert read_name(f"  {name}\n") == name


@pytest.mark.parametrize(
    "twin", ["ZOË", "zoe\u0308", "Ｚｏë", "Z\u200boë", "\u202eZoë", "Zo\u00adë", "Zoë\u3164", "Z\u200doë"]
)
def test_look_alikes_are_the_same_name(twin):
    assert name_key(read_name(twin)) == name_key("Zoë")


def test_a_phones_apostrophe_is_the_same_name():
    assert name_key("O’Brien") == name_key("o'brien")


def test_accents_make_another_name():
    assert name_key("Zoe") != name_key("Zoë")


@pytest.mark.parametrize("blank", ["", "  ", "\u200b", "\u3164", "\u2800", "\u202e\u200d", "\x00", "\u0301"])
def test_a_name_cannot_be_blank(blank):
    with pytest.raises(BadNameError, match="visible"):
        read_name(blank)


def test_direction_changes_are_dropped():
    assert read_name("ab\u202ecd\u2066") == "abcd"


@pytest.mark.parametrize(("name", "reason"), [("x" * 25, "this has 25"), ("x" + "\u0301" * 30, "accents")])
def test_a_name_has_limits(name, reason):
    with pytest.raises(BadNameError, match=reason):
        read_name(name)


@given(st.text(max_size=12))
def test_a_name_once_read_reads_the_same_again(text):
    name = "x"
    with contextlib.suppress(BadNameError):
        name = read_name(text)
    assert read_name(name) == name
