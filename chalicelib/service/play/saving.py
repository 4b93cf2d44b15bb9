"""The save that every change to a game goes through. At the deal, it allows for the players' holidays."""

from collections.abc import Sequence

from chalicelib.common import telemetry
from chalicelib.games.change import Change
from chalicelib.games.events import TurnTimedOut
from chalicelib.games.game import Game
from chalicelib.games.stoppages import Stoppage, allows_holidays, clock_of, with_stoppages
from chalicelib.service.backend import Backend
from chalicelib.storage.games import StoredGame, prepare_save
from chalicelib.storage.holidays import StoredHolidays, load_holidays_of
from chalicelib.storage.pointers import pointer_changes
from chalicelib.storage.store import ABSENT, Check, Write
from chalicelib.storage.uptime import credited_clock


def save(
    backend: Backend, before: StoredGame, change: Change, *alongside: Write, move: tuple[int, bytes] | None = None
) -> StoredGame:
    """Commits the change, and these writes with it, or raises Conflict."""
    if (before.revision == ABSENT or before.game.status == "lobby") and allows_holidays(change.game):
        dealt, conditions = allow_for_stoppages(backend, change.game)
        change, alongside = change._replace(game=dealt), (*alongside, *conditions)
    after, write = prepare_save(backend.store, before, change, backend.clock(), move)
    if before.game.invitations or after.game.invitations:
        alongside += tuple(pointer_changes(before.game.invitations, after.game))
    backend.store.write(write, *alongside)
    telemetry.count("TimeOuts", sum([isinstance(event, TurnTimedOut) for event in change.events]))
    for failure in change.bot_failures:
        telemetry.report("BotFailures", failure, game_id=after.game.id)
    return after


def save_if_changed(backend: Backend, before: StoredGame, change: Change, *alongside: Write) -> Game:
    return before.game if change.game is before.game else save(backend, before, change, *alongside).game


def allow_for_stoppages(backend: Backend, game: Game, outages: Sequence[Stoppage] = ()) -> tuple[Game, list[Check]]:
    """Returns the game, and the conditions on which to save it, so that a holiday that comes first is never missed."""
    records = load_holidays_of(backend.store, game.player_ids) if allows_holidays(game) else {}
    holidays = {game.seat_of(player_id): stoppages_of(record) for player_id, record in records.items()}
    now = backend.clock()
    clock = clock_of(game, now)
    if game.clock is None and outages and clock.started_at < outages[-1].end:
        clock = credited_clock(backend.store, game) or clock
    return with_stoppages(game, clock, holidays, outages, now), [record.unchanged() for record in records.values()]


def stoppages_of(record: StoredHolidays) -> list[Stoppage]:
    return [Stoppage(each.start, each.until) for each in record.holidays.taken]
