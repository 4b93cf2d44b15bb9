"""Starting and ending a holiday. The player's record of it decides; the copies in their games follow."""

from chalicelib.accounts.holidays import Holidays
from chalicelib.games.holidays import allows_holidays, note_holidays
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.saving import save_if_changed
from chalicelib.storage.games import load_game, load_games
from chalicelib.storage.holidays import load_holidays
from chalicelib.storage.pointers import active_game_ids


def read_holidays(backend: Backend, player_id: str) -> Holidays:
    return load_holidays(backend.store, player_id).holidays


def set_return(backend: Backend, player_id: str, until: int | None) -> Holidays:
    """None ends the holiday now. If this stops half-way, sending it again reaches the remaining games."""
    holidays = _record(backend, player_id, until)
    for stored in load_games(backend.store, active_game_ids(backend.store, player_id)):
        seat, shown = stored.game.find_seat(player_id), dict(stored.game.away)
        if (
            seat is not None
            and allows_holidays(stored.game)
            and shown.get(seat) != holidays.away_until(backend.clock())
        ):
            _tell_game(backend, player_id, stored.game.id)
    return holidays


@retried
def _record(backend: Backend, player_id: str, until: int | None) -> Holidays:
    stored, now = load_holidays(backend.store, player_id), backend.clock()
    holidays = stored.holidays.ended(now) if until is None else stored.holidays.ending_at(until, now)
    if holidays != stored.holidays:
        backend.store.write(stored.replaced_by(holidays))
    return holidays


@retried
def _tell_game(backend: Backend, player_id: str, game_id: str) -> None:
    """It reads the record again, so that of two requests at once the later one's holiday is left in every game."""
    stored, record = load_game(backend.store, game_id), load_holidays(backend.store, player_id)
    if allows_holidays(stored.game):
        returns = {stored.game.seat_of(player_id): record.holidays.latest_return}
        save_if_changed(backend, stored, note_holidays(stored.game, returns, backend.moment()), record.unchanged())
