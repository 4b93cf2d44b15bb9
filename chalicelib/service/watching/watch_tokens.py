"""Replacing a game's watch token."""

from chalicelib.common.ids import new_id
from chalicelib.common.refusals import Refusal
from chalicelib.games import watching
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.saving import save
from chalicelib.storage.games import load_game

# Each new watch token makes a move in flight start again, so a flood of them must end before the move's attempts do.
MOST_QUIET_CHANGES = 20
QUIET_INTERVAL = 1000


def replace_watch_token(backend: Backend, player_id: str, game_id: str) -> Game:
    return _save_watch_secret(backend, player_id, game_id, new_id(backend.rng))


@retried
def _save_watch_secret(backend: Backend, player_id: str, game_id: str, secret: str) -> Game:
    stored, moment = load_game(backend.store, game_id), backend.moment()
    change = watching.replace_watch_secret(stored.game, stored.game.seat_of(player_id), secret, moment)
    if change.game is stored.game:
        return stored.game
    if stored.quiet_changes >= MOST_QUIET_CHANGES and moment.now < stored.game.updated_at + QUIET_INTERVAL:
        raise Refusal("rate_limited", "The watch token has just been replaced many times. Wait a second.")
    return save(backend, stored, change).game
