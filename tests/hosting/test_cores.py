import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.hosting.remote import RemoteVisitor
from tests.hosting.servers import Server
from webapp.cli import cores
from webapp.jobs.process import Worker
from webapp.jobs.turns import Lane

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="Needs Linux and two cores."
)


def test_a_server_keeps_its_threads_on_one_core_and_the_main_one_free_to_find_a_better(tmp_path):
    with Server(tmp_path) as server, RemoteVisitor(server.port) as visitor:
        visitor.open()
        pid, deadline = server.process.pid, time.monotonic() + 30

        def most_share_one_core():
            masks = [os.sched_getaffinity(int(each.name)) for each in Path(f"/proc/{pid}/task").iterdir()]
            return any(masks.count({core}) > len(masks) / 2 for core in os.sched_getaffinity(0))

        while not most_share_one_core():
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert os.sched_getaffinity(pid) == os.sched_getaffinity(0)
        assert len(visitor.guess().rows) == 1


def test_a_worker_that_a_request_starts_has_every_core():
    worker = Worker()

    def as_a_request():
        cores.gather([threading.current_thread()])
        return os.sched_getaffinity(0), worker.submit(Lane.PLAIN, os.sched_getaffinity, 0).result(60)

    try:
        with ThreadPoolExecutor(1) as pool:
            requests, workers = pool.submit(as_a_request).result()
    finally:
        worker.stop()
    assert (len(requests), workers) == (1, os.sched_getaffinity(0))
