"""Recorded accesses as DynamoDB sees them, and a transport that answers them from a script."""

import json
from base64 import b64encode
from collections import deque
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from botocore.awsrequest import AWSResponse

from benchmarks.peers.measuring import require
from benchmarks.peers.noting_store import Access, Fetched, Written
from chalicelib.storage.adapters.dynamodb import DynamoStore
from chalicelib.storage.store import Item, Put


class DynamoCall(NamedTuple):
    operation: str
    parameters: dict[str, Any]
    reply: bytes


class _Listener:
    """Takes the client's place, so that requests are spelt by the real adapter rather than again here."""

    def __init__(self) -> None:
        self.heard: list[tuple[str, dict[str, Any]]] = []

    def __getattr__(self, operation: str) -> Any:
        return partial(self._hear, operation)

    def _hear(self, operation: str, **parameters: Any) -> dict[str, Any]:
        self.heard.append((operation, parameters))
        return {}


def dynamo_call(access: Access) -> DynamoCall:
    assert isinstance(access, Fetched | Written), "a move only gets and puts"
    listener, reply = _Listener(), {}
    store = DynamoStore("rummy", lambda: listener)
    if isinstance(access, Fetched):
        store.get(access.key)
        reply = {"Item": attributes_of(access.item)} if access.item else {}
    else:
        store.write(*access.writes)
    return DynamoCall(*listener.heard[0], json.dumps(reply, default=lambda data: b64encode(data).decode()).encode())


def attributes_of(item: Item) -> dict[str, dict[str, Any]]:
    listener = _Listener()
    DynamoStore("rummy", lambda: listener).write(Put(item))
    return dict(listener.heard[0][1]["Item"])


class ScriptedTransport:
    """Answers in place of the network. Validating, serialising, signing and parsing all still happen."""

    def __init__(self, client: Any) -> None:
        self._replies: deque[bytes] = deque()
        client.meta.events.register("before-send", self._answer)

    def expect(self, calls: Iterable[DynamoCall]) -> None:
        self._replies.extend(call.reply for call in calls)

    def require_finished(self) -> None:
        require(not self._replies, "fewer DynamoDB calls were made than were recorded")

    def _answer(self, request: Any, **_: object) -> AWSResponse:
        headers: Any = {"content-type": "application/x-amz-json-1.0"}
        return AWSResponse(request.url, 200, headers, _Body(self._replies.popleft()))


class _Body(NamedTuple):
    content: bytes

    def stream(self) -> list[bytes]:
        return [self.content]
