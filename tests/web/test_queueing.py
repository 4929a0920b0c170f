import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug import Client, Response

from tests.visitor import HTMX
from webapp.web import queueing
from webapp.web.queueing import CROWD, RequestQueue


def ask(queue, address, **options):
    return Client(queue).get(address, buffered=True, **options)


@pytest.fixture
def held():
    """A queue before an app that answers nothing until `go` is set, and a way to send it requests."""
    go = threading.Event()

    def app(environ, start_response):
        assert go.wait(60)
        return Response("news")(environ, start_response)

    queue = RequestQueue(app)

    def send(address):
        before, answer = queue.in_hand.total(), clients.submit(ask, queue, address)
        while queue.in_hand.total() == before and not answer.done():
            time.sleep(0.001)
        return answer

    with ThreadPoolExecutor(4 * CROWD) as clients:
        yield send, go
        go.set()
    queue.close()


def test_in_a_crowd_polls_get_a_tenth_of_the_places_and_moves_are_never_sent_away(held):
    send, go = held
    moves = [send("/move") for _ in range(30)]
    polls = [send("/match?revision=1") for _ in range(20)]
    moves.append(send("/move"))
    sent_away = [poll.result() for poll in polls if poll.done()]
    assert len(sent_away) == 16
    for answer in sent_away:
        assert (answer.status_code, answer.headers["Retry-After"]) == (204, "2")
        assert "X-Codebreaker" in answer.headers

    go.set()
    assert [each.result().text for each in (*moves, *polls[:4])] == ["news"] * 35
    assert send("/match?revision=1").result().text == "news"


def test_downloads_take_none_of_the_threads_of_other_requests():
    begun, go = threading.Semaphore(0), threading.Event()

    def app(environ, start_response):
        if environ["PATH_INFO"] != "/move":
            begun.release()
            assert go.wait(60)
        return Response("done")(environ, start_response)

    queue = RequestQueue(app)
    with ThreadPoolExecutor(10) as clients:
        downloads = [clients.submit(ask, queue, f"/results.{suffix}") for suffix in ("csv", "xlsx") * 4]
        assert begun.acquire(timeout=60)
        assert clients.submit(ask, queue, "/move").result(30).text == "done"
        assert not begun.acquire(timeout=0.05)
        go.set()
    assert [each.result().text for each in downloads] == ["done"] * 8
    queue.close()


def test_polls_alone_cannot_make_a_long_queue(held):
    send, _ = held
    polls = [send("/match?revision=1") for _ in range(2 * CROWD)]
    assert [poll.done() for poll in polls] == [False] * CROWD + [True] * CROWD


def test_a_guess_that_waited_too_long_is_refused_and_costs_no_turn(app, visitor, monkeypatch):
    board = visitor.begin("1234", "1111")
    queue = RequestQueue(app.wsgi_app)
    app.wsgi_app = queue
    with monkeypatch.context() as patch:
        patch.setattr(queueing, "LONGEST_WAIT_SECONDS", -1)
        address, fields = board.form("Guess")
        refused = visitor.client.post(address, data=fields | {"guess": "2222"}, headers=HTMX, buffered=True)
    assert (refused.status_code, refused.headers["HX-Retarget"]) == (503, "#alert")
    assert "The server is busy" in refused.text
    page = visitor.client.get("/", buffered=True).text
    assert ("Guess 1: 1 1 1 1" in page, "Guess 2:" in page) == (True, False)
    queue.close()
