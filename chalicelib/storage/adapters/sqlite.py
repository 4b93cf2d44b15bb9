"""The Store in one SQLite file, for `rummy serve`."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from chalicelib.common.once import once_property
from chalicelib.storage.adapters.sqlite_file import Connection, UnusableDataFile, connect, damage_in, damaged
from chalicelib.storage.keys import is_followed
from chalicelib.storage.store import ABSENT, Conflict, Delete, Due, Item, ItemChange, Key, Put, StoreUnavailable, Write

WAL_SECONDS = 1.0
"""This long after a write it is in the file itself, so that a plain copy of the file is not far behind."""
WRITES_TO_REUSE_WAL = 250
"""A busy server starts its `-wal` over this often, since overwriting a file is quicker than growing it."""

_SELECT = "SELECT pk, sk, data, revision, wake_at, expires_at FROM items"


class SqliteStore:
    """Safe to share between threads, and between processes through the file."""

    def __init__(self, path: Path, *, keeps_changes: bool = True, checkpoints: bool = False) -> None:
        """The file is opened at first use.

        Turn `keeps_changes` off where nothing will read the change feed. Turn `checkpoints` on only in a file's one
        server, or for a private file: such a store writes without the lock that keeps out another's checkpoints.
        """
        self.path = path
        self.changed = threading.Event()
        """Each write to a game sets it."""
        self.damage: UnusableDataFile | None = None
        """A call that meets damage sets it."""
        self.last_write_failed = False
        self._keeps_changes = keeps_changes
        self._checkpoints = checkpoints
        self._writes = count(1)
        self._wal_timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def open(self) -> None:
        """Raises UnusableDataFile now, rather than in the first request."""
        with self._connection():
            pass

    def close(self) -> None:
        with self._connection() as db:
            db.close()
            self._wal_timer = None
            del self._db

    def require_intact(self) -> None:
        """Reads the whole file. Raises UnusableDataFile."""
        try:
            with self._connection() as db:
                (finding,) = db.execute("PRAGMA quick_check(1)").fetchone()
        except StoreUnavailable as error:
            raise UnusableDataFile(self.path, error) from error
        if finding != "ok":
            raise UnusableDataFile(self.path, damaged(finding.splitlines()[-1]))

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Inside, this store only reads, and sees nothing that another process writes meanwhile."""
        with self._connection() as db:
            db.execute("BEGIN")
        with db:
            yield

    def get(self, key: Key) -> Item | None:
        with self._connection():
            return self._get(key)

    def get_many(self, keys: Sequence[Key]) -> dict[Key, Item]:
        with self._connection():
            return {key: item for key in keys if (item := self._get(key))}

    def query(self, partition: str, low: str, high: str, limit: int, *, descending: bool = False) -> list[Item]:
        sql = f"{_SELECT} WHERE pk = ? AND sk BETWEEN ? AND ? ORDER BY sk {'DESC' if descending else 'ASC'} LIMIT ?"
        with self._connection() as db:
            return [_item(row) for row in db.execute(sql, (partition, low, high, limit))]

    def write(self, *writes: Write) -> None:
        with self._transaction():
            for write in writes:
                self._apply(write)
        if any(is_followed(write.key) for write in writes):
            self.changed.set()

    def due(self, shard: int, now: int, limit: int, after: Due | None = None) -> list[Due]:
        sql = """SELECT wake_at, pk, sk FROM items
                 WHERE wake_shard = ? AND wake_at <= ? AND (wake_at, pk, sk) > (?, ?, ?)
                 ORDER BY wake_at, pk, sk LIMIT ?"""
        start = (after.wake_at, *after.key) if after else (-1, "", "")
        with self._connection() as db:
            return [Due(wake_at, Key(pk, sk)) for wake_at, pk, sk in db.execute(sql, (shard, now, *start, limit))]

    def scan(self, limit: int, after: Key | None = None) -> list[Item]:
        sql = f"{_SELECT} WHERE (pk, sk) > (?, ?) ORDER BY pk, sk LIMIT ?"
        with self._connection() as db:
            return [_item(row) for row in db.execute(sql, (*(after or ("", "")), limit))]

    def read_changes(self, limit: int) -> list[tuple[int, ItemChange]]:
        """Returns the oldest changes to games that are not yet acknowledged, each with its position."""
        with self._connection() as db:
            rows = db.execute("SELECT * FROM changes ORDER BY position LIMIT ?", (limit,)).fetchall()
        changes = []
        for position, pk, sk, old_data, old_revision, new_data, new_revision in rows:
            key = Key(pk, sk)
            old = Item(key, old_data, old_revision) if old_revision else None
            new = Item(key, new_data, new_revision) if new_revision else None
            changes.append((position, ItemChange(key, old, new)))
        return changes

    def acknowledge_changes(self, through_position: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM changes WHERE position <= ?", (through_position,))

    def drop_expired(self, now_seconds: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM items WHERE expires_at < ?", (now_seconds,))

    def _apply(self, write: Write) -> None:
        key, old = write.key, self._get(write.key)
        if write.if_revision not in (None, old.revision if old else ABSENT):
            raise Conflict
        if isinstance(write, Put):
            new = write.item
            row = (*key, new.data, new.revision, new.wake_at, new.expires_at, key.shard)
            self._db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            self._feed(key, old, new)
        elif isinstance(write, Delete) and old:
            self._db.execute("DELETE FROM items WHERE pk = ? AND sk = ?", key)
            self._feed(key, old, None)

    def _feed(self, key: Key, old: Item | None, new: Item | None) -> None:
        # It is like the filter on the deployed stream.
        if self._keeps_changes and is_followed(key):
            images = [value for item in (old, new) for value in ((item.data, item.revision) if item else (None, None))]
            self._db.execute("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?)", (*key, *images))

    def _get(self, key: Key) -> Item | None:
        row = self._db.execute(f"{_SELECT} WHERE pk = ? AND sk = ?", key).fetchone()
        return _item(row) if row else None

    @once_property
    def _db(self) -> Connection:
        return connect(self.path, checkpoints=self._checkpoints)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with self._lock:
            try:
                yield self._db
            except sqlite3.DatabaseError as error:
                if damage := damage_in(error):
                    self.damage = UnusableDataFile(self.path, damage)
                elif not isinstance(error, sqlite3.OperationalError):
                    raise
                raise StoreUnavailable(damage or error.sqlite_errorname) from error

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._connection() as db:
            changes = db.total_changes
            try:
                with db.transaction():
                    yield db
            except sqlite3.DatabaseError:
                self.last_write_failed = True
                raise
            if has_changed := db.total_changes != changes:
                self.last_write_failed = False
            if self._checkpoints and (has_changed or db.wal.stat().st_size):  # It may be another process that wrote.
                self._empty_wal_soon()
                if next(self._writes) % WRITES_TO_REUSE_WAL == 0:
                    with suppress(sqlite3.DatabaseError):  # The write has landed, and the timer tries again.
                        db.checkpoint("PASSIVE")

    def _empty_wal_soon(self) -> None:
        if self._wal_timer is None:
            self._wal_timer = threading.Timer(WAL_SECONDS, self._empty_wal)
            self._wal_timer.daemon = True
            self._wal_timer.start()

    def _empty_wal(self) -> None:
        with self._lock, suppress(sqlite3.DatabaseError):  # Nothing is lost, and the next write tries again.
            is_open, self._wal_timer = self._wal_timer is not None, None
            if is_open and not self._db.checkpoint():
                self._empty_wal_soon()


def _item(row: Any) -> Item:
    return Item(Key(row[0], row[1]), *row[2:])
