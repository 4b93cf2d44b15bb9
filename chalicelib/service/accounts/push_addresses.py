"""Which phone to notify for each device. A push token belongs to the device that registered it last."""

from collections.abc import Iterable

from chalicelib.accounts.players import Player, PushAddress
from chalicelib.accounts.tokens import token_hash, unknown_token
from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.service.accounts.players import update_player, update_record
from chalicelib.service.backend import Backend
from chalicelib.storage import keys
from chalicelib.storage.players import holder_of


def register(backend: Backend, player_id: str, device_id: str, platform: str, token: str, types: Iterable[str]) -> None:
    platforms = backend.settings.push_applications
    if not platforms:
        raise Refusal("not_found", "This server does not send push notifications.")
    if platform not in platforms:
        raise invalid_field("platform", f"is not one that this server sends to ({', '.join(platforms)})")
    digest, wanted = token_hash(f"{platform} {token}"), tuple(sorted(set(types)))

    def decide(player: Player) -> Player:
        if player.find_device(device_id) is None:
            raise unknown_token()  # Before SNS is asked for an endpoint that nothing would delete.
        holder = holder_of(backend.store, keys.push_token(digest))
        if holder is not None and holder != player_id:
            drop(backend, holder, digest)  # The phone has changed hands, or accounts.
        address = PushAddress(platform, digest, _endpoint_for(backend, platform, token), wanted)
        return _with_address(_without_token(player, digest), device_id, address)

    update_player(backend, player_id, decide)


def unregister(backend: Backend, player_id: str, device_id: str) -> None:
    update_player(backend, player_id, lambda player: _with_address(player, device_id, None))


def drop(backend: Backend, player_id: str, digest: bytes) -> None:
    update_record(backend, player_id, lambda player: _without_token(player, digest))


def _endpoint_for(backend: Backend, platform: str, token: str) -> str:
    try:
        return backend.channels.push.register(platform, token)
    except Refusal:
        raise
    except Exception as failure:
        telemetry.report("Errors", failure)
        raise Refusal("unavailable", "The push service did not answer. Send the same request again.") from None


def _with_address(player: Player, device_id: str, address: PushAddress | None) -> Player:
    devices = (device._replace(push=address) if device.id == device_id else device for device in player.devices)
    return player._replace(devices=tuple(devices))


def _without_token(player: Player, digest: bytes) -> Player:
    for device in player.devices:
        if device.push and device.push.digest == digest:
            return _with_address(player, device.id, None)
    return player
