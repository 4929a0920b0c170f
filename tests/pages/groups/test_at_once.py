"""Posts that race. On PostgreSQL only the group's lock keeps them apart."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial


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


def test_no_game_stays_open_in_a_round_that_ends_as_it_begins(lesson):
    pupils = [lesson.join(f"Pupil {number}") for number in range(6)]
    for _ in range(3):
        lesson.start()
        for pupil in pupils:
            pupil.get(lesson.home)
        guesses = (partial(pupil.guess, "1111") for pupil in pupils)
        pages = together(*guesses, partial(lesson.owner.press, "End the round"))
        assert max(page.status for page in pages) < 500
    assert {row["result"] for row in lesson.download()} <= {"not played", "not finished"}
