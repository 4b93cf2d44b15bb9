"""Announces a message to sockets and webhooks. A delivery holds no text, which is looked up as it is sent."""

from collections.abc import Sequence

from chalicelib.notify.deliveries import Delivery
from chalicelib.notify.notices import Notice, notice_of
from chalicelib.service.backend import Backend
from chalicelib.service.chat.rooms import Said, hearers
from chalicelib.service.notices.announcing import to_apps, to_players_sockets
from chalicelib.storage.games import find_game
from chalicelib.storage.messages import Message, Room, find_message
from chalicelib.storage.players import living_players


def deliveries_for_message(backend: Backend, message: Message) -> list[Delivery]:
    room, features = message.room, backend.channels.features
    stored = find_game(backend.store, room.id) if room.kind == "game" else None
    notice = notice_of(stored.game, "message") if stored else Notice("club_message", "", 0, 0, 0, club_id=room.id)
    players = living_players(backend.store, hearers(backend, message))
    audiences = {notice._replace(at=message.at): list(players.values())}
    return [
        *(to_players_sockets(audiences, backend.clock()) if "websocket" in features else ()),
        *(to_apps(backend, stored.game if stored else None, audiences) if "webhooks" in features else ()),
    ]


def heard_by(backend: Backend, notice: Notice, player_ids: Sequence[str]) -> tuple[Said, list[str]] | None:
    """Returns the notice's message and those of the players who may still hear it, or None if none may."""
    room = Room("club", notice.club_id) if notice.club_id else Room("game", notice.game_id)
    message = find_message(backend.store, room, notice.at) if backend.settings.chat else None
    if message is None:
        return None
    sender = living_players(backend.store, [message.sender_id]).get(message.sender_id)
    still_hearing = hearers(backend, message, player_ids)
    return (Said(message, sender), still_hearing) if sender and still_hearing else None
