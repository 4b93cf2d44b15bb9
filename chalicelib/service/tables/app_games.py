"""An integrator's look at a game in which one of its players sits."""

from chalicelib.games.game import Game, no_such_game
from chalicelib.service.backend import Backend
from chalicelib.service.play.deadlines import enforce_if_overdue
from chalicelib.storage.games import StoredGame, load_game
from chalicelib.storage.players import living_players


def look_as_app(backend: Backend, app_id: str, game_id: str) -> tuple[StoredGame, dict[str, str]]:
    """The game, and the external ids of the app's players in it."""
    stored = load_game(backend.store, game_id)
    own = external_ids(backend, app_id, stored.game)
    if not own:
        raise no_such_game()
    return enforce_if_overdue(backend, stored, None), own


def external_ids(backend: Backend, app_id: str, game: Game) -> dict[str, str]:
    """By player id."""
    players = living_players(backend.store, game.player_ids).values()
    return {player.id: player.external_id for player in players if player.app_id == app_id and player.external_id}
