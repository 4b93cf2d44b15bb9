"""Which phone to notify for each device. A push token belongs to the device that registered it last."""

from collections.abc import Collection

from chalicelib.accounts.players import PushAddress
from chalicelib.accounts.tokens import token_hash, unknown_token
from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.service.accounts.players import load_player, save_player
from chalicelib.service.backend import Backend, retried
from chalicelib.storage import keys
from chalicelib.storage.players import find_player, holder_of


@retried
def register(
    backend: Backend, player_id: str, device_id: str, platform: str, token: str, types: Collection[str]
) -> None:
    platforms = backend.settings.push_applications
    if not platforms:
        raise Refusal("not_found", "This server does not send push notifications.")
    if platform not in platforms:
        raise invalid_field("platform", f"is not one that this server sends to ({', '.join(platforms)})")
    stored, digest = load_player(backend, player_id), token_hash(f"{platform} {token}")
    if stored.player.find_device(device_id) is None:
        raise unknown_token()  # Before SNS is asked for an endpoint that nothing would delete.
    holder = holder_of(backend.store, keys.push_token(digest))
    if holder is not None and holder != player_id:
        drop(backend, holder, digest)  # The phone has changed hands, or accounts.
    address = PushAddress(platform, digest, _endpoint_for(backend, platform, token), tuple(sorted(set(types))))
    save_player(backend, stored, stored.player.without_push_token(digest).with_push_address(device_id, address))


@retried
def unregister(backend: Backend, player_id: str, device_id: str) -> None:
    stored = load_player(backend, player_id)
    save_player(backend, stored, stored.player.with_push_address(device_id, None))


@retried
def drop(backend: Backend, player_id: str, digest: bytes) -> None:
    """Also for a player who is being erased."""
    if stored := find_player(backend.store, player_id):
        save_player(backend, stored, stored.player.without_push_token(digest))


def _endpoint_for(backend: Backend, platform: str, token: str) -> str:
    try:
        return backend.channels.push.register(platform, token)
    except Refusal:
        raise
    except Exception as failure:
        telemetry.report("Errors", failure)
        raise Refusal("unavailable", "The push service did not answer. Send the same request again.") from None
