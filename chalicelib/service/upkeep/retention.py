"""Letting go of what is older than `retention_days`.

No timer can do it, since the setting may come long after a game has ended. So each day a walk goes through every
record, in the time that the sweeps have to spare. Without the setting there is one walk only, for the cancelled
lobbies and the receipts that the first release left.

The walk is also the migration that lists older games and players for their apps. It begins by itself, after an upgrade
or the restore of an older backup, because the record of the walk is then an older one too, or is missing.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from chalicelib.accounts.players import SEEN_INTERVAL
from chalicelib.common import telemetry
from chalicelib.service.accounts.players import save_player
from chalicelib.service.backend import Backend, retried
from chalicelib.service.limits import DAY, GAMES, of_player
from chalicelib.service.people.counting import count_game
from chalicelib.service.play.deadlines import known_outages
from chalicelib.service.records.erasure import remove_game
from chalicelib.service.tables.app_lists import index_old_game, index_old_player
from chalicelib.storage import directory, keys
from chalicelib.storage.apps import all_apps
from chalicelib.storage.codec.packing import UnknownFormat, pack, unpack
from chalicelib.storage.games import read_stored_game, removal_time, with_timer
from chalicelib.storage.messages import read_message
from chalicelib.storage.players import read_stored_player
from chalicelib.storage.pointers import all_game_ids
from chalicelib.storage.store import ABSENT, Check, Conflict, Delete, Item, Key, Put, Store, StoreUnavailable
from chalicelib.storage.tournaments import read_stored_tournament

PAGE = 200
INDEXING_WALKS = 2
"""The second, a day later, finds what the earlier release wrote while a deployment was still replacing it."""


class Walk(NamedTuple):
    """How far the walk through every record has come."""

    began_at: int = 0
    position: Key | None = None
    """It is None once the walk has reached the end."""
    indexing_walks: int = 0
    """So many walks, this one included, are still to index older records for their apps."""
    revision: int = ABSENT


def load_walk(store: Store) -> Walk:
    item = store.get(keys.RETENTION)
    fields, revision = (unpack(item.data), item.revision) if item else ((), ABSENT)
    match fields:
        case began_at, position, indexing_walks:
            return Walk(began_at, Key(*position) if position else None, indexing_walks, revision)
    return Walk(indexing_walks=INDEXING_WALKS if all_apps(store) else 0, revision=revision)


def save_walk(store: Store, walk: Walk) -> Walk:
    """Raises Conflict."""
    data = pack((walk.began_at, walk.position, walk.indexing_walks))
    store.write(Put(Item(keys.RETENTION, data, walk.revision + 1), walk.revision))
    return walk._replace(revision=walk.revision + 1)


@retried
def walk_on(backend: Backend, has_time: Callable[[], bool]) -> None:
    walk, now = load_walk(backend.store), backend.clock()
    if walk.position is None:
        has_work = backend.settings.retention_days is not None or walk.indexing_walks
        if walk.began_at and (not has_work or now < walk.began_at + DAY):
            return
        walk = walk._replace(began_at=now)
    while has_time():
        walk = walk._replace(position=_visit_page(backend, walk, has_time))
        if walk.position is None and walk.indexing_walks:
            walk = walk._replace(indexing_walks=walk.indexing_walks - 1)
        walk = save_walk(backend.store, walk)
        if walk.position is None:
            return


def _visit_page(backend: Backend, walk: Walk, has_time: Callable[[], bool]) -> Key | None:
    """Returns where it stopped, or None at the end."""
    page = backend.store.scan(PAGE, walk.position)
    for item in page:
        try:
            with suppress(Conflict):  # It is in use. The next walk looks again.
                _visit(backend, item)
            if walk.indexing_walks:
                _index_for_apps(backend, item.key)
        except StoreUnavailable:
            raise
        except UnknownFormat as failure:
            telemetry.report("Errors", failure, item=item.key.partition, remedy="upgrade")
        except Exception as failure:
            telemetry.report("BrokenGames", failure, item=item.key.partition)
        if not has_time():
            return item.key
    return page[-1].key if len(page) == PAGE else None


def _visit(backend: Backend, item: Item) -> None:
    days = backend.settings.retention_days
    cutoff = backend.clock() - days * DAY if days else 0
    if keys.is_game(item.key) and item.wake_at is None:
        _visit_ended_game(backend, item, cutoff)
    elif item.key.sort == keys.PLAYER_SORT and days:
        _delete_if_idle_guest(backend, item, days)
    elif item.key.sort == keys.tournament.sort and days:
        stored = read_stored_tournament(item)
        if (stored.tournament.ended_at or backend.clock()) <= cutoff:
            backend.store.write(*stored.removal())
    elif keys.is_message(item.key) and days:
        message = read_message(item)
        if message.room.kind == "club" and message.at <= cutoff:  # A game's messages go with the game.
            backend.store.write(*message.removal())
    elif item.key.sort.startswith(keys.receipt.prefix):
        _link_to_its_game(backend, item)


def _index_for_apps(backend: Backend, key: Key) -> None:
    if keys.is_game(key):
        index_old_game(backend, keys.last_part(key.partition))
    elif key.sort == keys.PLAYER_SORT:
        index_old_player(backend, keys.last_part(key.partition))


def _visit_ended_game(backend: Backend, item: Item, cutoff: int) -> None:
    game = read_stored_game(item).game
    if game.status == "cancelled":
        backend.store.write(with_timer(item, removal_time(game)))
    elif game.status == "finished" and game.updated_at <= cutoff:
        count_game(backend, game)
        remove_game(backend, item, game)


def _delete_if_idle_guest(backend: Backend, item: Item, days: int) -> None:
    stored = read_stored_player(item)
    player = stored.player
    if not player.is_guest or player.deleted_at is not None:
        return
    if player.seen_at is None:
        save_player(backend, stored, player._replace(seen_at=backend.clock()))  # Their days count from now.
        return
    idle_since = max([player.seen_at + SEEN_INTERVAL, *(device.created_at for device in player.devices)])
    due_at = idle_since + days * DAY
    if backend.clock() < due_at:
        return
    # Nobody can call while the service is down, and a restore forgets the calls that came after its backup.
    time_down = sum(end - max(start, idle_since) for start, end in known_outages(backend) if idle_since < end)
    if backend.clock() < due_at + time_down:
        return
    # Every new seat changes this record, so a guest who is sitting down just now is kept.
    seats_taken = GAMES.tally(backend, of_player(player.id))
    if not any(backend.store.get(keys.game(game_id)) for game_id in all_game_ids(backend.store, player.id)):
        save_player(backend, stored, player.deleted(backend.clock()), seats_taken.unchanged())


def _link_to_its_game(backend: Backend, receipt: Item) -> None:
    game_id = directory.read_receipt(receipt).game_id
    link = directory.receipt_link(receipt.key, game_id)
    if backend.store.get(link.key) is not None:
        return
    if game := backend.store.get(keys.game(game_id)):
        backend.store.write(link, Check(game.key, game.revision))
    else:
        backend.store.write(Delete(receipt.key))
