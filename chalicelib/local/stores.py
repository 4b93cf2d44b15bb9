"""Opens the store that the settings name, with a change feed that the local workers can read."""

import itertools
import sqlite3
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from botocore.exceptions import BotoCoreError, ClientError

from chalicelib.common.settings import Settings
from chalicelib.local import CannotRun
from chalicelib.local.work_folders import remove_abandoned_folders
from chalicelib.storage import keys
from chalicelib.storage.adapters.dynamodb import DynamoStore
from chalicelib.storage.adapters.dynamodb_shape import create_table
from chalicelib.storage.adapters.sqlite import SqliteStore
from chalicelib.storage.adapters.sqlite_file import FileLock, UnusableDataFile, beside, is_busy
from chalicelib.storage.codec.packing import UnknownFormat
from chalicelib.storage.store import ItemChange, Put, StoreUnavailable, Write
from chalicelib.wiring import dynamo_store


class FedDynamoStore(DynamoStore):
    """Keeps a feed of this process's own writes to games and messages, since no Lambda reads an emulator's stream."""

    def __init__(self, store: DynamoStore, *, keeps_changes: bool) -> None:
        super().__init__(store.table, store._connect)
        self.changed = threading.Event()
        self._keeps_changes = keeps_changes
        self._changes: deque[tuple[int, ItemChange]] = deque()
        self._in_doubt: list[ItemChange] = []
        self._positions = itertools.count(1)
        self._lock = threading.Lock()

    def write(self, *writes: Write) -> None:
        puts = [
            write for write in writes if self._keeps_changes and isinstance(write, Put) and keys.is_followed(write.key)
        ]
        if not puts:
            super().write(*writes)
            return
        # One at a time, so that no write covers up another before it is known to have landed.
        with self._lock:
            self._settle_doubts()
            self._in_doubt = [ItemChange(put.key, self.get(put.key), put.item) for put in puts]
            super().write(*writes)
            self._append(self._in_doubt)

    def read_changes(self, limit: int) -> list[tuple[int, ItemChange]]:
        with self._lock:
            self._settle_doubts()
            return list(itertools.islice(self._changes, limit))

    def acknowledge_changes(self, through_position: int) -> None:
        with self._lock:
            while self._changes and self._changes[0][0] <= through_position:
                self._changes.popleft()

    def _settle_doubts(self) -> None:
        """A write that raised may have landed all the same, with only its reply lost."""
        if self._in_doubt:
            self._append([change for change in self._in_doubt if self.get(change.key) == change.new])

    def _append(self, landed: list[ItemChange]) -> None:
        self._changes.extend((next(self._positions), change) for change in landed)
        self._in_doubt = []
        self.changed.set()


LocalStore = SqliteStore | FedDynamoStore


@contextmanager
def opened_store(
    settings: Settings, *, creates: bool, is_patient: bool = False, has_sole_use: bool = False
) -> Iterator[LocalStore]:
    """Ends the command with a message if the store fails. A table on AWS is never created."""
    with store_failures_explained(settings):
        if settings.table is not None:
            yield open_table(settings, creates=creates, is_patient=is_patient)
            return
        path = settings.data_file
        if not (creates or (path.exists() and path.stat().st_size)):
            raise CannotRun(f"there is no database at {path}; `rummy serve` makes one")
        remove_abandoned_folders(path.resolve().parent)
        sqlite = SqliteStore(path, checkpoints=has_sole_use)
        sqlite.open()
        with closing(sqlite):
            yield sqlite


@contextmanager
def store_failures_explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except UnusableDataFile as error:
        raise CannotRun(str(error)) from None
    except UnknownFormat:
        newer = f"{describe_store(settings)} holds a record that a newer release wrote"
        raise CannotRun(f"{newer}; upgrade rummy-api, and run this again") from None
    except (BotoCoreError, ClientError, StoreUnavailable) as error:
        raise CannotRun(f"cannot use {describe_store(settings)}: {error}") from None


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keeps the file for one server or restore.

    Two servers would each take changes from the feed that the other's sockets need.
    """
    lock_file = beside(path, "-lock")
    with ExitStack() as stack:
        try:
            lock_file.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(stack.enter_context(closing(FileLock(lock_file))).held())
        except (sqlite3.Error, OSError) as error:
            if is_busy(error):
                raise CannotRun(f"{path} is in use by `rummy serve` or `rummy restore`; stop that first") from None
            raise CannotRun(str(UnusableDataFile(path, error))) from None
        yield


def open_table(settings: Settings, *, creates: bool, is_patient: bool) -> FedDynamoStore:
    name, endpoint = settings.table, settings.dynamodb_endpoint
    assert name is not None
    # Never patient, so that a wrong name or address is reported at once.
    probe = dynamo_store(name, endpoint)
    if creates and endpoint is not None:
        create_table(probe.client, name)
    probe.get(keys.game("probe"))
    # A deployed table has a stream worker of its own.
    return FedDynamoStore(dynamo_store(name, endpoint, is_patient=is_patient), keeps_changes=endpoint is not None)


def describe_store(settings: Settings) -> str:
    if settings.table is None:
        return str(settings.data_file)
    return f"the DynamoDB table {settings.table} " + (
        f"at {settings.dynamodb_endpoint}" if settings.dynamodb_endpoint else "on AWS"
    )
