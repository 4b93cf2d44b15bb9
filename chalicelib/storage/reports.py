"""Reports for the operator. They lie together, and each has a pointer under both players, for erasure and export.

An open report outlives its players, and then lacks the pointer of whoever was erased.
"""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.common.ids import id_from
from chalicelib.storage import keys
from chalicelib.storage.codec.layout import Layout
from chalicelib.storage.codec.packing import MARK
from chalicelib.storage.store import ABSENT, Delete, Item, Key, Put, Store, Write, each_item

Reason: TypeAlias = Literal["name", "cheating", "stalling", "abuse", "other"]


class Report(NamedTuple):
    reporter_id: str
    player_id: str
    game_id: str
    """It is empty in a report about a club's message."""
    reason: Reason
    note: str | None
    name: str | None
    """The reported player's at that table, which a rename would otherwise hide. None once they are erased."""
    at: int
    resolved_at: int | None = None
    number: int = 0
    """The reporter had already reported that player this many times in that game."""
    club_id: str | None = None
    message_id: str | None = None
    message: str | None = None
    """The message's text, which the operator still needs when the message or its sender has gone."""

    @property
    def id(self) -> str:
        return id_from(sha256(f"{self.reporter_id} {self.player_id} {self._case}".encode()).digest())[:10]

    @property
    def key(self) -> Key:
        return keys.report(self.player_id, self.reporter_id, self._case)

    @property
    def pointers(self) -> tuple[Key, Key]:
        """Returns the keys of the pointers under the reporter and under the reported player."""
        return (
            keys.own_report(self.reporter_id, self.player_id, self._case),
            keys.others_report(self.player_id, self.reporter_id, self._case),
        )

    def without_name(self, account_name: str) -> "Report":
        """Drops the reported player's name, also from the texts, whose other words are the operator's evidence."""
        names = sorted(filter(None, (self.name, account_name)), key=len, reverse=True)
        pattern = f"(?i)(?<![a-z])(?:{'|'.join(map(re.escape, names))})"
        note, message = (text and re.sub(pattern, "…", text) for text in (self.note, self.message))
        return self._replace(name=None, note=note, message=message)

    @property
    def _case(self) -> str:
        place_id = self.club_id or self.game_id
        return f"{place_id}.{self.number}" if self.number else place_id


class StoredReport(NamedTuple):
    report: Report
    revision: int = ABSENT

    def replaced_by(self, report: Report) -> Put:
        return Put(Item(report.key, _REPORT.pack(report), self.revision + 1), self.revision)

    def removal(self) -> list[Write]:
        return [Delete(self.report.key, self.revision), *map(Delete, self.report.pointers)]


_REPORT = Layout(
    Report,
    "reporter_id player_id game_id reason note name at",
    added=["resolved_at", "number", "club_id", "message_id", "message"],
)


def filing(report: Report) -> list[Write]:
    return [StoredReport(report).replaced_by(report), *(Put(Item(key, MARK)) for key in report.pointers)]


def read_stored_report(item: Item) -> StoredReport:
    return StoredReport(_REPORT.unpack(item.data), item.revision)


def each_report(store: Store, about: str | None = None) -> Iterator[StoredReport]:
    return _starting_with(store, keys.report.prefix + (f"{about}#" if about else ""))


def reports_in(store: Store, reporter_id: str, player_id: str, place_id: str) -> list[Report]:
    """`place_id` is a game's or a club's."""
    return [each.report for each in _starting_with(store, keys.report(player_id, reporter_id, place_id).sort)]


def reports_at(store: Store, pointers: Sequence[Key]) -> list[StoredReport]:
    items = store.get_many(list(map(pointed_at, pointers)))
    return [read_stored_report(items[key]) for key in sorted(items)]


def pointed_at(pointer: Key) -> Key:
    owner, (other, case) = keys.last_part(pointer.partition), pointer.sort.split("#")[-2:]
    is_own = pointer.sort.startswith(keys.own_report.prefix)
    return keys.report(other, owner, case) if is_own else keys.report(owner, other, case)


def _starting_with(store: Store, prefix: str) -> Iterator[StoredReport]:
    return map(read_stored_report, each_item(store, keys.REPORTS, prefix, prefix + keys.LAST))
