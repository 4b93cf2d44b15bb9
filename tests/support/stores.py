"""Ways to watch and disturb what the app does to its store."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

from chalicelib.games.verifying import verify
from chalicelib.storage.games import load_game
from chalicelib.storage.history import each_event_after


@contextmanager
def recorded_calls(dynamo):
    """Yields a list that gains (operation, request, response) for each DynamoDB call."""
    calls, requests = [], []

    def before(params, **_):
        requests.append(params)

    def after(model, parsed, **_):
        calls.append((model.name, requests.pop(), parsed))

    events = dynamo.client.meta.events
    events.register("provide-client-params.dynamodb", before)
    events.register("after-call.dynamodb", after)
    try:
        yield calls
    finally:
        events.unregister("provide-client-params.dynamodb", before)
        events.unregister("after-call.dynamodb", after)


def before_write(store, rival, when=lambda writes: True):
    """Runs `rival` once, just before the next write that `when` picks. Returns a list that gains its result."""
    write, results = store.write, []

    def interrupted(*writes):
        if when(writes):
            del store.write
            results.append(rival())
        write(*writes)

    store.write = interrupted
    return results


def at_once(calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def verified(api, game):
    """Replays the stored game as `rummy games verify` does, and returns how many events it has."""
    stored = load_game(api.store, game["id"])
    verify(stored.game, [logged.event for logged in each_event_after(api.store, stored, 0, 100)])
    return stored.game.event_seq
