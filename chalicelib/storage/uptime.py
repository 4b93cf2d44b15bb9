"""When the service was last seen running, when it was down, and how much of that a game has been given back."""

from typing import NamedTuple

from chalicelib.games.deadlines import Outage
from chalicelib.games.game import Game
from chalicelib.storage import keys
from chalicelib.storage.codec.packing import pack, unpack
from chalicelib.storage.store import ABSENT, Item, Put, Store


class Uptime(NamedTuple):
    seen_at: int
    was_seen_by_sweep: bool
    outages: tuple[Outage, ...] = ()
    """Oldest first."""


class StoredUptime(NamedTuple):
    uptime: Uptime | None = None
    revision: int = ABSENT

    def replaced_by(self, uptime: Uptime) -> Put:
        return Put(Item(keys.UPTIME, pack(uptime), self.revision + 1), self.revision)


def load_uptime(store: Store) -> StoredUptime:
    item = store.get(keys.UPTIME)
    if item is None:
        return StoredUptime()
    seen_at, was_seen_by_sweep, outages = unpack(item.data)
    return StoredUptime(Uptime(seen_at, was_seen_by_sweep, tuple(map(Outage._make, outages))), item.revision)


def outage_credit(game: Game, through: int) -> Put:
    """Says that the game's deadline already allows for every outage up to this time. Write it with the game."""
    return Put(Item(keys.outage_credit(game.id), pack((game.deadline, through))))


def credited_through(store: Store, game: Game) -> int | None:
    """None unless the game's present deadline has been moved for an outage."""
    item = store.get(keys.outage_credit(game.id))
    deadline, through = unpack(item.data) if item else (None, None)
    return through if deadline == game.deadline else None
