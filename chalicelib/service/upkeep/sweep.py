"""Wakes whatever is due. It is safe to run twice, or twice at once."""

from collections.abc import Callable
from contextlib import suppress

from chalicelib.common import telemetry
from chalicelib.games.deadlines import is_overdue, remind_if_due
from chalicelib.games.holidays import note_holidays
from chalicelib.service.backend import Backend, retried
from chalicelib.service.people.counting import count_game, count_old_games
from chalicelib.service.play.deadlines import act_on_deadline
from chalicelib.service.play.outages import mark_uptime
from chalicelib.service.play.saving import save
from chalicelib.service.upkeep.erasure import erase
from chalicelib.storage import keys
from chalicelib.storage.games import read_stored_game, without_timer
from chalicelib.storage.store import DUE_SHARDS, Conflict, Due, Item, Key, Put, StoreUnavailable

PAGE = 25
POSTPONEMENT = 10 * 60 * 1000


def sweep(backend: Backend, has_time: Callable[[], bool]) -> None:
    """Takes a page from each shard in turn, so that none starves. What is left stays due for the next run."""
    try:
        mark_uptime(backend)
    except StoreUnavailable as failure:
        telemetry.report("Errors", failure, item=keys.UPTIME.partition)
    now = backend.clock()
    positions: dict[int, Due | None] = dict.fromkeys(backend.rng.sample(range(DUE_SHARDS), DUE_SHARDS))
    while positions:
        shard = next(iter(positions))
        try:
            page = backend.store.due(shard, now, PAGE, positions.pop(shard))
        except StoreUnavailable as failure:
            telemetry.report("Errors", failure, shard=shard)
            if not has_time():
                return
            continue
        for due in page:
            if not has_time():
                telemetry.count("SweepBacklog")
                return
            try:
                _wake(backend, due.key, has_time)
            except StoreUnavailable as failure:
                telemetry.report("Errors", failure, item=due.key.partition)
        if len(page) == PAGE:
            positions[shard] = page[-1]


@retried
def _wake(backend: Backend, key: Key, has_time: Callable[[], bool]) -> None:
    item = backend.store.get(key)
    if item is None or item.wake_at is None or item.wake_at > backend.clock():
        return  # The index is behind.
    try:
        if key.sort == keys.PLAYER_SORT:
            erase(backend, item, has_time)
        elif key.sort == keys.CAREER_SORT:
            count_old_games(backend, keys.last_part(key.partition))
        else:
            _wake_game(backend, item)
    except (Conflict, StoreUnavailable):
        raise
    except Exception as failure:
        telemetry.report("BrokenGames", failure, item=key.partition)
        _postpone(backend, item)


def _wake_game(backend: Backend, item: Item) -> None:
    """Saving also re-arms the timer, which is all there is to do when the game has moved on since it was set."""
    stored, now = read_stored_game(item), backend.clock()
    if stored.game.status == "finished":
        count_game(backend, stored.game)
        backend.store.write(without_timer(item))
    elif is_overdue(stored.game, now):
        act_on_deadline(backend, stored)
    elif any(until <= now for _, until in stored.game.away):
        save(backend, stored, note_holidays(stored.game, {}, backend.moment()))
    else:
        save(backend, stored, remind_if_due(stored.game, now))


def _postpone(backend: Backend, item: Item) -> None:
    later = item._replace(revision=item.revision + 1, wake_at=backend.clock() + POSTPONEMENT)
    with suppress(Conflict):
        backend.store.write(Put(later, item.revision))
