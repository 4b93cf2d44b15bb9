"""A player, with the devices, identities and sockets that belong to them."""

from collections.abc import Iterable
from typing import NamedTuple

from chalicelib.accounts.apps import external_id_digest
from chalicelib.common.refusals import Refusal

MOST_DEVICES = 10
"""Every request reads them all. Past this, signing in signs the oldest out, since refusing would lock a player out."""
MOST_SOCKETS = 10
"""A further one ends the oldest, which most likely belongs to a phone that went out of range."""
SEEN_INTERVAL = 24 * 3600 * 1000
"""A guest's call is written down at most this often."""
UNLINKED_KEPT = 10
"""Whoever has more identities to spare than this can avoid a ban anyway."""


class Browser(NamedTuple):
    """What Web Push needs beside an endpoint."""

    p256dh: bytes
    auth: bytes
    language: str
    page_url: str
    """The address at which the browser reached the server."""


class PushAddress(NamedTuple):
    platform: str
    digest: bytes
    """It hashes the platform and the device token."""
    endpoint: str
    """The ARN of an endpoint in SNS, which alone keeps the device token. For a browser, it is the secret URL."""
    types: tuple[str, ...] = ()
    """If it is empty, the default types are pushed."""
    browser: Browser | None = None


class ChatAddress(NamedTuple):
    url: str
    """It is a secret, since whoever has it can post to the chat."""
    format: str
    language: str
    page_url: str
    """The links in its alerts begin with this."""
    device_id: str
    """The device that set it."""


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
    """It hashes the issuer and the subject."""
    linked_at: int


class TransferCode(NamedTuple):
    digest: bytes
    expires_at: int


class RecoveryKey(NamedTuple):
    digest: bytes
    created_at: int
    device_id: str
    """The device that made it."""


class Socket(NamedTuple):
    connection_id: str
    device_id: str | None
    """It is None if an app opened the socket."""
    expires_at: int


class Player(NamedTuple):
    id: str
    name: str
    created_at: int
    devices: tuple[Device, ...] = ()
    deleted_at: int | None = None
    """From then on, the sweep erases the player."""
    identities: tuple[Identity, ...] = ()
    transfer_code: TransferCode | None = None
    sockets: tuple[Socket, ...] = ()
    app_id: str | None = None
    external_id: str | None = None
    banned_at: int | None = None
    former_logins: tuple[bytes, ...] = ()
    """The logins that the player has given up, which a ban still reaches."""
    seen_at: int | None = None
    """A guest's last call came within SEEN_INTERVAL after this. None if their calls have not been noted so far."""
    recovery_key: RecoveryKey | None = None
    chat: ChatAddress | None = None

    @property
    def is_active(self) -> bool:
        return self.deleted_at is None and self.banned_at is None

    @property
    def is_guest(self) -> bool:
        return not self.identities and self.app_id is None

    @property
    def push_addresses(self) -> list[PushAddress]:
        return [device.push for device in self.devices if device.push]

    @property
    def sns_addresses(self) -> list[PushAddress]:
        """Returns the push addresses that must also be deleted from SNS."""
        return [address for address in self.push_addresses if address.browser is None]

    @property
    def app_login(self) -> bytes | None:
        return external_id_digest(self.app_id, self.external_id) if self.app_id and self.external_id else None

    @property
    def logins(self) -> tuple[bytes, ...]:
        """Returns the digests of the player's identities and external id, past and present. A ban follows these."""
        digests = (*self.former_logins, *(identity.digest for identity in self.identities), self.app_login)
        return tuple(dict.fromkeys(filter(None, digests)))

    def require_not_banned(self) -> None:
        if self.banned_at is not None:
            raise Refusal("banned", "This account is banned. You can still export its data, or delete it.")

    def find_device(self, device_id: str | None) -> Device | None:
        return next((device for device in self.devices if device.id == device_id), None)

    def find_identity(self, digest: bytes) -> Identity | None:
        return next((identity for identity in self.identities if identity.digest == digest), None)

    def has_transfer_code(self, digest: bytes, now: int) -> bool:
        code = self.transfer_code
        return code is not None and code.digest == digest and now < code.expires_at

    def has_recovery_key(self, digest: bytes) -> bool:
        return self.recovery_key is not None and self.recovery_key.digest == digest

    def with_device(self, device: Device) -> "Player":
        if self.find_device(device.id):
            return self
        # The device that is crowded out may have made the transfer code.
        player = self._replace(transfer_code=None) if len(self.devices) >= MOST_DEVICES else self
        return player._keeping_devices((*self.devices, device)[-MOST_DEVICES:])

    def without_device(self, device_id: str) -> "Player":
        return self._keeping_devices(device for device in self.devices if device.id != device_id)

    def without_stolen_device(self, device_id: str) -> "Player":
        """Signs out a device from another one, and ends whatever a thief may have set up on it.

        A thief can hand over to a new device and sign that out, so only what a remaining device made is trusted.
        """
        player = self.without_device(device_id)
        key, chat = self.recovery_key, self.chat
        return player._replace(
            transfer_code=None,
            recovery_key=key if key and player.find_device(key.device_id) else None,
            chat=chat if chat and player.find_device(chat.device_id) else None,
        )

    def without_identity(self, provider: str) -> "Player":
        unlinked = [identity.digest for identity in self.identities if identity.provider == provider]
        if not unlinked:
            return self
        return self._replace(
            seen_at=None,
            identities=tuple(identity for identity in self.identities if identity.provider != provider),
            former_logins=tuple(dict.fromkeys((*self.former_logins, *unlinked)))[-UNLINKED_KEPT:],
        )

    def with_push_address(self, device_id: str, address: PushAddress | None) -> "Player":
        devices = (device._replace(push=address) if device.id == device_id else device for device in self.devices)
        return self._replace(devices=tuple(devices))

    def without_push_token(self, digest: bytes) -> "Player":
        holder = next((device for device in self.devices if device.push and device.push.digest == digest), None)
        return self.with_push_address(holder.id, None) if holder else self

    def with_socket(self, socket: Socket, now: int) -> "Player":
        still_open = [each for each in self.sockets if now < each.expires_at]
        return self._replace(sockets=(*still_open, socket)[-MOST_SOCKETS:])

    def without_socket(self, connection_id: str) -> "Player":
        return self._replace(sockets=tuple(each for each in self.sockets if each.connection_id != connection_id))

    def banned(self, now: int) -> "Player":
        return self._replace(banned_at=self.banned_at or now, sockets=())

    def deleted(self, now: int) -> "Player":
        """Frees the logins at once, so that using one again makes a new player."""
        return self._replace(
            deleted_at=now,
            former_logins=self.logins,
            identities=(),
            external_id=None,
            transfer_code=None,
            recovery_key=None,
            chat=None,
            sockets=(),
        )

    def _keeping_devices(self, devices: Iterable[Device]) -> "Player":
        """A socket goes with the device that opened it."""
        kept = tuple(devices)
        owners = {None, *(device.id for device in kept)}
        return self._replace(devices=kept, sockets=tuple(each for each in self.sockets if each.device_id in owners))
