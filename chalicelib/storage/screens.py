"""TV records: the screen itself, the code that it shows until it is paired, and who has unpaired TVs from a game."""

from typing import NamedTuple

from chalicelib.accounts.screens import Screen, Unpairings
from chalicelib.storage import keys
from chalicelib.storage.codec.accounts import SCREEN, UNPAIRINGS
from chalicelib.storage.codec.packing import pack, unpack
from chalicelib.storage.store import ABSENT, Item, Put, Store


class StoredUnpairings(NamedTuple):
    game_id: str
    unpairings: Unpairings = Unpairings()
    revision: int = ABSENT

    def replaced_by(self, unpairings: Unpairings) -> Put:
        return Put(Item(keys.unpairings(self.game_id), UNPAIRINGS.pack(unpairings), self.revision + 1), self.revision)


class StoredScreen(NamedTuple):
    screen: Screen
    revision: int = ABSENT

    def replaced_by(self, screen: Screen) -> Put:
        data = SCREEN.pack(screen)
        item = Item(keys.screen(screen.id), data, self.revision + 1, expires_at=screen.expires_at // 1000)
        return Put(item, self.revision)


def find_screen(store: Store, screen_id: str, now: int) -> StoredScreen | None:
    item = store.get(keys.screen(screen_id))
    stored = StoredScreen(SCREEN.unpack(item.data), item.revision) if item else None
    return stored if stored and now < stored.screen.expires_at else None


def new_screen_code(code: str, screen: Screen) -> Put:
    item = Item(keys.screen_code(code), pack((screen.id, screen.expires_at)), expires_at=screen.expires_at // 1000)
    return Put(item, ABSENT)


def find_screen_by_code(store: Store, code: str, now: int) -> StoredScreen | None:
    item = store.get(keys.screen_code(code))
    if item is None:
        return None
    screen_id, expires_at = unpack(item.data)
    return find_screen(store, screen_id, now) if now < expires_at else None


def load_unpairings(store: Store, game_id: str) -> StoredUnpairings:
    item = store.get(keys.unpairings(game_id))
    if item is None:
        return StoredUnpairings(game_id)
    return StoredUnpairings(game_id, UNPAIRINGS.unpack(item.data), item.revision)
