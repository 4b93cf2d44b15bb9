"""Offering to call a game off, and calling one off as an app."""

from chalicelib.common.refusals import Refusal
from chalicelib.games import calling_off
from chalicelib.games.game import Game
from chalicelib.service import limits
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.saving import save, save_if_changed
from chalicelib.service.tables.app_games import look_as_app
from chalicelib.storage.games import load_game


@retried
def offer(backend: Backend, player_id: str, game_id: str) -> Game:
    """Offers are limited, since each one notifies the table and makes a move in flight start again."""
    stored = load_game(backend.store, game_id)
    change = calling_off.offer(stored.game, stored.game.seat_of(player_id), backend.moment())
    if change.game is stored.game:
        return stored.game
    charges = [] if change.game.is_over else [limits.charge(backend, limits.CALL_OFFS, player_id)]
    return save(backend, stored, change, *charges).game


@retried
def withdraw_offer(backend: Backend, player_id: str, game_id: str) -> Game:
    stored = load_game(backend.store, game_id)
    change = calling_off.withdraw_offer(stored.game, stored.game.seat_of(player_id), backend.moment())
    return save_if_changed(backend, stored, change)


@retried
def call_off_as_app(backend: Backend, app_id: str, game_id: str) -> tuple[Game, dict[str, str]]:
    """Returns the game, and the external ids of the app's players in it."""
    stored, own = look_as_app(backend, app_id, game_id)
    if any(seat.is_person and seat.player_id not in own for seat in stored.game.seats):
        raise Refusal("not_host", "Somebody who is not this app's player is at the table, and must agree.")
    return save_if_changed(backend, stored, calling_off.call_off(stored.game, "app", backend.moment())), own
