"""Loading and saving games. The item holds the state and a short tail of commits; older commits are in the log."""

from collections.abc import Sequence
from typing import NamedTuple

from chalicelib.common import telemetry
from chalicelib.common.ids import is_id
from chalicelib.games.change import Change
from chalicelib.games.deadlines import next_due
from chalicelib.games.game import Game, no_such_game
from chalicelib.storage import keys
from chalicelib.storage.codec.games import read_game, write_game
from chalicelib.storage.codec.history import COMMITS, Commit, pack_events
from chalicelib.storage.codec.packing import pack, unpack
from chalicelib.storage.store import ABSENT, Item, Put, Store, Write

# A longer tail spills less often, but every move rewrites it, and writes are billed by the kilobyte.
TAIL_COMMITS = 10
TAIL_BYTES = 1500
COUNTING_TIME = 5 * 60 * 1000
"""This long after its end, the sweep makes sure that a game has been counted, whatever became of its stream record."""
CANCELLED_LIFETIME = 30 * 24 * 3600 * 1000


class StoredGame(NamedTuple):
    game: Game
    tail: tuple[Commit, ...] = ()
    is_sealed: bool = False
    """The tail is full, and the next commit moves exactly this tail to the log."""
    revision: int = ABSENT
    wake_at: int | None = None
    is_watched: bool = False
    """A watcher or a TV may have a socket on the game. Until then, the stream worker does not look for any."""

    @property
    def quiet_changes(self) -> int:
        """Returns how many versions there have been since the last event."""
        return self.game.version - self.tail[-1].version

    def is_current(self, version: int) -> bool:
        """Returns whether no event has happened since that version. A change without one cannot bear on a move."""
        return self.tail[-1].version <= version <= self.game.version


def read_stored_game(item: Item) -> StoredGame:
    game, tail, is_sealed, *is_watched = unpack(item.data)
    # Formats 1 and 2 do not say whether a game is watched, so it may be.
    return StoredGame(read_game(game), COMMITS.read(tail), is_sealed, item.revision, item.wake_at, all(is_watched))


def find_game(store: Store, game_id: str) -> StoredGame | None:
    item = store.get(keys.game(game_id)) if is_id(game_id) else None
    return read_stored_game(item) if item else None


def load_game(store: Store, game_id: str) -> StoredGame:
    stored = find_game(store, game_id)
    if stored is None:
        raise no_such_game()
    return stored


def load_games(store: Store, game_ids: Sequence[str]) -> list[StoredGame]:
    """Returns the games in the order asked for.

    A game that cannot be read is reported and left out, so that it spoils no list.
    """
    wanted = [keys.game(game_id) for game_id in game_ids]
    items = store.get_many(wanted)
    games = []
    for key in filter(items.__contains__, wanted):
        try:
            games.append(read_stored_game(items[key]))
        except Exception as failure:
            telemetry.report("BrokenGames", failure, item=key.partition)
    return games


def prepare_save(
    store: Store, before: StoredGame, change: Change, now: int, move: tuple[int, bytes] | None = None
) -> tuple[StoredGame, Write]:
    """Returns the game as it will be stored, and the conditional write that commits it.

    `move` is a seat and a fingerprint.
    A full tail is copied to the log here, first. That is safe to do twice, since a full tail no longer changes, and
    safe to stop after, since the game keeps its tail until the commit lands.
    """
    game, tail, is_sealed = change.game, before.tail, before.is_sealed
    if change.events:
        if is_sealed:
            store.write(Put(Item(keys.log(game.id, tail[0].first_seq), pack(COMMITS.write(tail)))))
            tail = ()
        first_seq = game.event_seq - len(change.events) + 1
        tail += (Commit(game.version, first_seq, game.updated_at, pack_events(change.events), *(move or (None, None))),)
        is_sealed = len(tail) >= TAIL_COMMITS or sum([len(commit.packed_events) for commit in tail]) >= TAIL_BYTES
    after = StoredGame(game, tail, is_sealed, before.revision + 1, _wake_at(before, game, now), before.is_watched)
    return after, Put(_item(after), before.revision)


def marked_as_watched(stored: StoredGame) -> Put:
    return Put(_item(stored._replace(revision=stored.revision + 1, is_watched=True)), stored.revision)


def with_timer(item: Item, wake_at: int | None) -> Put:
    return Put(item._replace(revision=item.revision + 1, wake_at=wake_at), item.revision)


def removal_time(cancelled: Game) -> int:
    return cancelled.updated_at + CANCELLED_LIFETIME


def _item(stored: StoredGame) -> Item:
    data = pack((write_game(stored.game), COMMITS.write(stored.tail), stored.is_sealed, stored.is_watched))
    return Item(keys.game(stored.game.id), data, stored.revision, stored.wake_at)


def _wake_at(before: StoredGame, game: Game, now: int) -> int | None:
    """Keeps a pending timer that is early enough, so that a move normally leaves the due index alone."""
    pending, due = before.wake_at, next_due(game)
    has_just_ended = not before.game.is_over or before.revision == ABSENT
    if game.is_over and has_just_ended and (game.status == "finished" or game.tournament_id):
        return now + COUNTING_TIME
    if game.is_over:
        return removal_time(game) if has_just_ended else pending
    if (game.away or game.call_offs) and due is not None:
        due = min(due, *(until for _, until in (*game.away, *game.call_offs)))
    return pending if due is not None and pending is not None and now < pending < due else due
