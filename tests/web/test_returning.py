"""Back leads to where you were."""

import pytest

BOARDS = [
    "/?level=standard&practice=yes",
    "/?level=easy",
    "/?level=custom&digits=7&pegs=3",
    "/daily",
    "challenge",
]


@pytest.fixture(params=BOARDS)
def board(request, new_visitor):
    if request.param != "challenge":
        return request.param
    maker = new_visitor()
    maker.get("/challenge")
    return maker.press("Draw a code at random").texts("#link")[0]


def test_a_detour_leads_back_to_its_own_tabs_board(visitor, board):
    page = visitor.get(board)
    visitor.get("/?level=standard")  # In another tab.
    visitor.page = page
    visitor.follow("How to play")
    assert visitor.follow("Back to the board").texts("h1") == page.texts("h1")
    visitor.follow("Take a name")
    visitor.press("Take this name", name="heron")
    assert visitor.follow("Back to the board").texts("h1") == page.texts("h1")


def test_any_other_page_leads_back_to_the_last_board_seen(visitor):
    assert "Back to the board" not in visitor.get("/nowhere").text
    visitor.get("/daily")
    visitor.get("/leaderboard")
    visitor.get("/nowhere")
    assert visitor.follow("Back to the board").texts("h1") == ["Daily #1"]


def test_a_board_that_has_gone_is_not_offered_again(visitor, new_visitor):
    visitor.get("/challenge")
    link = visitor.press("Draw a code at random").texts("#link")[0]
    friend = new_visitor()
    friend.get(link)
    visitor.press("Delete the challenge")
    assert friend.get(link).texts("main a") == ["Play a game"]


@pytest.mark.parametrize(
    "elsewhere", ["//example.org", "/\\example.org", "https://example.org", "/\t/example.org"]
)
def test_back_stays_on_this_site(visitor, elsewhere):
    page = visitor.get("/how-to-play", query_string={"back": elsewhere})
    assert not [link for link in page.soup.select("main a") if "example" in link["href"]]


@pytest.mark.parametrize(
    ("address", "leads_to"),
    [
        ("/leaderboard?level=easy&period=30-days", "/leaderboard?level=easy&period=30-days"),
        ("/?level=super&practice=yes", "/?level=super&practice=yes"),
        ("/player/delete", "/player?"),
    ],
)
def test_switching_player_stays_on_the_page(new_visitor, address, leads_to):
    tablet = new_visitor("heron")
    tablet.add_player("otter")
    tablet.get(address)
    assert tablet.press("Switch to heron").response.request.full_path == leads_to


def test_a_browser_may_keep_the_answer_to_a_post_whatever_its_cookies(visitor):
    refused = visitor.begin("3632", "12").response
    assert (refused.cache_control.no_store, "Cookie" in refused.headers["Vary"]) == (False, False)


@pytest.mark.parametrize("address", ["/daily/", "/challenge/", "/leaderboard/", "/daily/1/", "/hotseat/"])
def test_a_trailing_slash_makes_no_difference(visitor, address):
    assert visitor.get(address).status == 200
