"""benchmarks/crashes.py does this a thousand times."""

from tests.hosting.crowd import Crowd


def test_no_answered_guess_is_lost_or_doubled_by_sigkill(serve, database_url):
    server = serve(rate_limits="off")
    with Crowd(server.port) as crowd:
        for guesses in (10, 45, 25, 35):
            crowd.wait_for(guesses)
            assert server.log == ""
            server.process.kill()
            server.process.wait()
            server = serve(rate_limits="off")
            crowd.port = server.port
        crowd.wait_for(20)
    crowd.check(database_url)
