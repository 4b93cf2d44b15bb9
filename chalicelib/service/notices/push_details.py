"""What a push says beyond its notice. It is looked up as the push is sent, so that no name waits in the queue."""

from chalicelib.games.game import Game
from chalicelib.notify.deliveries import Delivery
from chalicelib.service.backend import Backend
from chalicelib.service.tables.inbox import inviting_tables, is_waiting_for
from chalicelib.storage.games import load_games
from chalicelib.storage.pointers import active_game_ids


def name_and_badge(backend: Backend, player_id: str, delivery: Delivery) -> tuple[str, int] | None:
    """The other player's name, and how many games and invitations wait for this one. None if it is not to be sent."""
    notice = delivery.notice
    assert notice is not None
    game_ids = list(dict.fromkeys([*active_game_ids(backend.store, player_id), notice.game_id]))
    games = {each.game.id: each.game for each in load_games(backend.store, game_ids)}
    invitations = [each.game.id for each in inviting_tables(backend, player_id)]
    if notice.type == "invited" and notice.game_id not in invitations:
        return None
    badge = sum(is_waiting_for(game, player_id) for game in games.values()) + len(invitations)
    game = games.get(notice.game_id)
    return _other_name(game, player_id, delivery.actor_id) if game else "", badge


def _other_name(game: Game, player_id: str, actor_id: str | None) -> str:
    """Whoever caused the notice, if another person did. Otherwise the seat before this one, or else the host."""
    own = game.find_seat(player_id)
    actor = game.find_seat(actor_id) if actor_id and actor_id != player_id else None
    seat = actor if actor is not None else game.host if own is None else own - 1
    return game.seats[seat].name if game.seats else ""
