import pytest

from tests.hosting.stored import contents
from tests.pages.groups.lesson import Lesson


@pytest.fixture
def ada(new_visitor):
    visitor = new_visitor()
    visitor.code = visitor.take_name("Ada")
    visitor.finish(4)
    return visitor


def test_named_players_are_listed_and_searched(ada, new_visitor, command):
    new_visitor().finish(2)
    new_visitor("100% Bén")
    heading, *rows = (line.split(maxsplit=3) for line in command("players").output.splitlines())
    assert heading == ["Id", "Joined", "Games", "Name"]
    assert rows == [["1", "2030-03-01", "1", "Ada"], ["3", "2030-03-01", "0", "100% Bén"]]
    for text in ("BÉN", "%"):
        assert command("players", "--containing", text).output.splitlines()[1:] == [
            "      3  2030-03-01       0  100% Bén"
        ]


@pytest.mark.parametrize("who", ["Ada", " ADA ", "1", "id:1"])
def test_a_renamed_player_keeps_their_browser_and_games(ada, command, who):
    assert command("players", "rename", who, "Player One").output == "Ada is now Player One.\n"
    assert "Player One" in ada.get("/player").text
    assert "Ada" not in ada.get("/leaderboard").text
    assert "Player One" in ada.page.texts("main")[0]


def test_a_bad_or_taken_name_and_an_unknown_player_are_refused(ada, new_visitor, refusal, database_url):
    new_visitor("Ben")
    before = contents(database_url)
    assert "Another player is called ben already" in refusal("players", "rename", "Ada", "ben")
    assert "at most 24 characters" in refusal("players", "rename", "Ada", "x" * 25)
    for nobody in ("Cy", "77", "9" * 30, "\udcff"):
        assert "No player has the name or id" in refusal("players", "remove", nobody, "--yes")
    assert contents(database_url) == before


def test_a_name_that_is_another_players_id_is_not_guessed_at(ada, new_visitor, command, refusal):
    new_visitor("1")
    assert "Write id:2 for 1, or id:1 for Ada" in refusal("players", "remove", "1", "--yes")
    assert command("players", "remove", "id:2", "--yes").output == "1 and all their games are deleted.\n"


def test_removing_asks_first(ada, command, database_url):
    assert "Delete Ada (id 1)" in command("players", "remove", "Ada", input="n\n").output
    assert len(contents(database_url)["games"]) == 1
    assert command("players", "remove", "Ada", input="y\n").exit_code == 0
    assert [contents(database_url)[table] for table in ("players", "games", "standings")] == [[], [], []]
    assert "Guess 1: 1 1 1 1" in ada.begin("1234", "1111").text


def test_an_owner_is_removed_only_with_their_groups(ada, new_visitor, command, refusal, database_url):
    for title in ("Maths club", "5B"):
        Lesson(new_visitor, owner=ada, title=title).join("otter")
    before = contents(database_url)
    for options in ((), ("--yes",)):
        assert 'Ada owns these groups: "Maths club", "5B"' in refusal("players", "remove", "Ada", *options)
    assert (
        '("Maths club", "5B"), for good?'
        in command("players", "remove", "Ada", "--with-groups", input="n\n").output
    )
    assert contents(database_url) == before
    assert command("players", "remove", "Ada", "--with-groups", "--yes").exit_code == 0
    assert [contents(database_url)[table] for table in ("groups", "members")] == [[], []]


def test_a_new_recovery_code_replaces_the_old(ada, command, visitor):
    code = command("players", "code", "Ada").output.split()[-1]
    visitor.get("/player/recover")
    fields = {"csrf_token": visitor.page.soup.select_one("[name=csrf_token]")["value"]}
    assert visitor.post("/player/recover", fields | {"code": ada.code}).status == 422
    assert "Welcome back, Ada" in visitor.post("/player/recover", fields | {"code": code}).text
