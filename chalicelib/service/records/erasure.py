"""Erases a deleted player, or removes a game, by running the step that each kind of record declares.

Each step of an erasure can be repeated, and what is left to do is always what is left in the player's partition, so the
work may stop anywhere. Nothing is added meanwhile: a seat, an invitation, a block, a report and a counted game are each
written on condition of the player's record.

A game and all that leads to it go in one transaction, so nobody sees half a game. That transaction leaves a mark,
which is due until the game's other records have gone too.
"""

from collections.abc import Callable
from itertools import islice

from chalicelib.accounts.players import Player
from chalicelib.common import telemetry
from chalicelib.games.game import Game
from chalicelib.games.names import ERASED_NAME
from chalicelib.service.backend import Backend
from chalicelib.service.records.kind import Afterwards, WithGame
from chalicelib.service.records.registry import KINDS, kind_of
from chalicelib.storage import keys, reports
from chalicelib.storage.codec.packing import MARK
from chalicelib.storage.players import find_player, read_stored_player
from chalicelib.storage.store import Conflict, Delete, Item, Key, Put, StoreUnavailable, Write, each_item

ITEMS_PER_RUN = 200
"""One long history must not keep the sweep from the games whose time is up."""
RECORDS_IN_A_WRITE = 25


def erase(backend: Backend, item: Item, has_time: Callable[[], bool]) -> None:
    """Does one run's worth. The record stays due until the work is done."""
    player, allowance = read_stored_player(item).player, ITEMS_PER_RUN
    while True:
        # Read again until empty: the stream may have retired a pointer, which moves it, while we were at its game.
        remains = _remains(backend, player.id, allowance + 1)
        if not remains:
            _finish(backend, player.id)
            return
        _clear_all(backend, player, remains[:allowance], has_time)
        allowance -= len(remains)
        if allowance < 0 or not has_time():
            telemetry.note(erasure="unfinished")
            return


def remove_game(backend: Backend, item: Item, game: Game | None) -> None:
    """`game` is None if the item cannot be read. Its code and pointers then stay, and lead nowhere. Raises Conflict."""
    mark = Item(keys.remains(keys.last_part(item.key.partition)), MARK, wake_at=backend.clock())
    writes: list[Write] = [Delete(item.key, item.revision), Put(mark)]
    for kind in KINDS:
        if isinstance(kind.remove, WithGame) and game is not None:
            writes += kind.remove.writes(backend.store, game)
    backend.store.write(*writes)


def clear_remains(backend: Backend, mark: Key, has_time: Callable[[], bool]) -> None:
    """Deletes what is left of a game or a club. It may stop anywhere. Raises Conflict."""
    remains = (item.key for item in each_item(backend.store, mark.partition) if item.key != mark)
    while batch := list(islice(remains, RECORDS_IN_A_WRITE)):
        others = [
            other for key in batch if isinstance(how := kind_of(key).remove, Afterwards) for other in how.others(key)
        ]
        backend.store.write(*map(Delete, batch + others))
        if not has_time():
            return
    backend.store.write(Delete(mark))


def _remains(backend: Backend, player_id: str, limit: int) -> list[Key]:
    record = keys.player(player_id)
    items = backend.store.query(record.partition, keys.FIRST, keys.LAST, limit + 1)
    remains = [item.key for item in items if item.key != record][:limit]
    # The career goes last, since a rated game that is left needs its rating.
    return [key for key in remains if key.sort != keys.CAREER_SORT] or remains


def _clear_all(backend: Backend, player: Player, remains: list[Key], has_time: Callable[[], bool]) -> None:
    """A game that raises keeps its pointer, and does not keep the name in the others."""
    failures = []
    for key in remains:
        if not has_time():
            break
        try:
            step = kind_of(key).erase
            writes = step(backend, player, key) if callable(step) else [Delete(key)]
            backend.store.write(*writes)
        except (Conflict, StoreUnavailable):
            raise
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise failures[0]


def _finish(backend: Backend, player_id: str) -> None:
    stored = find_player(backend.store, player_id)
    if stored is None:
        return  # Another sweep was quicker.
    if "push" in backend.channels.features:
        for address in stored.player.sns_addresses:
            backend.channels.push.unregister(address.endpoint)
    backend.store.write(*stored.erased(_residue(backend, stored.player)))


def _residue(backend: Backend, player: Player) -> Player | None:
    """Returns what the operator needs to lift a ban or to act on an open report, or None if there is neither."""
    is_reported = (each.report.resolved_at is None for each in reports.each_report(backend.store, about=player.id))
    if not player.logins or (player.banned_at is None and not any(is_reported)):
        return None
    return Player(player.id, ERASED_NAME, player.created_at, former_logins=player.logins)._replace(
        deleted_at=player.deleted_at, banned_at=player.banned_at
    )
