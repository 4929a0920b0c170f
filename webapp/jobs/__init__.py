"""Solver work, kept away from requests.

Each server process has one worker process, which only computes: `worker` is its program, `turns` its queue
and `process` the server's handle on it. Pages get results through `answers`. `background` feeds it the work
that waits in the database. The database is written by the server alone, so a slow worker never holds a lock.
"""
