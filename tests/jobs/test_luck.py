"""The luck of rated games, filled in off the request path."""

import threading
import time

import pytest
from sqlalchemy import select

from tests.solving import PATIENCE, do_all_background_work, warm_up
from webapp.app import create_app
from webapp.jobs import background, tasks
from webapp.jobs.process import worker
from webapp.jobs.turns import Lane
from webapp.rules import LEVELS
from webapp.solvers.catalogue import is_instant
from webapp.storage.database import db, writing
from webapp.storage.games import analysis
from webapp.storage.players import players
from webapp.storage.players.models import Standing
from webapp.storage.solver.models import HabitCost

KNUTHS_GAME = ("3632", "1122", "1344", "3526", "1462", "3632")


def waiting_games(app):
    with app.app_context():
        return analysis.pending(100)


def wait_until_counted(visitor):
    deadline = time.monotonic() + PATIENCE
    while "working out" in visitor.get("/player").text:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def stored(app, model):
    with app.app_context():
        return db.session.scalars(select(model)).all()


def test_a_restarted_server_fills_in_games_whose_review_nobody_opened(start_app, new_visitor):
    player = new_visitor("heron")
    for _ in range(3):
        player.begin(*KNUTHS_GAME)
    assert "working out 3 games" in player.get("/player").text
    do_all_background_work(start_app())
    for address in ("/player", "/leaderboard?more=yes"):
        page = player.get(address)
        assert "4.49" in page.text  # 4.3403 for perfect play, and 0.1471 in costs.
        assert "working out" not in page.text


def test_just_the_finished_rated_games_with_exact_reviews_wait(app, visitor):
    keys = {level: visitor.finish(2, level) for level in LEVELS}
    visitor.begin("3632", "1122")
    visitor.begin("3632", "3632", address="/?level=standard&practice=yes")
    exact = {key for level, key in keys.items() if is_instant(LEVELS[level].rules)}
    assert {game.key for game in waiting_games(app)} == exact


def test_bulls_and_cows_has_its_luck_taken_out_too(app, visitor):
    visitor.begin("5678", "5678", address="/?level=bulls-and-cows")
    do_all_background_work(app)
    (standing,) = stored(app, Standing)
    assert standing.without_luck == pytest.approx(26274 / 5040, abs=1e-4)
    assert "5.21" in visitor.get("/player?level=bulls-and-cows").text


def test_stopping_does_not_wait_for_the_worker(app, visitor, caplog):
    visitor.finish(3)
    ahead = worker.submit(Lane.BACKGROUND, time.sleep, PATIENCE)
    try:
        background.of(app).start()
        time.sleep(0.3)
        background.of(app).stop()
        assert not ahead.done()
    finally:
        worker.stop()
    assert len(waiting_games(app)) == 1
    assert not caplog.records


def test_servers_working_at_once_count_each_game_once(app, start_app, visitor):
    for _ in range(4):
        visitor.begin(*KNUTHS_GAME)
    threads = [threading.Thread(target=do_all_background_work, args=[start_app()]) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    (standing,) = stored(app, Standing)
    assert (standing.analysed, standing.without_luck) == (4, pytest.approx(4.4874, abs=1e-4))
    assert sum(habit.cost for habit in stored(app, HabitCost)) == pytest.approx(4 * 147_100, rel=1e-3)


def test_a_player_deleted_meanwhile_leaves_nothing(app, visitor):
    visitor.finish(3)
    (game,) = waiting_games(app)
    with app.app_context(), writing():
        players.remove(players.find(game.player_id))
        analysis.count({game: tasks.skill_and_luck(game.game)})
    assert stored(app, Standing) == stored(app, HabitCost) == []


def test_a_game_waits_on_if_the_worker_dies(app, visitor):
    visitor.finish(3)
    worker.stop()  # The next one is still starting when it is given the game.
    round_of_work = threading.Thread(target=background.of(app).do_some_work)
    round_of_work.start()
    while round_of_work.is_alive():
        worker.stop()
        round_of_work.join(0.02)
    assert "working out 1 game" in visitor.get("/player").text
    do_all_background_work(app)
    assert "working out" not in visitor.get("/player").text


def test_background_work_gives_way_to_a_busy_server(app, visitor, monkeypatch):
    monkeypatch.setattr(time, "process_time", time.monotonic)  # As when requests take a whole core.
    warm_up()
    started = time.monotonic()
    background.of(app).start()
    try:
        time.sleep(background.IDLE_SECONDS)
        visitor.finish(3)
        wait_until_counted(visitor)
    finally:
        background.of(app).stop()
    assert time.monotonic() - started > background.SECONDS_TO_GIVE_WAY


def test_a_players_page_names_their_costliest_habit(app, visitor):
    visitor.begin("3456", "1111", "3456")
    visitor.begin("3456", "1123", "3456")
    assert not visitor.get("/player").soup.select("#habit")
    do_all_background_work(app)
    (habit,) = visitor.get("/player").texts("#habit")
    assert habit.startswith("Costliest habit: Opening weakly")
    assert "in 1 game of 2. It adds 0.27 to the average" in habit  # (6318 - 5625) / 1296 / 2


def test_under_a_wsgi_server_the_first_request_starts_the_work(settings, visitor, monkeypatch):
    visitor.finish(3)
    monkeypatch.setenv("CODEBREAKER_DATA_DIR", str(settings.data_dir))
    monkeypatch.setenv("CODEBREAKER_DATABASE", settings.database_url)
    threads = threading.active_count()
    app = create_app()
    try:
        assert threading.active_count() <= threads
        app.test_client().get("/healthz")
        wait_until_counted(visitor)
    finally:
        background.of(app).stop()
        with app.app_context():
            db.engine.dispose()
