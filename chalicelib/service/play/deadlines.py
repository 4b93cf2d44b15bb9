"""Acting on a deadline that has passed. Holidays, and time during which the service was down, are given back first."""

from chalicelib.games.deadlines import deadline_after_outages, enforce_deadline, is_overdue, move_deadline
from chalicelib.games.game import Game
from chalicelib.games.holidays import allows_holidays, note_holidays
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.outages import known_outages
from chalicelib.service.play.saving import save
from chalicelib.storage.games import StoredGame, load_game
from chalicelib.storage.holidays import StoredHolidays, load_holidays
from chalicelib.storage.uptime import credited_through, outage_credit


def enforce_if_overdue(backend: Backend, stored: StoredGame, viewer: int | None) -> StoredGame:
    """The game with an overdue deadline acted on, unless it is the viewer who is late."""
    if _is_another_late(backend, stored.game, viewer):
        return _reload_and_enforce(backend, stored.game.id, viewer)
    return stored


def act_on_deadline(backend: Backend, stored: StoredGame) -> StoredGame:
    """For a game that is overdue. Raises Conflict."""
    game = stored.game
    assert game.deadline is not None
    began = game.deadline - game.time_allowed
    outages = known_outages(backend) if game.status != "lobby" else ()
    moment = backend.moment()
    if outages and began < outages[-1].end:
        deadline = deadline_after_outages(game.deadline, credited_through(backend.store, game) or began, outages)
        if moment.now < deadline:
            change = move_deadline(game, deadline, moment)
            return save(backend, stored, change, outage_credit(change.game, outages[-1].end))
    records = _holidays_of_the_late(backend, game)
    # Each is a condition of the write, so a holiday that comes first is never missed.
    conditions = [record.unchanged() for record in records.values()]
    if returns := {seat: record.holidays.latest_return for seat, record in records.items()}:
        change = note_holidays(game, returns, moment)
        if not is_overdue(change.game, moment.now):
            return save(backend, stored, change, *conditions)
    return save(backend, stored, enforce_deadline(game, moment), *conditions)


def _holidays_of_the_late(backend: Backend, game: Game) -> dict[int, StoredHolidays]:
    late = {seat: game.seats[seat].player_id for seat in game.waiting_for} if allows_holidays(game) else {}
    return {seat: load_holidays(backend.store, player_id) for seat, player_id in late.items() if player_id}


@retried
def _reload_and_enforce(backend: Backend, game_id: str, viewer: int | None) -> StoredGame:
    stored = load_game(backend.store, game_id)
    return act_on_deadline(backend, stored) if _is_another_late(backend, stored.game, viewer) else stored


def _is_another_late(backend: Backend, game: Game, viewer: int | None) -> bool:
    return is_overdue(game, backend.clock()) and viewer not in game.waiting_for
