"""Running a table, and coming and going once seated."""

from chalicelib.bots.players import Level
from chalicelib.games import absence, lobby, watching
from chalicelib.games.change import Change, Moment
from chalicelib.games.game import Game
from chalicelib.games.ids import new_id
from chalicelib.rummy.errors import Refusal
from chalicelib.service.backend import Backend
from chalicelib.service.commits import save, update_game
from chalicelib.storage.games import load_game
from chalicelib.storage.pointers import dropped_pointer

# Each new watch token makes a move in flight start again, so a flood of them must end before the move's attempts do.
MOST_QUIET_CHANGES = 20
QUIET_INTERVAL = 1000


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


def replace_watch_token(backend: Backend, player_id: str, game_id: str) -> Game:
    secret = new_id(backend.rng)

    def attempt() -> Game:
        stored, moment = load_game(backend.store, game_id), backend.moment()
        change = watching.replace_watch_secret(stored.game, stored.game.seat_of(player_id), secret, moment)
        if change.game is stored.game:
            return stored.game
        if stored.quiet_changes >= MOST_QUIET_CHANGES and moment.now < stored.game.updated_at + QUIET_INTERVAL:
            raise Refusal("rate_limited", "The watch token has just been replaced many times. Wait a second.")
        return save(backend, stored, change).game

    return backend.retrying(attempt)
