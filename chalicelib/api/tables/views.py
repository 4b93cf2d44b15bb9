"""A game as the lists show it."""

from chalicelib.api.games.rule_options import rules_view
from chalicelib.api.games.views import outline_view, settings_view
from chalicelib.api.tables import shapes
from chalicelib.games.game import Game


def inbox_entry(game: Game, player_id: str) -> shapes.InboxEntry:
    return {**outline_view(game), "your_seat": game.seat_of(player_id)}


def lobby_view(game: Game) -> shapes.Lobby:
    return {
        **outline_view(game),
        "join_code": game.join_code,
        "rules": rules_view(game.rules),
        "settings": settings_view(game),
    }
