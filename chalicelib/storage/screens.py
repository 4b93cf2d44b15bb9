"""TV records: the screen itself, the code that it shows until it is paired, and who has unpaired TVs from a game."""

from typing import NamedTuple

from chalicelib.storage import keys
from chalicelib.storage.packing import pack, unpack
from chalicelib.storage.store import ABSENT, Item, Put, Store

UNPAIRERS_KEPT = 100
"""Or coming and going at a public table could grow the record without end."""


class Screen(NamedTuple):
    id: str
    token_hash: bytes
    expires_at: int
    game_id: str | None = None
    paired_by: str | None = None
    unpairings_before: int = 0
    """How many unpairings the game had had when this TV was paired. Those do not concern it."""


class Unpairings(NamedTuple):
    """A game's unpairings are numbered from 1. Nothing lists a game's TVs, so each TV looks here for itself."""

    of_all: int = 0
    """The number of the host's latest."""
    of_own: tuple[tuple[str, int], ...] = ()
    """Since then: each player who unpaired their own TVs, with the number of their latest, oldest first."""

    @property
    def latest(self) -> int:
        return self.of_own[-1][1] if self.of_own else self.of_all

    def latest_for(self, player_id: str) -> int:
        return dict(self.of_own).get(player_id, self.of_all)

    def with_one_more(self, player_id: str | None) -> "Unpairings":
        """For this player's TVs, or for all."""
        if player_id is None:
            return Unpairings(self.latest + 1)
        others = [each for each in self.of_own if each[0] != player_id]
        return Unpairings(self.of_all, (*others, (player_id, self.latest + 1))[-UNPAIRERS_KEPT:])


class StoredUnpairings(NamedTuple):
    game_id: str
    unpairings: Unpairings = Unpairings()
    revision: int = ABSENT

    def replaced_by(self, unpairings: Unpairings) -> Put:
        return Put(Item(keys.unpairings(self.game_id), pack(unpairings), self.revision + 1), self.revision)


class StoredScreen(NamedTuple):
    screen: Screen
    revision: int = ABSENT

    def replaced_by(self, screen: Screen) -> Put:
        # The last field is left out while it is 0, so that the first release can still read the record.
        data = pack(screen if screen.unpairings_before else screen[:-1])
        item = Item(keys.screen(screen.id), data, self.revision + 1, expires_at=screen.expires_at // 1000)
        return Put(item, self.revision)


def find_screen(store: Store, screen_id: str, now: int) -> StoredScreen | None:
    item = store.get(keys.screen(screen_id))
    stored = StoredScreen(Screen(*unpack(item.data)), item.revision) if item else None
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
    return (
        StoredUnpairings(game_id, Unpairings(*unpack(item.data)), item.revision) if item else StoredUnpairings(game_id)
    )
