"""A game as the lists show it."""

from typing import cast

from chalicelib.api.games.event_views import event_views
from chalicelib.api.games.rule_options import rules_view
from chalicelib.api.games.views import outline_view, settings_view
from chalicelib.api.tables import shapes
from chalicelib.games.game import Game
from chalicelib.storage.games import StoredGame
from chalicelib.storage.history import numbered


def inbox_entry(stored: StoredGame, player_id: str) -> shapes.InboxEntry:
    game, commit = stored.game, stored.tail[-1]
    seat = game.seat_of(player_id)
    entry = cast(shapes.InboxEntry, outline_view(game))
    entry |= {
        "your_seat": seat,
        "round_number": game.round_number,
        "scoring": game.rules.scoring,
        "last_event": event_views(game, seat, numbered(commit, commit.events())[-1:])[0],
    }
    if game.rematch_id is not None:
        entry["rematch_id"] = game.rematch_id
    return entry


def lobby_view(game: Game) -> shapes.Lobby:
    return {
        **outline_view(game),
        "join_code": game.join_code,
        "rules": rules_view(game.rules),
        "settings": settings_view(game),
        "free_seats": game.free_seats if game.status == "lobby" else 0,
    }
