"""Guests and their names."""

from chalicelib.accounts.players import Player
from chalicelib.api import responses as wire
from chalicelib.api.call import Call
from chalicelib.api.requests import NameRequest
from chalicelib.api.routing import OPEN, Router
from chalicelib.service.accounts import players

router = Router("Players")


def player_view(player: Player) -> wire.Player:
    return {"id": player.id, "name": player.name}


@router.route("POST", "/v1/players", access=OPEN, status=201)
def create_player(call: Call, body: NameRequest) -> wire.Guest:
    """Create a guest

    Keep the token: it is the guest's only credential, and is not shown again."""
    player, token = players.create_guest(call.backend, body.name)
    return {"player": player_view(player), "token": token}


@router.route("GET", "/v1/me")
def get_me(call: Call) -> wire.Player:
    """Get the calling player

    Also the way to see whether a stored token still works."""
    return player_view(call.player)


@router.route("PATCH", "/v1/me")
def rename_me(call: Call, body: NameRequest) -> wire.Player:
    """Change the calling player's name

    Tables at which the player already sits keep the old name."""
    return player_view(players.rename(call.backend, call.player.id, body.name))
