import pytest

from tests.pages.matches.moves import hide, play_classic, start, table, turn
from tests.pages.players.tables import match_records


def switches(visitor):
    return [each for each in visitor.get("/hotseat").texts(".menu button") if each.startswith("Switch")]


def test_the_untouched_form_starts_a_classic_match_for_two_guests(visitor):
    visitor.get("/hotseat")
    page = visitor.press("Start")
    assert page.texts("h1") == ["Player 1 against Player 2"]
    assert [row[0] for row in table(page)] == ["Player 1", "Player 2"]
    assert "Round 1 of 2 · Classic · Standard" in page.text
    assert switches(visitor) == []


def test_typed_names_join_the_browser_and_are_the_next_defaults(visitor):
    start(visitor, " heron ", "李")
    assert switches(visitor) == ["Switch to heron", "Switch to 李"]
    assert [field["value"] for field in visitor.page.soup.select("[name=name]")] == ["heron", "李"]


def test_a_typed_name_finds_a_player_of_this_browser(new_visitor):
    visitor = new_visitor("Zoë")
    start(visitor, "ZOË", "otter")
    assert table(visitor.page)[0][0] == "Zoë"


def test_somebody_elses_name_plays_as_a_guest(new_visitor, visitor):
    new_visitor("otter")
    start(visitor)
    assert "otter belongs to a player who is not signed in here" in visitor.page.text
    assert [row[0] for row in table(visitor.page)] == ["heron", "otter guest"]
    assert switches(visitor) == ["Switch to heron"]


def test_the_form_states_its_options_and_remembers_them(visitor):
    assert visitor.get("/hotseat").texts("#chosen") == ["Classic · Standard · 2 rounds"]
    start(visitor, format="duel", level="easy", rounds="3", by_hand="yes")
    page = visitor.get("/hotseat")
    assert page.texts("#chosen") == ["Duel · Easy · 3 rounds · key pegs by hand"]
    assert [each["value"] for each in page.soup.select("#options [checked]")] == ["duel", "easy", "yes"]
    assert page.texts("[name=rounds] [selected]") == ["3"]


def test_two_phones_is_one_tap(visitor):
    visitor.get("/hotseat")
    assert turn(visitor.press("Two phones")) == "Invitation sent"


class TestTicks:
    def test_only_that_seat_has_them_also_in_the_rematch(self, visitor):
        start(visitor, format="duel", rounds="1", ticks="2")
        pages = [hide(visitor, "1234", "6543"), visitor.guess("6543")]
        visitor.guess("1111")
        visitor.press("Rematch")
        pages.append(hide(visitor, "1234", "6543"))
        assert [(turn(page), bool(page.soup.select("#ticks"))) for page in pages] == [
            ("heron to guess", False),
            ("otter to guess", True),
            ("otter to guess", True),
        ]

    def test_the_match_says_so_and_stays_off_the_leaderboard(self, visitor):
        play_classic(visitor, ticks="2")
        assert [row[0] for row in table(visitor.page)] == ["heron", "otter with ticks"]
        assert "stays off the leaderboard" in visitor.page.text
        assert match_records(visitor) == []


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"first": "Otter"}, "must differ"),
        ({"first": "player 2", "second": ""}, "must differ"),
        ({"second": "x" * 25}, "at most 24"),
        ({"second": "\u200b"}, "visible character"),
        ({"screens": "3"}, "one screen or on two"),
        ({"rounds": "3"}, "even number"),
        ({"rounds": "many"}, "1 to 10"),
        ({"format": "blitz"}, "Classic or Duel"),
        ({"level": "custom", "pegs": "11"}, "2 to 10 pegs"),
        ({"level": "custom", "pegs": "6", "by_hand": "yes"}, "named levels"),
    ],
)
def test_a_refused_form_keeps_what_was_typed_and_stores_nothing(visitor, fields, reason):
    start(visitor, **fields)
    assert visitor.page.status == 422
    assert reason in visitor.page.texts("#refusal")[0]
    assert visitor.page.soup.select_one("[name=name]")["value"] == fields.get("first", "heron")
    assert switches(visitor) == []
    assert "Still to finish" not in visitor.page.text


def test_a_form_sent_twice_starts_one_match(visitor):
    form = visitor.get("/hotseat")
    for _ in range(2):
        visitor.press("Start", on=form, name=["heron", "otter"])
    assert len(visitor.get("/hotseat").texts(".matches li")) == 1


def test_a_guests_solo_games_go_to_neither_name(visitor):
    visitor.finish(4)
    start(visitor)
    assert "heron" not in visitor.get("/leaderboard").texts("main")[0]


def test_after_a_match_the_player_page_is_its_first_players(visitor):
    play_classic(visitor)
    assert "You are playing as heron now" in visitor.page.text
    page = visitor.get("/player")
    assert (page.texts("h1"), "as a guest" in page.text) == (["heron"], False)


def test_a_match_does_not_take_the_path_from_a_guest_who_has_begun_it(visitor):
    visitor.get("/learn/path/read")
    visitor.press("Start")
    assert "take it first" in visitor.get("/hotseat").text
    play_classic(visitor)
    assert "You are playing as" not in visitor.page.text


def test_a_match_does_not_take_the_board_from_a_guest_with_games(visitor):
    visitor.begin("1234", "1111")
    play_classic(visitor)
    assert "Guess 1: 1 1 1 1" in visitor.get("/?level=standard").text
    assert visitor.get("/player").texts(".matches b") == ["heron against otter"]
    assert visitor.page.texts(".housemate a") == ["heron", "otter"]


def test_a_player_made_here_is_one_step_from_another_device(visitor, new_visitor):
    play_classic(visitor)
    phone = new_visitor()
    phone.get(visitor.press("Use otter on another device").texts("#link")[0])
    assert "otter" in phone.page.texts("h1")[0]


def test_switching_player_stays_at_the_match(new_visitor):
    visitor = new_visitor("heron")
    address = start(visitor)
    hide(visitor, "1234")
    assert visitor.press("Switch to otter").response.request.path == address
    assert "The code was 1 2 3 4" in visitor.guess("1234").text


def test_the_page_leads_to_every_way_of_playing_together(visitor):
    links = [link["href"] for link in visitor.get("/hotseat").soup.select(".ways a")]
    assert links == ["/challenge", "/groups", "/join", "/hotseat/print"]


def test_a_custom_board_can_be_played(visitor):
    start(visitor, level="custom", digits="12", pegs="2", turns="1", repeats="no")
    hide(visitor, "ab")
    assert "was not solved, which counts as 2 guesses" in visitor.guess("ba").text


def test_names_stay_text(visitor):
    address = play_classic(visitor, "<b>x</b>", '"><i>y')
    for place in (address, f"{address}/rounds/1", "/hotseat", "/leaderboard/two-players", "/players/2"):
        page = visitor.get(place)
        assert "<b>x</b>" in page.text
        assert "<b>x" not in page.html
        assert "<i>y" not in page.html


def test_a_rematch_keeps_the_terms_and_lets_the_other_player_open(visitor):
    start(visitor, format="duel", rounds="1", level="easy")
    hide(visitor, "1234", "4321")
    end = visitor.guess("4321", "1111")
    for _ in range(2):
        page = visitor.press("Rematch", on=end)
    assert turn(page) == "otter to make a code"
    assert "Round 1 of 1 · Duel · Easy" in page.text
    assert visitor.get("/hotseat").texts(".matches .badge") == ["Resume"]


def test_blank_sheets_follow_the_level(visitor):
    page = visitor.get("/hotseat/print?level=super")
    assert "Five digits from 1 to 8" in page.text
    assert "or 13 if you did not solve the code. The lower total wins." in page.text
    assert "1 2 3 4 5, then 1 1 2 2 2 draws ●○." in page.text
    assert [len(sheet.select(".row")) for sheet in page.soup.select(".sheet")] == [12] * 6


def test_the_address_for_changing_screens_leads_to_the_ways_out(visitor):
    address = start(visitor)
    page = visitor.get(f"{address}/screens")
    assert (page.status, page.texts("main")) == (200, visitor.get(f"{address}/leave").texts("main"))
