"""Waiting for another process."""

import time


def eventually(probe, seconds=90):
    """The first true value that `probe` returns. The limit only keeps a fault from hanging the run."""
    give_up_at = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.1)
    return value
