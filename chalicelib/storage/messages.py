"""The messages of a game or a club. They lie in its partition, and leave its own record alone.

A message has a pointer under its sender, which recognises a retry and leads erasure and export to it. A room also lists
the times and senders of its latest messages, so that an unread count needs no query.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from chalicelib.storage import keys
from chalicelib.storage.codec.packing import pack, unpack
from chalicelib.storage.store import ABSENT, Delete, Item, Key, Put, Store, Write

LATEST_LISTED = 99
"""An unread count goes no higher."""


class Room(NamedTuple):
    kind: Literal["game", "club"]
    id: str

    @property
    def partition(self) -> str:
        return (keys.game if self.kind == "game" else keys.club)(self.id).partition


class Message(NamedTuple):
    room: Room
    at: int
    """It is later than the room's message before, so it also serves as the id."""
    sender_id: str
    key_digest: str
    text: str

    @property
    def id(self) -> str:
        return f"{self.at:013}"

    @property
    def key(self) -> Key:
        return keys.message(self.room.partition, self.at, self.sender_id, self.key_digest)

    def removal(self) -> list[Write]:
        return [Delete(self.key), Delete(pointer_to(self.key))]


class Latest(NamedTuple):
    room: Room
    sent: tuple[tuple[int, str], ...] = ()
    """Each message's time and sender, oldest first."""
    revision: int = ABSENT

    @property
    def at(self) -> int:
        return self.sent[-1][0] if self.sent else 0

    def adding(self, message: Message) -> list[Write]:
        sent = (*self.sent, (message.at, message.sender_id))[-LATEST_LISTED:]
        return [
            Put(Item(keys.latest_messages(self.room.partition), pack(sent), self.revision + 1), self.revision),
            Put(Item(message.key, pack((message.text,)))),
            Put(Item(pointer_to(message.key), pack((*self.room, message.at))), ABSENT),
        ]


def read_message(item: Item) -> Message:
    kind, _, room_id = item.key.partition.partition("#")
    _, at, sender_id, key_digest = item.key.sort.split("#")
    room = Room("game" if kind == "game" else "club", room_id)
    return Message(room, int(at), sender_id, key_digest, unpack(item.data)[0])


def pointer_to(message: Key) -> Key:
    return keys.own_message(*message.sort.split("#")[2:])


def pointed_at(pointer: Item) -> Key:
    kind, room_id, at = unpack(pointer.data)
    return keys.message(Room(kind, room_id).partition, at, *map(keys.last_part, pointer.key))


def messages_at(store: Store, pointers: Sequence[Key]) -> list[Message]:
    found = store.get_many(pointers)
    items = store.get_many(list(map(pointed_at, found.values()))) if found else {}
    return sorted(map(read_message, items.values()), key=lambda message: message.at)


def find_message(store: Store, room: Room, at: int) -> Message | None:
    return next((each for each in messages_before(store, room, at + 1, 1) if each.at == at), None)


def messages_before(store: Store, room: Room, before: int | None, limit: int) -> list[Message]:
    """Returns the newest first."""
    high = keys.message.prefix + (keys.LAST if before is None else f"{before:013}")
    return list(map(read_message, store.query(room.partition, keys.message.prefix, high, limit, descending=True)))


def load_latest(store: Store, rooms: Iterable[Room]) -> dict[Room, Latest]:
    """Leaves out the rooms in which nothing has been said."""
    wanted = {keys.latest_messages(room.partition): room for room in rooms}
    items = store.get_many(list(wanted)) if wanted else {}
    return {wanted[key]: Latest(wanted[key], unpack(item.data), item.revision) for key, item in items.items()}


class LastRead(NamedTuple):
    key: Key
    at: int = 0
    """The time of the latest message that the player has fetched."""
    revision: int = ABSENT

    def moved_to(self, at: int) -> Put:
        return Put(Item(self.key, pack((at,)), self.revision + 1), self.revision)


def load_last_read(store: Store, player_id: str, rooms: Iterable[Room]) -> dict[Room, LastRead]:
    wanted = {room: keys.last_read(room.partition, player_id) for room in rooms}
    items = store.get_many(list(wanted.values())) if wanted else {}
    return {
        room: LastRead(key, unpack(item.data)[0], item.revision) if (item := items.get(key)) else LastRead(key)
        for room, key in wanted.items()
    }
