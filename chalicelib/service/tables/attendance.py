"""Starting a table, and coming and going once seated."""

from chalicelib.bots.strategy import Level
from chalicelib.games import absence, lobby
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.saving import save_if_changed
from chalicelib.storage.games import load_game
from chalicelib.storage.pointers import dropped_pointer


@retried
def start(backend: Backend, player_id: str, game_id: str, fill_with_bots: Level | None) -> Game:
    stored = load_game(backend.store, game_id)
    change = lobby.start(stored.game, stored.game.seat_of(player_id), fill_with_bots, backend.moment())
    return save_if_changed(backend, stored, change)


@retried
def leave(backend: Backend, player_id: str, game_id: str) -> None:
    stored = load_game(backend.store, game_id)
    if player_id in stored.game.departed:
        return
    change = absence.leave(stored.game, stored.game.seat_of(player_id), backend.moment())
    pointers = [dropped_pointer(player_id, game_id)] if stored.game.status == "lobby" else []
    save_if_changed(backend, stored, change, *pointers)


@retried
def resume(backend: Backend, player_id: str, game_id: str) -> Game:
    stored = load_game(backend.store, game_id)
    change = absence.resume(stored.game, stored.game.seat_of(player_id), backend.moment())
    return save_if_changed(backend, stored, change)


@retried
def kick(backend: Backend, host_id: str, game_id: str, player_id: str) -> Game:
    stored = load_game(backend.store, game_id)
    change = lobby.kick(stored.game, stored.game.seat_of(host_id), player_id, backend.moment())
    return save_if_changed(backend, stored, change, dropped_pointer(player_id, game_id))
