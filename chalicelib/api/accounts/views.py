"""What a player sees of their own account."""

from chalicelib.accounts.holidays import Holidays
from chalicelib.accounts.players import Device, Identity, Player
from chalicelib.api.accounts import shapes
from chalicelib.common.timestamps import timestamp


def player_view(player: Player) -> shapes.Player:
    return {"id": player.id, "name": player.name}


def private_view(player: Player) -> shapes.Player:
    view: shapes.Player = {**player_view(player), "has_recovery_key": player.recovery_key is not None}
    if player.chat is not None:
        view["alerts_format"] = player.chat.format
    return view


def own_view(player: Player, holidays: Holidays, now: int) -> shapes.Player:
    view: shapes.Player = {**private_view(player), "away_days_left": holidays.days_left(now)}
    if until := holidays.away_until(now):
        view["away_until"] = timestamp(until)
    return view


def identity_view(identity: Identity) -> shapes.Identity:
    return {"provider": identity.provider, "linked_at": timestamp(identity.linked_at)}


def device_view(player: Player, device: Device, callers_id: str | None) -> shapes.Device:
    view: shapes.Device = {
        "id": device.id,
        "created_at": timestamp(device.created_at),
        "current": device.id == callers_id,
    }
    if device.name is not None:
        view["name"] = device.name
    if device.push is not None:
        view["push_platform"] = device.push.platform
    remaining = player.without_stolen_device(device.id)
    if remaining.recovery_key != player.recovery_key:
        view["ends_recovery_key"] = True
    if remaining.chat != player.chat:
        view["ends_alerts"] = True
    return view
