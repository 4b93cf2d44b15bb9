"""What runs beside the requests during a soak: the sweep, the stream worker and a reader of the log."""

import json
from contextlib import suppress

from chalicelib.storage import keys
from chalicelib.storage.store import StoreUnavailable
from tests.soak.faults import HandlerDied, stream_record
from tests.support.api import lambda_context

SWEEPS_BETWEEN_OUTAGES = 20
TURNS_BETWEEN_SWEEPS = 200
BATCH_SIZES = (1, 1, 2, 2, 3, 20)


class Sweeper:
    def __init__(self, world):
        self.world, self.runs = world, 0

    def __call__(self):
        while self.world.is_running:
            self.runs += 1
            if self.runs % SWEEPS_BETWEEN_OUTAGES == 3:
                self.world.store.faults["outage"] += 1
                self.world.api.clock.advance(600)
            with suppress(HandlerDied, StoreUnavailable):
                self.world.api.sweep(lambda: 0 if self.world.rng.random() < 0.05 else 60_000)
            self.world.scheduler.pause(TURNS_BETWEEN_SWEEPS)


class Stream:
    """Delivers each change at least once, some twice and out of order, and again from where a batch failed."""

    def __init__(self, world):
        self.world, self.pending, self.count = world, [], 0

    def __call__(self):
        while self.world.is_running:
            self.deliver_a_batch()
            self.world.scheduler.pause(TURNS_BETWEEN_SWEEPS, unless=self._has_work)

    def _has_work(self):
        return self.pending or self.world.store.table.changes

    def drain(self):
        while self._has_work():
            self.deliver_a_batch()

    def deliver_a_batch(self):
        world = self.world
        changes, world.store.table.changes = world.store.table.changes, []
        for change in changes:
            game = world.ledger.see_write(change) if keys.is_game(change.key) else None
            copies = 1 + self._is_faulted("duplicated record")
            self.pending += [(stream_record(self.count + copy, change), game) for copy in range(copies)]
            self.count += copies
        if self.pending and self._is_faulted("reordered records"):
            world.rng.shuffle(self.pending)
        size = world.rng.choice(BATCH_SIZES)
        batch, self.pending = self.pending[:size], self.pending[size:]
        records, done = [record for record, _ in batch], 0
        with suppress(HandlerDied):
            failed = world.api.app.handler_map["stream"]({"Records": records}, lambda_context())["batchItemFailures"]
            numbers = [record["dynamodb"]["SequenceNumber"] for record in records]
            done = numbers.index(failed[0]["itemIdentifier"]) if failed else len(batch)
        for _, game in batch[:done]:
            if game:
                world.ledger.expect_notice(game)
        self.pending = batch[done:] + self.pending

    def _is_faulted(self, fault):
        is_faulted = self.world.rng.random() < self.world.store.fault_rate
        self.world.store.faults[fault] += is_faulted
        return is_faulted


class LogReader:
    """Stands in for standard output, and keeps any logged failure that was not injected."""

    def __init__(self):
        self.surprises = []

    def write(self, line):
        failures = json.loads(line).get("failures", ())
        self.surprises += [failure for failure in failures if failure["type"] != StoreUnavailable.__name__]

    def flush(self):
        pass
