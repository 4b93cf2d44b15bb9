"""Wakes whatever is due, fairly. It is safe to run twice, or twice at once.

Each player has one game woken first. Their other games wait until everybody has had that turn, and so do chores
such as erasure. So however much one player has due, the others' time-outs come on time.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from chalicelib.common import telemetry
from chalicelib.games.calling_off import drop_lapsed_offers
from chalicelib.games.deadlines import is_overdue, remind_if_due
from chalicelib.service.backend import Backend, retried
from chalicelib.service.clubs import running
from chalicelib.service.people.counting import count_game
from chalicelib.service.people.holidays import tell_games
from chalicelib.service.people.statistics import count_old_games
from chalicelib.service.play.deadlines import mark_uptime, update_clock
from chalicelib.service.play.saving import save
from chalicelib.service.records.erasure import clear_remains, erase, remove_game
from chalicelib.service.tables.app_lists import retire_entries
from chalicelib.service.upkeep.retention import walk_on
from chalicelib.storage import keys
from chalicelib.storage.codec.packing import UnknownFormat
from chalicelib.storage.games import read_stored_game, removal_time, with_timer
from chalicelib.storage.store import DUE_SHARDS, Conflict, Due, Item, Key, StoreUnavailable

PAGE = 25
POSTPONEMENT = 10 * 60 * 1000


def sweep(backend: Backend, has_time: Callable[[], bool], spare_ms: int = 60_000) -> None:
    """What is left stays due for the next run.

    `spare_ms` bounds what follows the first turns, for a caller whose next sweep cannot begin until this one ends.
    """
    with _reporting_outages(item=keys.UPTIME.partition):
        mark_uptime(backend)
    backlog = _give_first_turns(backend, has_time)
    spare_until = backend.clock() + spare_ms

    def has_spare_time() -> bool:
        return has_time() and backend.clock() < spare_until

    for _, item in sorted(backlog, key=lambda waiting: waiting[0]):
        if not has_spare_time():
            telemetry.note(backlog="unfinished")
            return
        with _reporting_outages(item=item.key.partition):
            wake(backend, item, has_spare_time)
    with _reporting_outages(item=keys.RETENTION.partition):
        walk_on(backend, has_spare_time)


def wake(backend: Backend, item: Item, has_time: Callable[[], bool]) -> None:
    """The item may have been read a while ago."""
    try:
        _wake(backend, item, has_time)
    except Conflict:
        _reload_and_wake(backend, item.key, has_time)


def _give_first_turns(backend: Backend, has_time: Callable[[], bool]) -> list[tuple[int, Item]]:
    """Returns the rest, each with the number of turns that come before its own."""
    turns: Counter[str] = Counter()
    backlog = []
    for item in _due_items(backend, has_time):
        if not has_time():
            telemetry.count("SweepBacklog")
            break
        people = _people_waiting(item)
        place = min(turns[each] for each in people) if people else 1
        turns.update(people)
        if place:
            backlog.append((place, item))
        else:
            with _reporting_outages(item=item.key.partition):
                wake(backend, item, has_time)
    return backlog


def _due_items(backend: Backend, has_time: Callable[[], bool]) -> Iterator[Item]:
    """Takes a page from each shard in turn, so that none starves."""
    now = backend.clock()
    positions: dict[int, Due | None] = dict.fromkeys(backend.rng.sample(range(DUE_SHARDS), DUE_SHARDS))
    while positions:
        shard = next(iter(positions))
        try:
            page = backend.store.due(shard, now, PAGE, positions.pop(shard))
            items = backend.store.get_many([due.key for due in page]) if page else {}
        except StoreUnavailable as failure:
            telemetry.report("Errors", failure, shard=shard)
            if not has_time():
                return
            continue
        yield from (items[due.key] for due in page if due.key in items)
        if len(page) == PAGE:
            positions[shard] = page[-1]


def _people_waiting(item: Item) -> list[str]:
    """Returns the players of an unfinished game, and nobody for any other item."""
    if keys.is_game(item.key):
        with suppress(Exception):  # Waking it reports that.
            game = read_stored_game(item).game
            return [] if game.is_over else game.player_ids
    return []


@contextmanager
def _reporting_outages(item: str) -> Iterator[None]:
    try:
        yield
    except StoreUnavailable as failure:
        telemetry.report("Errors", failure, item=item)


@retried
def _reload_and_wake(backend: Backend, key: Key, has_time: Callable[[], bool]) -> None:
    if item := backend.store.get(key):
        _wake(backend, item, has_time)


def _wake(backend: Backend, item: Item, has_time: Callable[[], bool]) -> None:
    if item.wake_at is None or item.wake_at > backend.clock():
        return  # The index is behind.
    partition, sort = item.key
    try:
        if sort == keys.PLAYER_SORT:
            erase(backend, item, has_time)
        elif sort == keys.CAREER_SORT:
            count_old_games(backend, keys.last_part(partition))
        elif sort == keys.holidays.sort:
            tell_games(backend, keys.last_part(partition))
            backend.store.write(with_timer(item, None))
        elif sort == keys.remains.sort:
            clear_remains(backend, item.key, has_time)
        elif sort == keys.tournament.sort:
            running.run(backend, keys.last_part(partition), has_time)
        else:
            _wake_game(backend, item, has_time)
    except (Conflict, StoreUnavailable):
        raise
    except UnknownFormat as failure:  # It stays due, for the release that can read it.
        telemetry.report("Errors", failure, item=partition, remedy="upgrade")
    except Exception as failure:
        telemetry.report("BrokenGames", failure, item=partition)
        with suppress(Conflict):
            backend.store.write(with_timer(item, backend.clock() + POSTPONEMENT))


def _wake_game(backend: Backend, item: Item, has_time: Callable[[], bool]) -> None:
    """Saving also re-arms the timer, which is all there is to do when the game has moved on since it was set."""
    stored, now = read_stored_game(item), backend.clock()
    game = stored.game
    if game.status == "finished":
        retire_entries(backend, game)
        count_game(backend, game)
        running.follow_table(backend, game)
        backend.store.write(with_timer(item, None))
    elif game.status == "cancelled" and now < removal_time(game):
        running.follow_table(backend, game)
        backend.store.write(with_timer(item, removal_time(game)))
    elif game.status == "cancelled":
        remove_game(backend, item, game)
        clear_remains(backend, keys.remains(game.id), has_time)
    elif is_overdue(game, now) or any(until <= now for _, until in game.away):
        update_clock(backend, stored)
    elif any(until <= now for _, until in game.call_offs):
        save(backend, stored, drop_lapsed_offers(game, backend.moment()))
    else:
        save(backend, stored, remind_if_due(game, now))
