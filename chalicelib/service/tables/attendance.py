"""Running a table, and coming and going once seated."""

from chalicelib.bots.players import Level
from chalicelib.games import absence, lobby
from chalicelib.games.change import Change, Moment
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend
from chalicelib.service.play.saving import update_game
from chalicelib.storage.pointers import dropped_pointer


def start(backend: Backend, player_id: str, game_id: str, fill_with_bots: Level | None) -> Game:
    return update_game(
        backend, game_id, lambda game, moment: lobby.start(game, game.seat_of(player_id), fill_with_bots, moment)
    ).game


def leave(backend: Backend, player_id: str, game_id: str) -> None:
    def decide(game: Game, moment: Moment) -> Change:
        return Change(game) if player_id in game.departed else absence.leave(game, game.seat_of(player_id), moment)

    update_game(
        backend, game_id, decide, lambda game: [dropped_pointer(player_id, game_id)] if game.status == "lobby" else []
    )


def resume(backend: Backend, player_id: str, game_id: str) -> Game:
    return update_game(
        backend, game_id, lambda game, moment: absence.resume(game, game.seat_of(player_id), moment)
    ).game


def kick(backend: Backend, host_id: str, game_id: str, player_id: str) -> Game:
    return update_game(
        backend,
        game_id,
        lambda game, moment: lobby.kick(game, game.seat_of(host_id), player_id, moment),
        lambda _: [dropped_pointer(player_id, game_id)],
    ).game
