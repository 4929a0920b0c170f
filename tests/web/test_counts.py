import threading
import time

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
