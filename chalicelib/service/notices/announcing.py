"""Works out who hears of a commit, and makes one delivery for each receiver. It calls no receiver itself."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import get_args

from chalicelib.accounts.players import Player
from chalicelib.accounts.tokens import token_hash
from chalicelib.games.events import PlayerJoined
from chalicelib.games.game import Game
from chalicelib.games.watching import belongs_in_rematch, watch_token
from chalicelib.notify.deliveries import Delivery, Kind
from chalicelib.notify.notices import CHAT_TYPES, DefaultPushType, Notice, WebhookType, notices_for, players_to_tell
from chalicelib.service.backend import Backend, retried
from chalicelib.service.watching.onlookers import follow_or_hang_up
from chalicelib.storage import keys
from chalicelib.storage.apps import read_stored_app
from chalicelib.storage.blocks import kept_apart_from
from chalicelib.storage.codec.packing import pack, unpack
from chalicelib.storage.games import StoredGame, load_game
from chalicelib.storage.history import events_after, latest_change
from chalicelib.storage.players import living_players
from chalicelib.storage.sockets import Listener, listeners
from chalicelib.storage.store import ABSENT, Item, Put, Store

_Audiences = Mapping[Notice, Sequence[Player]]


def deliveries_for(backend: Backend, before: Game | None, stored: StoredGame) -> list[Delivery]:
    game, commit, features = stored.game, stored.tail[-1], backend.channels.features
    change = latest_change(stored)
    notices = notices_for(before, game, change.events)
    if "websocket" not in features and "webhooks" not in features:
        # No phone is told of a mere change, so nobody's record need be read for one.
        notices = [notice for notice in notices if notice.type != "game_changed"]
    if not notices:
        return []
    told = {notice: players_to_tell(notice, before, game) for notice in notices}
    actor_id = (
        game.seats[commit.mover].player_id if commit.mover is not None and commit.version == game.version else None
    )
    rematch = None
    if offer := next((notice for notice in notices if notice.type == "rematch_created"), None):
        rematch, actor_id = _rematch_and_offerer(backend, game)
        avoided = kept_apart_from(backend.store, actor_id, told[offer])
        told[offer] = [each for each in told[offer] if each not in avoided]
    players = living_players(backend.store, {player_id for player_ids in told.values() for player_id in player_ids})
    audiences = {notice: [players[each] for each in told[notice] if each in players] for notice in notices}
    deliveries = list(_to_phones_and_chats(backend, game, rematch, audiences, actor_id))
    if before is not None and before.rematch_id is not None:
        # Sockets and webhooks told the whole table of the first offer.
        audiences = {notice: players for notice, players in audiences.items() if notice.type != "rematch_created"}
    if "websocket" in features:
        for_all = [notice for notice in audiences if notice.player_id is None]
        deliveries += to_players_sockets(audiences, backend.clock())
        deliveries += _to_onlookers(backend, before, stored, for_all)
    deliveries = [delivery._replace(change=change) for delivery in deliveries]
    if "webhooks" in features:
        deliveries += to_apps(backend, game, audiences)
    return deliveries


def claim_rematch_push(store: Store, game: Game, seat: int) -> bool:
    """Returns whether this version's offer of a rematch is the one that the seat is pushed, since each gets only one.

    Asking again gives the same answer. Raises Conflict.
    """
    claim = Item(keys.rematch_push(game.id, seat), pack((game.version,)))
    if earlier := store.get(claim.key):
        return bool(unpack(earlier.data)[0] == game.version)
    store.write(Put(claim, ABSENT))
    return True


def to_players_sockets(audiences: _Audiences, now: int) -> Iterator[Delivery]:
    for notice, players in audiences.items():
        for player in players:
            yield from (
                Delivery("socket", each.connection_id, notice) for each in player.sockets if now < each.expires_at
            )


def _to_onlookers(
    backend: Backend, before: Game | None, stored: StoredGame, notices: Sequence[Notice]
) -> Iterator[Delivery]:
    game = stored.game
    if before is None or not notices or not stored.is_watched:
        return
    for listener in listeners(backend.store, keys.game(game.id).partition, backend.clock()):
        if game.version <= listener.since_version:
            continue
        if not _may_hear(listener, before, game):
            yield Delivery("hang_up", listener.connection_id)
            continue
        if listener.paired_by and game.rematch_id != before.rematch_id:
            follow_or_hang_up(backend, listener.connection_id)
        yield from (Delivery("socket", listener.connection_id, notice) for notice in notices)


def _may_hear(listener: Listener, before: Game, game: Game) -> bool:
    if listener.paired_by is None:
        return listener.watch_token_hash == token_hash(watch_token(game))
    # A TV hears of the change that darkens it, so that it looks again. It is only listed where its player belonged.
    return belongs_in_rematch(before, listener.paired_by) or belongs_in_rematch(game, listener.paired_by)


def _rematch_and_offerer(backend: Backend, game: Game) -> tuple[Game, str]:
    assert game.rematch_id is not None
    rematch = load_game(backend.store, game.rematch_id)
    (first,) = events_after(backend.store, rematch, 0, 1)
    assert isinstance(first.event, PlayerJoined)
    return rematch.game, first.event.player_id


def _to_phones_and_chats(
    backend: Backend, game: Game, rematch: Game | None, audiences: _Audiences, actor_id: str | None
) -> Iterator[Delivery]:
    for notice, players in audiences.items():
        wanting = {
            player: receivers
            for player in players
            if (receivers := list(_receivers(backend, notice, player, actor_id)))
            and not _socket_is_enough(backend, game, notice, player)
        }
        is_offer = notice.type == "rematch_created"
        for player in _yet_to_hear_of_rematch(backend, game, rematch, wanting) if rematch and is_offer else wanting:
            yield from (Delivery(kind, receiver, notice, (player.id,), actor_id) for kind, receiver in wanting[player])


def _receivers(backend: Backend, notice: Notice, player: Player, actor_id: str | None) -> Iterator[tuple[Kind, str]]:
    """A player gets no alert for what their own move brought about, such as their turn after the computer's."""
    features = backend.channels.features
    is_alerted = "alerts" in features and player.id != actor_id
    for device in player.devices:
        if device.push is None or notice.type not in (device.push.types or get_args(DefaultPushType)):
            continue
        if device.push.browser is None and "push" in features:
            yield "push", device.id
        elif device.push.browser is not None and is_alerted:
            yield "web_push", device.id
    if player.chat is not None and notice.type in CHAT_TYPES and is_alerted:
        yield "chat", player.id


def _socket_is_enough(backend: Backend, game: Game, notice: Notice, player: Player) -> bool:
    """A live table's turns would use up FCM's burst of 20 pushes, after which a phone gets one in three minutes."""
    is_live_turn = notice.type == "your_turn" and game.settings.is_live
    has_sockets = "websocket" in backend.channels.features
    return is_live_turn and has_sockets and any(backend.clock() < each.expires_at for each in player.sockets)


def _yet_to_hear_of_rematch(backend: Backend, game: Game, rematch: Game, players: Iterable[Player]) -> Iterator[Player]:
    """Whoever made an offer is not pushed it, and so may still be pushed somebody else's."""
    for player in players:
        has_sat_there = rematch.find_seat(player.id) is not None or player.id in (*rematch.departed, *rematch.kicked)
        if not has_sat_there and _is_their_one_push(backend, game, player.id):
            yield player


@retried
def _is_their_one_push(backend: Backend, game: Game, player_id: str) -> bool:
    return claim_rematch_push(backend.store, game, game.seat_of(player_id))


def to_apps(backend: Backend, game: Game | None, audiences: _Audiences) -> Iterator[Delivery]:
    app_ids = {player.app_id for players in audiences.values() for player in players if player.app_id}
    for item in backend.store.get_many([keys.app(app_id) for app_id in sorted(app_ids)]).values():
        app = read_stored_app(item).app
        ref = game.external_ref.text if game and game.external_ref and game.external_ref.app_id == app.id else None
        for notice, players in audiences.items():
            is_wanted = app.webhook_url and notice.type in (app.webhook_types or get_args(WebhookType))
            if is_wanted and (own := tuple(player.id for player in players if player.app_id == app.id)):
                delivery = Delivery("webhook", app.id, notice, own, external_ref=ref)
                if game and notice.type == "game_ended":
                    seated_ids = tuple(seat.player_id for seat in game.seats)
                    delivery = delivery._replace(result=game.result, seated_ids=seated_ids)
                yield delivery
