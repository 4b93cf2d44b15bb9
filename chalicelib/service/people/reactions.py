"""Reactions: a fixed set of remarks, so that there is nothing to moderate. They leave the game's record alone."""

from typing import Literal, TypeAlias

from chalicelib.games.game import Game
from chalicelib.notify.deliveries import Delivery
from chalicelib.notify.notices import notice_of
from chalicelib.service import limits
from chalicelib.service.backend import Backend, retried
from chalicelib.service.connections import try_to_queue
from chalicelib.storage import blocks
from chalicelib.storage.games import load_game
from chalicelib.storage.players import living_players
from chalicelib.storage.reactions import REACTIONS_KEPT, Reaction, load_reactions

ReactionKey: TypeAlias = Literal["hello", "good_luck", "well_played", "thanks", "wow", "oops", "thinking", "good_game"]

REPEAT_TIME = 10 * 1000
"""The same reaction again within this time is taken for a retry."""


@retried
def react(backend: Backend, player_id: str, game_id: str, key: ReactionKey) -> None:
    game, now = load_game(backend.store, game_id).game, backend.clock()
    seat = game.seat_of(player_id)
    if not game.round_number:
        raise game.wrong_status()
    if game.seats[seat].left == "left":
        raise game.left_already()
    (own,) = load_reactions(backend.store, [(game_id, seat)])
    if any(each.key == key and now < each.at + REPEAT_TIME for each in own.reactions):
        return
    reaction, charge = Reaction(now, seat, key), limits.charge(backend, limits.REACTIONS, player_id)
    deliveries = _to_sockets(backend, game, player_id, reaction) if "websocket" in backend.channels.features else []
    backend.store.write(own.adding(reaction), charge)
    try_to_queue(backend, deliveries)


def latest_reactions(backend: Backend, player_id: str, game_id: str) -> list[Reaction]:
    """Returns the reactions that the player may see, oldest first."""
    game = load_game(backend.store, game_id).game
    game.seat_of(player_id)
    avoided = blocks.kept_apart_from(backend.store, player_id, game.player_ids)
    seats = [(game_id, game.seat_of(each)) for each in game.player_ids if each not in avoided]
    return sorted(reaction for each in load_reactions(backend.store, seats) for reaction in each.reactions)[
        -REACTIONS_KEPT:
    ]


def _to_sockets(backend: Backend, game: Game, player_id: str, reaction: Reaction) -> list[Delivery]:
    """Only players are told, since a blocked player could otherwise see a reaction by watching."""
    avoided = blocks.kept_apart_from(backend.store, player_id, game.player_ids)
    hearers = [
        each for each in game.player_ids if each not in avoided and game.seats[game.seat_of(each)].left != "left"
    ]
    notice = notice_of(game, "reaction")._replace(at=reaction.at, seat=reaction.seat, key=reaction.key)
    sockets = [socket for player in living_players(backend.store, hearers).values() for socket in player.sockets]
    return [Delivery("socket", socket.connection_id, notice) for socket in sockets if reaction.at < socket.expires_at]
