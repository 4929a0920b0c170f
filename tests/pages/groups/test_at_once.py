"""Posts that race. On PostgreSQL only locks keep them apart."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.pages.matches.test_two_screens import delete_player
from tests.racing import interrupted
from webapp.storage.games import games
from webapp.storage.groups import ownership


def together(*steps):
    barrier = threading.Barrier(len(steps))

    def run(step):
        barrier.wait()
        return step()

    with ThreadPoolExecutor(len(steps)) as pool:
        return list(pool.map(run, steps))


def test_one_name_goes_to_one_of_those_who_type_it_together(lesson, new_visitor):
    pupils = [new_visitor() for _ in range(6)]
    for pupil in pupils:
        pupil.get(lesson.link)
    pages = together(*(partial(pupil.press, "Join", name="otter") for pupil in pupils))
    assert sorted(page.status for page in pages) == [200] + [422] * 5


def test_a_round_that_ends_during_a_first_guess_leaves_no_game_open(lesson):
    otter = lesson.join("otter")
    lesson.start()
    with interrupted(games, "start", by=partial(lesson.owner.press, "End the round")):
        lesson.play(otter, "1111")
    assert [row["result"] for row in lesson.download()] == ["not finished"]


def test_a_player_who_is_being_brought_a_group_is_not_deleted(lesson, new_visitor):
    code = (elsewhere := new_visitor()).take_name("Miss")
    with interrupted(ownership, "bring_along", by=partial(delete_player, elsewhere), status=409):
        assert lesson.owner.recover(code).status == 200
    assert "Start a round" in elsewhere.get(lesson.home).text
