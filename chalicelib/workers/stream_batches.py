"""The stream worker. It makes the first attempt at sockets and phones itself, which spares the queue's fees and delay.

It sends no webhook and no alert, whose receivers are strangers' servers and may take many seconds.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from threading import Event
from typing import Any, NamedTuple

from chalicelib.common import aws, telemetry
from chalicelib.notify.deliveries import QUEUE_BATCH, QUEUED_KINDS, Delivery
from chalicelib.service.backend import Backend
from chalicelib.service.upkeep.stream import follow_change
from chalicelib.storage.adapters.dynamodb import read_stream_record
from chalicelib.workers.delivering import deliver, pause_after_failure

MOST_SENT_DIRECTLY = 20
"""The rest of a change's deliveries are queued, so that a crowd of watchers holds up no other game."""
PATIENCE_SECONDS = 1.0
SLOW_REST = 60 * 1000
"""A receiver that outlasts the patience is left to the queue for this long, so that it delays only one batch."""


class _Pending(NamedTuple):
    position: int
    """It is the place in the batch of the record that gave rise to the delivery."""
    delivery: Delivery


def follow_batch(backend: Backend, records: Sequence[Mapping[str, Any]]) -> int | None:
    """Returns the position of the first record that is not done with, if any. Lambda resumes from there."""
    direct: list[_Pending] = []
    queued: list[_Pending] = []
    done = 0

    def sort(deliveries: Sequence[Delivery]) -> None:
        for number, delivery in enumerate(deliveries):
            is_slow = backend.clock() < backend.channels.slow_until.get(delivery.receiver, 0)
            is_direct = delivery.kind not in QUEUED_KINDS and number < MOST_SENT_DIRECTLY and not is_slow
            (direct if is_direct else queued).append(_Pending(done, delivery))

    try:
        for record in records:
            follow_change(backend, read_stream_record(record), sort)
            done += 1
    except Exception as failure:
        telemetry.report("Errors", failure)
    queued_up_to = _queue(backend, queued, len(records))
    # The records from there on will come again, so sending for them now would only tell everybody twice.
    unsent = _send(backend, [each for each in direct if each.position < queued_up_to])
    done = min(done, _queue(backend, unsent, queued_up_to))
    return done if done < len(records) else None


def _queue(backend: Backend, pending: Sequence[_Pending], end: int) -> int:
    """Returns the position of the first record with something that the queue did not take, or else `end`."""
    for start in range(0, len(pending), QUEUE_BATCH):
        try:
            backend.channels.queue.put([each.delivery for each in pending[start : start + QUEUE_BATCH]])
        except Exception as failure:
            telemetry.report("Errors", failure)
            return pending[start].position
    return end


def _send(backend: Backend, pending: Sequence[_Pending]) -> list[_Pending]:
    """Serves the receivers side by side, and each in order. Returns what failed or was not sent in time."""
    lanes: dict[str, deque[_Pending]] = defaultdict(deque)
    for each in pending:
        lanes[each.delivery.receiver].append(each)
    is_late = Event()

    def work_through(lane: deque[_Pending]) -> None:
        while lane and not is_late.is_set():
            deliver(backend, lane[0].delivery)
            lane.popleft()

    pool = ThreadPoolExecutor(aws.CALLS_AT_ONCE)
    running = {pool.submit(copy_context().run, work_through, lane): receiver for receiver, lane in lanes.items()}
    finished, unfinished = wait(running, PATIENCE_SECONDS)
    is_late.set()
    pool.shutdown(wait=False, cancel_futures=True)
    for future in finished:
        if failure := future.exception():
            pause_after_failure(backend, lanes[running[future]][0].delivery, failure, attempts=1)
    _rest(backend, [running[future] for future in unfinished if not future.cancelled()])
    unsent = sorted((each for lane in lanes.values() for each in lane.copy()), key=lambda each: each.position)
    telemetry.count("Deliveries", len(pending) - len(unsent))
    return unsent


def _rest(backend: Backend, receivers: Sequence[str]) -> None:
    channels, now = backend.channels, backend.clock()
    resting = {receiver: until for receiver, until in channels.slow_until.items() if now < until}
    channels.slow_until = resting | dict.fromkeys(receivers, now + SLOW_REST)
