import shutil
import signal
import socket
import subprocess
import threading
import time
from unittest import mock

import pytest
from limits.storage import RedisStorage

from webapp.web import counts


def test_counting_starts_no_thread(monkeypatch):
    """Two requests could start the same one, and then one of them would fail."""
    store, started = counts.open_store(None), []
    time.sleep(0.05)  # Long enough for a sweeper to have ended.
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread))
    assert store.incr("Ada", 60) == 1
    assert started == []


def test_a_window_closes_on_time_however_often_it_is_hit(monkeypatch):
    store = counts.open_store(None)
    hits = []
    for second in (1000, 1030, 1059, 1060, 1061, 1200):
        monkeypatch.setattr(time, "time", lambda second=second: second)
        hits.append((store.incr("Ada", 60), store.get_expiry("Ada")))
    assert hits == [(1, 1060), (2, 1060), (3, 1060), (1, 1120), (2, 1120), (1, 1260)]


def test_sweeping_keeps_the_windows_that_are_still_open(monkeypatch):
    store = counts.open_store(None)
    for second in (1000, 1100, 1200):
        monkeypatch.setattr(time, "time", lambda second=second: second)
        store.incr("names", 600)
    assert store.get("names") == 3


@pytest.fixture
def redis(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("Needs Redis.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    words = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any("Ready to accept" in line for line in process.stdout)
            yield process, f"redis://127.0.0.1:{port}"
        finally:
            process.kill()


def test_a_redis_that_stops_answering_is_waited_for_once_and_used_again_later(redis, caplog, monkeypatch):
    process, address = redis
    monkeypatch.setattr(counts, "SECONDS_FOR_REDIS", 1)  # Or a busy machine would pass for an outage.
    first, second = counts.open_store(address), counts.open_store(address)
    assert [store.incr("Ada", 600) for store in (first, second, first)] == [1, 2, 3]

    process.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(counts, "SECONDS_BETWEEN_PINGS", 0.1)
    assert first.incr("Ben", 600) == 1
    with mock.patch.object(RedisStorage, "incr", side_effect=AssertionError):
        assert [first.incr("Ben", 600), first.incr("Ben", 600), first.get("Ben")] == [2, 3, 3]
    assert caplog.text.count("Redis failed") == 1

    process.send_signal(signal.SIGCONT)
    deadline = time.monotonic() + 30
    while first.get("Ada") != 3:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_site_starts_and_serves_without_its_redis(redis, start_app):
    process, address = redis
    process.kill()
    process.wait()
    assert start_app(rate_limit_store=address).test_client().get("/").status_code == 200
