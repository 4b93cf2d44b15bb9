"""A Store in a dictionary, for simulations too long for moto. It passes the same contract suite.

The benchmarks build on it, which is why it has types.
"""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence

from chalicelib.storage import keys
from chalicelib.storage.store import ABSENT, Conflict, Delete, Due, Item, ItemChange, Key, Put, Write


class MemoryStore:
    def __init__(self) -> None:
        self.partitions: defaultdict[str, dict[str, Item]] = defaultdict(dict)
        self.timers: dict[Key, int] = {}
        self.changes: list[ItemChange] = []
        self._lock = threading.Lock()

    def items(self) -> list[Item]:
        return [item for partition in self.partitions.values() for item in partition.values()]

    def peek(self, key: Key) -> Item | None:
        """As `get`, but unseen by whoever watches or disturbs the calls."""
        return self.partitions[key.partition].get(key.sort)

    def get(self, key: Key) -> Item | None:
        return self.peek(key)

    def get_many(self, keys: Sequence[Key]) -> dict[Key, Item]:
        return {key: item for key in keys if (item := self.peek(key))}

    def query(self, partition: str, low: str, high: str, limit: int, *, descending: bool = False) -> list[Item]:
        items = self.partitions[partition]
        sorts = sorted((sort for sort in items if low <= sort <= high), reverse=descending)
        return [items[sort] for sort in sorts[:limit]]

    def write(self, *writes: Write) -> None:
        assert len({write.key for write in writes}) == len(writes) <= 100, "DynamoDB would refuse this transaction"
        with self._lock:
            for write in writes:
                old = self.peek(write.key)
                if write.if_revision not in (None, old.revision if old else ABSENT):
                    raise Conflict
            for write in writes:
                if isinstance(write, Put | Delete):
                    self._set(write.key, write.item if isinstance(write, Put) else None)

    def due(self, shard: int, now: int, limit: int, after: Due | None = None) -> list[Due]:
        return due_page(self.timers, shard, now, limit, after)

    def scan(self, limit: int, after: Key | None = None) -> list[Item]:
        return sorted(item for item in self.items() if after is None or item.key > after)[:limit]

    def _set(self, key: Key, item: Item | None) -> None:
        old = self.partitions[key.partition].pop(key.sort, None)
        self.timers.pop(key, None)
        if item:
            self.partitions[key.partition][key.sort] = item
            if item.wake_at is not None:
                self.timers[key] = item.wake_at
        if keys.is_followed(key):
            self.changes.append(ItemChange(key, old, item))


def due_page(timers: Mapping[Key, int], shard: int, now: int, limit: int, after: Due | None) -> list[Due]:
    due = sorted(Due(at, key) for key, at in timers.items() if at <= now and key.shard == shard)
    return [each for each in due if after is None or each > after][:limit]
