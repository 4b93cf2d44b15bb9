"""A four-player Rommé move: beside a bare Chalice route, and beside boardgame.io."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random
from typing import Any

from chalice.app import Chalice, Request
from pydantic_core import to_json

from benchmarks.peers.boardgame_io import boardgame_io_master
from benchmarks.peers.dynamo_calls import DynamoCall, ScriptedTransport, dynamo_call
from benchmarks.peers.measuring import cpu_per_operation, empty_caches, interleave, median_ratio, microseconds, require
from benchmarks.peers.noting_store import Fetched, NotingStore, Written
from benchmarks.peers.report import Comparison, Target
from benchmarks.peers.tables import MOVES, ROMME_FOR_FOUR, SETTINGS, Club, Event, Exchange, GameTable
from chalicelib.api.http.call import Call
from chalicelib.api.http.parsing import parse_body
from chalicelib.api.play.routes import submit_move
from chalicelib.api.play.shapes import MoveRequest
from chalicelib.common import aws
from chalicelib.service.backend import Backend
from chalicelib.storage.adapters.dynamodb import DynamoStore
from chalicelib.storage.store import Item, Key, Write
from chalicelib.wiring import app_for

GAMES = 200
BATCHES = 30
LONGEST_HEAD_START = 120
"""In moves: about two rounds, so that a batch holds every stage of a round."""


@cache
def recorded_batches() -> list[list[Exchange]]:
    """Each batch has one move from each game."""
    club, rng = Club(seed=1), Random(1)
    tables = [GameTable(club, ROMME_FOR_FOUR) for _ in range(GAMES)]
    for table in tables:
        for _ in range(rng.randrange(LONGEST_HEAD_START)):
            table.skip_move()
    return [[table.move() for table in tables] for _ in range(BATCHES)]


def time_moves(app: Callable[[Event, None], Any], moves: Sequence[Exchange]) -> float:
    def send_all() -> int:
        statuses = {app(move.event, None)["statusCode"] for move in moves}
        require(statuses == {200}, f"recorded moves were answered with {statuses}")
        return len(moves)

    return cpu_per_operation(send_all)


def beside_bare_route() -> list[Comparison]:
    batches = recorded_batches()
    scripts = [[[dynamo_call(access) for access in move.accesses] for move in batch] for batch in batches]
    client = aws.client("dynamodb")
    transport = ScriptedTransport(client)
    app = app_for(Backend(SETTINGS, DynamoStore("rummy", lambda: client)))
    to_make: deque[list[DynamoCall]] = deque()
    bare_app = _bare_app(client, to_make)

    def run(either: Chalice, batch: int) -> float:
        transport.expect(call for calls in scripts[batch] for call in calls)
        seconds = time_moves(either, batches[batch])
        transport.require_finished()
        return seconds

    def ours(batch: int) -> float:
        empty_caches()
        return run(app, batch)

    def bare(batch: int) -> float:
        to_make.extend(scripts[batch])
        return run(bare_app, batch)

    interleave(1, ours, bare)  # First use builds validators and operation models.
    our_times, bare_times = interleave(BATCHES, ours, bare)
    what, beside = "A move, gateway event to response", "A bare Chalice route with the same DynamoDB calls"
    ratio = median_ratio(our_times, bare_times)
    return [Comparison(what, microseconds(our_times), beside, microseconds(bare_times), ratio, Target("at most", 1.5))]


def beside_boardgame_io() -> list[Comparison]:
    batches, store = recorded_batches(), _ReplayStore()
    backend = Backend(SETTINGS, store)

    def run(time_batch: Callable[[Sequence[Exchange]], float], batch: int) -> float:
        accesses = [access for move in batches[batch] for access in move.accesses]
        store.recorded = {access.key: access.item for access in accesses if isinstance(access, Fetched)}
        store.writes = 0
        empty_caches()
        seconds = time_batch(batches[batch])
        require(store.writes == sum(isinstance(access, Written) for access in accesses), "a move was not saved")
        return seconds

    sides = partial(run, partial(time_moves, app_for(backend))), partial(run, partial(_time_handler, backend))
    interleave(1, *sides)
    with boardgame_io_master(GAMES) as master:
        whole, handler, theirs = interleave(BATCHES, *sides, master)

    def row(what: str, ours: list[float], target: Target | None = None) -> Comparison:
        beside = "boardgame.io's Master, in memory"
        return Comparison(what, microseconds(ours), beside, microseconds(theirs), median_ratio(ours, theirs), target)

    return [
        row("A move without the storage client", whole, Target("at most", 2)),
        row("Of that, only validate, decode, apply, encode and view", handler),
    ]


def _time_handler(backend: Backend, moves: Sequence[Exchange]) -> float:
    """Without Chalice, the token check, the headers and the log line, none of which the Master has."""
    calls = [Call(backend, Request(move.event)) for move in moves]
    require(all(call.player for call in calls), "a token was refused")

    def answer_all() -> int:
        for call, move in zip(calls, moves, strict=True):
            body = parse_body(MoveRequest, move.event["body"].encode(), "application/json")
            to_json(submit_move(call, body), exclude_none=True).decode()
        return len(moves)

    return cpu_per_operation(answer_all)


class _ReplayStore(NotingStore):
    """Hands back the stored bytes that each move met, and keeps no notes, which would be timed as ours."""

    recorded: dict[Key, Item | None]
    writes: int

    def get(self, key: Key) -> Item | None:
        return self.recorded[key]

    def write(self, *writes: Write) -> None:
        self.writes += 1


def _bare_app(client: Any, to_make: deque[list[DynamoCall]]) -> Chalice:
    app = Chalice("bare", configure_logs=False)

    def move(**_: str) -> dict[str, bool]:
        for call in to_make.popleft():
            getattr(client, call.operation)(**call.parameters)
        return {"ok": True}

    app.route(MOVES, methods=["POST"])(move)
    return app
