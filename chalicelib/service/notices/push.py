"""Which phone a push goes to, and what it says beyond its notice.

A push token belongs to the device that registered it last. The details are looked up as the push is sent, so that no
name waits in the queue.
"""

from collections.abc import Collection
from typing import NamedTuple

from chalicelib.accounts.players import Browser, PushAddress
from chalicelib.accounts.tokens import token_hash, unknown_token
from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games.game import Game
from chalicelib.notify.deliveries import Delivery
from chalicelib.notify.notices import Notice
from chalicelib.service.accounts.players import load_player, save_player
from chalicelib.service.backend import Backend, retried
from chalicelib.service.tables.listing import inviting_tables, is_waiting_for
from chalicelib.storage import keys
from chalicelib.storage.games import load_games
from chalicelib.storage.players import find_player, holder_of
from chalicelib.storage.pointers import active_game_ids

DAY_SECONDS = 24 * 3600
LIFETIME = 3 * DAY_SECONDS
SHORTEST_LIFETIME = 60
LONGEST_LIFETIME = 28 * DAY_SECONDS
"""FCM refuses a longer one."""
FRESH = 3 * 1000
"""For this long after a change, its game is not read again. Later, the turn may well have been played."""


class PushDetails(NamedTuple):
    game: Game | None
    other_name: str
    badge: int
    lifetime: int


@retried
def register(
    backend: Backend,
    player_id: str,
    device_id: str,
    platform: str,
    token: str,
    types: Collection[str],
    browser: Browser | None = None,
) -> None:
    """A browser's token is its endpoint, which the caller has checked."""
    if browser is None:
        _require_platform(backend, platform)
    stored, digest = load_player(backend, player_id), token_hash(f"{platform} {token}")
    if stored.player.find_device(device_id) is None:
        raise unknown_token()  # Before SNS is asked for an endpoint that nothing would delete.
    holder = holder_of(backend.store, keys.push_token(digest))
    if holder is not None and holder != player_id:
        drop(backend, holder, digest)  # The phone has changed hands, or accounts.
    endpoint = token if browser else _endpoint_for(backend, platform, token)
    address = PushAddress(platform, digest, endpoint, tuple(sorted(set(types))), browser)
    save_player(backend, stored, stored.player.without_push_token(digest).with_push_address(device_id, address))


@retried
def unregister(backend: Backend, player_id: str, device_id: str) -> None:
    stored = load_player(backend, player_id)
    save_player(backend, stored, stored.player.with_push_address(device_id, None))


@retried
def drop(backend: Backend, player_id: str, digest: bytes) -> None:
    """Removes a push token, even from a player who is being erased."""
    if stored := find_player(backend.store, player_id):
        save_player(backend, stored, stored.player.without_push_token(digest))


def push_details(backend: Backend, player_id: str, delivery: Delivery) -> PushDetails | None:
    """Returns None if the push is not to be sent."""
    notice = delivery.notice
    assert notice is not None
    games = {notice.game_id: delivery.change.game} if delivery.change and backend.clock() < notice.at + FRESH else {}
    unread = {*active_game_ids(backend.store, player_id), notice.game_id} - games.keys()
    games |= {each.game.id: each.game for each in load_games(backend.store, sorted(unread))}
    invitations = [each.game.id for each in inviting_tables(backend, player_id)]
    if notice.type == "invited" and notice.game_id not in invitations:
        return None
    badge = sum(is_waiting_for(game, player_id) for game in games.values()) + len(invitations)
    game = games.get(notice.game_id)
    name = _other_name(game, player_id, delivery.actor_id) if game else ""
    return PushDetails(game, name, badge, _lifetime(notice, game, player_id, backend.clock()))


def _require_platform(backend: Backend, platform: str) -> None:
    platforms = backend.settings.push_applications
    if not platforms:
        raise Refusal("not_found", "This server does not send push notifications to apps.")
    if platform not in platforms:
        raise invalid_field("platform", f"is not one that this server sends to ({', '.join(platforms)})")


def _endpoint_for(backend: Backend, platform: str, token: str) -> str:
    try:
        return backend.channels.push.register(platform, token)
    except Refusal:
        raise
    except Exception as failure:
        telemetry.report("Errors", failure)
        raise Refusal("unavailable", "The push service did not answer. Send the same request again.") from None


def _lifetime(notice: Notice, game: Game | None, player_id: str, now: int) -> int:
    """Returns how many seconds the push stays worth delivering.

    A phone that comes back after a turn has ended is not called to it.
    """
    if notice.type not in ("your_turn", "turn_reminder"):
        return LIFETIME
    deadline = game.deadline if game and is_waiting_for(game, player_id) else None
    return min(max(((deadline or now) - now) // 1000, SHORTEST_LIFETIME), LONGEST_LIFETIME)


def _other_name(game: Game, player_id: str, actor_id: str | None) -> str:
    """Whoever caused the notice, if another person did. Otherwise the seat before this one, or else the host."""
    own = game.find_seat(player_id)
    actor = game.find_seat(actor_id) if actor_id and actor_id != player_id else None
    seat = actor if actor is not None else game.host if own is None else own - 1
    return game.seats[seat].name if game.seats else ""
