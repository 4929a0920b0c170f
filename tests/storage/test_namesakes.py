import shutil

from tests.hosting.sample import FORMATS
from tests.hosting.stored import contents, execute


def test_an_upgrade_finds_whose_name_each_guest_borrowed(start_app, tmp_path):
    """A player who came after the match cannot have lent their name to it."""
    old = f"sqlite:///{shutil.copy(FORMATS / '0003.sqlite3', tmp_path)}"
    ada, ben = (each["id"] for each in contents(old)["players"] if each["name"] in {"Ada", "Bén 李"})
    execute(old, f"UPDATE players SET created_at = '2099-01-01 00:00:00' WHERE id = {ben}")
    for seat, name in enumerate(["ADA", "Bén 李"]):
        execute(
            old,
            f"UPDATE match_seats SET player_id = NULL, guest_name = '{name}' "
            f"WHERE match_id = 1 AND seat = {seat}",
        )
    start_app(database_url=old)
    assert [seat["likely_player_id"] for seat in contents(old)["match_seats"][:3]] == [ada, None, None]
