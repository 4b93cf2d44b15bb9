"""A player's games. Each seat has exactly one pointer: active while the game concerns the player, then done."""

from chalicelib.games.game import Game
from chalicelib.storage import keys
from chalicelib.storage.codec.packing import pack
from chalicelib.storage.store import Conflict, Delete, Item, Put, Store

POINTER_REVISION = 1
MOST_ACTIVE = 1000
"""A bound on one read, far above the limit on unfinished games."""


def new_pointer(player_id: str, game_id: str) -> Put:
    return Put(Item(keys.active_game(player_id, game_id), pack(()), POINTER_REVISION))


def dropped_pointer(player_id: str, game_id: str) -> Delete:
    return Delete(keys.active_game(player_id, game_id))


def retire_pointer(store: Store, player_id: str, game: Game) -> None:
    """Moves the pointer from active to done, unless that has happened. Raises Conflict if it is still to do."""
    active, done = keys.active_game(player_id, game.id), keys.done_game(player_id, game.updated_at, game.id)
    try:
        store.write(Delete(active, POINTER_REVISION), Put(Item(done, pack(()))))
    except Conflict:
        # Two transactions that meet can both be cancelled.
        if store.get(active) is not None:
            raise


def active_game_ids(store: Store, player_id: str) -> list[str]:
    items = store.query(keys.player(player_id).partition, keys.ACTIVE, keys.ACTIVE + keys.LAST, MOST_ACTIVE)
    return [keys.last_part(item.key.sort) for item in items]


def done_positions(store: Store, player_id: str, before: str | None, limit: int) -> list[str]:
    """`{time}#{game id}` of done pointers, latest first."""
    high = keys.DONE + (before or keys.LAST)
    items = store.query(keys.player(player_id).partition, keys.DONE, high, limit + 1, descending=True)
    return [item.key.sort.removeprefix(keys.DONE) for item in items if item.key.sort != high][:limit]
