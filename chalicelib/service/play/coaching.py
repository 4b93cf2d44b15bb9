"""Hints and reviews. A move needs neither, so the routes import this only when one is asked for."""

from chalicelib.bots.coach import Advice
from chalicelib.games import coaching
from chalicelib.games.game import Game
from chalicelib.games.play import require_hints, require_turn
from chalicelib.service import limits
from chalicelib.service.backend import Backend
from chalicelib.service.play.reading import read_round, require_ended
from chalicelib.storage.games import StoredGame, load_game
from chalicelib.storage.history import each_event_after
from chalicelib.storage.score_sheet import LOG_PAGE


def suggest_move(backend: Backend, player_id: str, game_id: str) -> tuple[Game, Advice]:
    stored = load_game(backend.store, game_id)
    game, seat = stored.game, stored.game.seat_of(player_id)
    require_hints(game)
    require_turn(game, seat)
    events = each_event_after(backend.store, stored, max(0, game.round_first_seq - 1), LOG_PAGE)
    return game, coaching.hint(game, (logged.event for logged in events))


def review_round(
    backend: Backend, player_id: str, stored: StoredGame, number: int, after: int, most: int
) -> tuple[list[coaching.Reviewed], bool]:
    require_ended(stored.game, number)
    limits.spend(backend, limits.REVIEWS, limits.of_player(player_id))
    events = [(logged.seq, logged.event) for logged in read_round(backend, stored, number)]
    return coaching.review(stored.game, stored.game.seat_of(player_id), events, after, most)
