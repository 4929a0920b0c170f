"""Posts that race. On PostgreSQL only the group's lock keeps them apart."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from webapp.storage.games import games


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


def test_a_round_that_ends_during_a_first_guess_leaves_no_game_open(lesson, monkeypatch):
    otter, start = lesson.join("otter"), games.start
    lesson.start()
    ending = threading.Thread(target=lesson.owner.press, args=["End the round"])

    def start_slowly(*arguments):
        ending.start()
        ending.join(timeout=1)  # It can only wait for this guess.
        return start(*arguments)

    monkeypatch.setattr(games, "start", start_slowly)
    lesson.play(otter, "1111")
    ending.join()
    assert [row["result"] for row in lesson.download()] == ["not finished"]
