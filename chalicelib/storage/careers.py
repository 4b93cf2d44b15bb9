"""Players' careers, the marks that keep a game from being counted twice, and the leaderboards.

Every ranked player has an entry on a board, and the entries are spread over several partitions, so that none takes all
the writes. The best are copied into one small record, which is all that a reader needs.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

from chalicelib.accounts.careers import Career, Stats
from chalicelib.accounts.ratings import Rating
from chalicelib.storage import keys
from chalicelib.storage.codec.layout import Each, Layout
from chalicelib.storage.codec.packing import pack, unpack
from chalicelib.storage.store import ABSENT, Check, Delete, Item, Key, Put, Store, Write

_STATS = Layout(
    Stats, "variant played won abandoned rated_games rating", nested={"rating": Layout(Rating, "mean doubt")}
)
_CAREER = Layout(Career, "stats opponents unchecked_before", nested={"stats": Each(_STATS)})
SHARDS = 8
TOP_KEPT = 150
"""More are kept than are shown, so that a page stays full and right while the copy is being brought up to date."""
_ABOVE_EVERY_RATING = 50_000


class StoredCareer(NamedTuple):
    player_id: str
    career: Career = Career(unchecked_before=keys.LAST)
    revision: int = ABSENT

    def changed_to(self, career: Career, now: int, *, is_banned: bool) -> list[Write]:
        """Returns the writes for the record and its entries on the boards.

        It stays due for the sweep while old games are unchecked.
        """
        wake_at = None if career.unchecked_before is None else now
        item = Item(keys.career(self.player_id), _CAREER.pack(career), self.revision + 1, wake_at)
        entries = [] if is_banned else entry_changes(self.player_id, self.career, career)
        return [Put(item, self.revision), *entries]

    def unchanged(self) -> Check:
        return Check(keys.career(self.player_id), self.revision)


def load_careers(store: Store, player_ids: Iterable[str]) -> dict[str, StoredCareer]:
    wanted = {player_id: keys.career(player_id) for player_id in player_ids}
    items = store.get_many(list(wanted.values()))
    return {
        player_id: StoredCareer(player_id, _CAREER.unpack(item.data), item.revision)
        if (item := items.get(key))
        else StoredCareer(player_id)
        for player_id, key in wanted.items()
    }


def load_career(store: Store, player_id: str) -> StoredCareer:
    return load_careers(store, [player_id])[player_id]


def uncounted(store: Store, game_ids: Sequence[str]) -> list[str]:
    marks = store.get_many([keys.counted(game_id) for game_id in game_ids])
    return [game_id for game_id in game_ids if keys.counted(game_id) not in marks]


def counted_mark(game_id: str, now: int) -> Put:
    return Put(Item(keys.counted(game_id), pack((now,))), ABSENT)


def counted_at(store: Store, game_id: str) -> int:
    """Returns when a game was counted. The marks of format 2 do not say."""
    item = store.get(keys.counted(game_id))
    return next(iter(unpack(item.data)), 0) if item else 0


class Top(NamedTuple):
    variant: str
    ratings: dict[str, int]
    """This maps player ids to ratings, best first."""
    revision: int = ABSENT

    def is_right_about(self, player_id: str, rating: int | None) -> bool:
        """`rating` is None for a player who is not ranked."""
        if rating is None or player_id in self.ratings:
            return self.ratings.get(player_id) == rating
        return len(self.ratings) == TOP_KEPT and rating <= min(self.ratings.values())


def load_top(store: Store, variant: str) -> Top:
    item = store.get(keys.board_top(variant))
    return Top(variant, dict(unpack(item.data)), item.revision) if item else Top(variant, {})


def renew_top(store: Store, top: Top) -> None:
    """`top` must have been read first, so that a slower renewal cannot undo a later one. Raises Conflict."""
    partitions = (keys.board_entry(top.variant, shard, 0, "").partition for shard in range(SHARDS))
    entries = [item for partition in partitions for item in store.query(partition, keys.FIRST, keys.LAST, TOP_KEPT)]
    best = [unpack(item.data) for item in sorted(entries, key=lambda item: item.key.sort)[:TOP_KEPT]]
    store.write(Put(Item(keys.board_top(top.variant), pack(tuple(best)), top.revision + 1), top.revision))


def entry_changes(player_id: str, before: Career, after: Career) -> list[Write]:
    old, new = _entries(player_id, before), _entries(player_id, after)
    return [
        *(Put(Item(key, pack((player_id, rating)))) for key, rating in new.items() if key not in old),
        *(Delete(key) for key in old if key not in new),
    ]


def _entries(player_id: str, career: Career) -> dict[Key, int]:
    shard = crc32(player_id.encode()) % SHARDS
    ranked = {stats.variant: stats.rating.shown for stats in career.stats if stats.is_ranked}
    return {
        keys.board_entry(variant, shard, _ABOVE_EVERY_RATING - rating, player_id): rating
        for variant, rating in ranked.items()
    }
