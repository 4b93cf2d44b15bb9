"""Looking at a game, as a player or as a watcher. A look also enforces somebody else's overdue deadline."""

from chalicelib.common.refusals import Refusal
from chalicelib.games.game import Game, RoundResult
from chalicelib.games.watching import admits, watched_game_id
from chalicelib.service.backend import Backend
from chalicelib.service.play.deadlines import enforce_if_overdue
from chalicelib.storage import history, score_sheet
from chalicelib.storage.games import StoredGame, find_game, load_game
from chalicelib.storage.history import LoggedEvent


def look_as_player(backend: Backend, player_id: str, game_id: str) -> StoredGame:
    stored = load_game(backend.store, game_id)
    return enforce_if_overdue(backend, stored, stored.game.seat_of(player_id))


def look_as_watcher(backend: Backend, watch_token: str) -> StoredGame:
    game_id = watched_game_id(watch_token)
    stored = find_game(backend.store, game_id) if game_id else None
    if stored is None or not admits(stored.game, watch_token):
        raise Refusal("not_found", "No game has that watch token.")
    return enforce_if_overdue(backend, stored, None)


def read_events(backend: Backend, stored: StoredGame, after: int, limit: int) -> tuple[list[LoggedEvent], bool]:
    """Returns a page of events, and whether more follow."""
    return history.events_after(backend.store, stored, after, limit), after + limit < stored.game.event_seq


def read_score_sheet(backend: Backend, stored: StoredGame) -> list[RoundResult]:
    return score_sheet.read_score_sheet(backend.store, stored)


def read_round(backend: Backend, stored: StoredGame, number: int) -> list[LoggedEvent]:
    """Returns the events of a round that has ended. They hold every card, so no other round may be read."""
    require_ended(stored.game, number)
    return score_sheet.events_of_round(backend.store, stored, number)


def require_ended(game: Game, number: int) -> None:
    if game.last_round is None or not 1 <= number <= game.last_round.number:
        raise Refusal("not_found", "No round with that number has ended.")
