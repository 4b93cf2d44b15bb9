"""The small items that lead to a game: join codes, lobby entries, quick-match queues and idempotency receipts."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from chalicelib.games.game import Game
from chalicelib.games.setups import MatchSearch
from chalicelib.storage import keys
from chalicelib.storage.codec.layout import Layout
from chalicelib.storage.codec.packing import MARK, pack, unpack
from chalicelib.storage.store import ABSENT, Delete, Item, Key, Put, Store, Write, each_item

LONGEST_QUEUE = 100
"""One call can read this many games. A queue only grows by a player who can sit at none of its tables."""


class Receipt(NamedTuple):
    game_id: str
    fingerprint: bytes


_RECEIPT = Layout(Receipt, "game_id fingerprint")


class Queue(NamedTuple):
    """The tables that quick match is filling for one search, oldest first. Some may have closed since."""

    key: Key
    game_ids: tuple[str, ...] = ()
    revision: int = ABSENT

    def replaced_by(self, game_ids: Sequence[str]) -> Put:
        return Put(Item(self.key, pack(tuple(game_ids[-LONGEST_QUEUE:])), self.revision + 1), self.revision)


def listing(game: Game) -> list[Write]:
    """Returns the writes that make a new game findable.

    The code stays as long as the game, so that a repeated join finds its game.
    """
    writes: list[Write] = [Put(Item(keys.join_code(game.join_code), pack((game.id,))), ABSENT)]
    if game.is_listed and game.status == "lobby":
        writes.append(Put(Item(lobby_key(game), MARK)))
    return writes


def unlist_lobby(store: Store, game: Game) -> None:
    store.write(Delete(lobby_key(game)))


def lobby_positions(store: Store, variant: str | None, after: str | None, limit: int) -> list[str]:
    """Returns the sort keys of lobby entries, by variant and then oldest first. Each ends with its game's id."""
    return _sort_keys_after(store, keys.LOBBIES, f"{variant}#" if variant else "", after, limit)


def club_lobby_positions(store: Store, club_id: str, after: str | None, limit: int) -> list[str]:
    """Returns the same for a club's tables, oldest first."""
    return _sort_keys_after(store, keys.club(club_id).partition, keys.club_lobby.prefix, after, limit)


def _sort_keys_after(store: Store, partition: str, prefix: str, after: str | None, limit: int) -> list[str]:
    low = max(prefix or "#", f"{after}#" if after else "")
    return [item.key.sort for item in store.query(partition, low, prefix + keys.LAST, limit)]


def migrate_lobby_entries(store: Store) -> None:
    """Moves the entries of format 2's second list into the one list, unless their game is gone. Raises Conflict."""
    for item in each_item(store, keys.format_2_lobby.partition):
        has_game = store.get(keys.game(keys.last_part(item.key.sort))) is not None
        store.write(Delete(item.key), *([Put(Item(Key(keys.LOBBIES, item.key.sort), MARK))] if has_game else []))


def game_id_for_code(store: Store, code: str) -> str | None:
    item = store.get(keys.join_code(code))
    return unpack(item.data)[0] if item else None


def load_queue(store: Store, search: MatchSearch) -> Queue:
    key = keys.quick_match(search.variant, search.seat_count, "".join(f"#{extra}" for extra in search.extras))
    item = store.get(key)
    return Queue(key, unpack(item.data), item.revision) if item else Queue(key)


def receipt_key(player_id: str, idempotency_key: str) -> Key:
    return keys.receipt(player_id, key_digest(idempotency_key))


def app_receipt_key(app_id: str, idempotency_key: str) -> Key:
    return keys.app_receipt(app_id, key_digest(idempotency_key))


def find_receipt(store: Store, key: Key) -> Receipt | None:
    item = store.get(key)
    return read_receipt(item) if item else None


def read_receipt(item: Item) -> Receipt:
    return _RECEIPT.unpack(item.data)


def new_receipt(key: Key, receipt: Receipt) -> list[Write]:
    return [Put(Item(key, _RECEIPT.pack(receipt)), ABSENT), receipt_link(key, receipt.game_id)]


def receipt_link(receipt_key: Key, game_id: str) -> Put:
    """The link lies under the game, so that the receipt is found when the game is removed."""
    return Put(Item(keys.receipt_link(game_id, *receipt_key), MARK))


def lobby_key(game: Game) -> Key:
    if game.club_id is not None:
        return keys.club_lobby(game.club_id, game.created_at, game.id)
    return keys.lobby(game.rules.variant, game.created_at, game.id)


def key_digest(idempotency_key: str) -> str:
    return sha256(idempotency_key.encode()).hexdigest()[:32]
