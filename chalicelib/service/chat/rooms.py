"""Who may talk in a room, and who hears what is said there."""

from collections.abc import Iterable
from typing import NamedTuple

from chalicelib.accounts.players import Player
from chalicelib.common.refusals import Refusal
from chalicelib.games.game import Game
from chalicelib.games.watching import belongs
from chalicelib.service.backend import Backend
from chalicelib.storage import blocks, keys
from chalicelib.storage.clubs import load_membership, load_memberships, members_of
from chalicelib.storage.games import find_game, load_game
from chalicelib.storage.messages import Message, Room
from chalicelib.storage.players import living_players
from chalicelib.storage.store import Check


class Admission(NamedTuple):
    condition: Check
    """It fails if the player may have been removed meanwhile."""
    game: Game | None = None


class Said(NamedTuple):
    message: Message
    sender: Player


def admit(backend: Backend, player_id: str, room: Room) -> Admission:
    """Refuses an outsider with `not_found` before anything else, so that they learn nothing of the room."""
    if room.kind == "club":
        admission = Admission(load_membership(backend.store, room.id, player_id).unchanged())
    else:
        stored = load_game(backend.store, room.id)
        stored.game.seat_of(player_id)
        admission = Admission(Check(keys.game(room.id), stored.revision), stored.game)
    if not backend.settings.chat:
        raise Refusal("chat_disabled", "Chat is turned off on this server.")
    if admission.game is not None and not admission.game.has_chat:
        raise Refusal("chat_disabled", "Chat is only for tables whose players chose each other.")
    return admission


def hearers(backend: Backend, message: Message, among: Iterable[str] | None = None) -> list[str]:
    """Returns those whom the message reaches now, the sender included. Watchers and TVs are never among them."""
    store, room = backend.store, message.room
    if room.kind == "club":
        present = list(members_of(store, room.id) if among is None else load_memberships(store, room.id, among))
    elif stored := find_game(store, room.id):
        present = [each for each in (stored.game.player_ids if among is None else among) if belongs(stored.game, each)]
    else:
        present = []
    avoided = blocks.kept_apart_from(store, message.sender_id, present)
    return [each for each in present if each not in avoided]


def visible_senders(backend: Backend, reader_id: str, sender_ids: Iterable[str]) -> dict[str, Player]:
    """Leaves out whoever is banned, deleted or kept apart from the reader by a block."""
    senders = set(sender_ids)
    shown = sorted(senders - blocks.kept_apart_from(backend.store, reader_id, senders))
    return living_players(backend.store, shown) if shown else {}
