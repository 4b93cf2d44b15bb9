"""A player, with the devices, identities and sockets that belong to them."""

from collections.abc import Iterable
from typing import NamedTuple


class PushAddress(NamedTuple):
    platform: str
    digest: bytes
    """Of the platform and the device token, which only SNS keeps."""
    endpoint_arn: str
    types: tuple[str, ...] = ()
    """Empty for all."""


class Device(NamedTuple):
    """One token."""

    id: str
    token_hash: bytes
    created_at: int
    name: str | None = None
    push: PushAddress | None = None


class Identity(NamedTuple):
    provider: str
    digest: bytes
    """Of the issuer and the subject."""
    linked_at: int


class TransferCode(NamedTuple):
    digest: bytes
    expires_at: int


class Socket(NamedTuple):
    connection_id: str
    device_id: str | None
    """None if an app opened it."""
    expires_at: int


class Player(NamedTuple):
    id: str
    name: str
    created_at: int
    devices: tuple[Device, ...] = ()
    deleted_at: int | None = None
    """Set while the sweep erases the player."""
    identities: tuple[Identity, ...] = ()
    transfer_code: TransferCode | None = None
    sockets: tuple[Socket, ...] = ()
    app_id: str | None = None
    external_id: str | None = None

    @property
    def push_addresses(self) -> list[PushAddress]:
        return [device.push for device in self.devices if device.push]

    def find_device(self, device_id: str | None) -> Device | None:
        return next((device for device in self.devices if device.id == device_id), None)

    def keeping_devices(self, devices: Iterable[Device]) -> "Player":
        """A socket goes with the device that opened it."""
        kept = tuple(devices)
        owners = {None, *(device.id for device in kept)}
        return self._replace(devices=kept, sockets=tuple(each for each in self.sockets if each.device_id in owners))
