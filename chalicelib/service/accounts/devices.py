"""Signing in and out. Each sign-in adds a device, which is one token."""

from typing import NamedTuple

from chalicelib.accounts.apps import App
from chalicelib.accounts.players import Device, Player, TransferCode
from chalicelib.accounts.tokens import token_hash
from chalicelib.common.ids import new_code, new_id
from chalicelib.common.refusals import Refusal
from chalicelib.service.accounts.credentials import Conditions, GuardedStore
from chalicelib.service.accounts.identities import Proof, verify
from chalicelib.service.accounts.players import new_device, update_player, update_record
from chalicelib.service.backend import Backend
from chalicelib.storage import keys
from chalicelib.storage.apps import find_app, find_issuer, issuer_note
from chalicelib.storage.players import StoredPlayer, holder_of
from chalicelib.storage.store import Conflict

MOST_DEVICES = 10
"""Every request reads them all. Past this, signing in signs the oldest out, since refusing would lock a player out."""
DEFAULT_NAME = "Player"
TRANSFER_CODE_LENGTH = 12
TRANSFER_CODE_LIFETIME = 15 * 60 * 1000


class SignedIn(NamedTuple):
    player: Player
    token: str
    created: bool


def sign_in_with_identity(backend: Backend, proof: Proof, name: str | None, device_name: str | None) -> SignedIn:
    identity = verify(backend, proof, is_the_credential=True)
    newcomer_id = new_id(backend.rng)
    first_device, first_token = new_device(backend, newcomer_id, device_name)
    newcomer = Player(newcomer_id, name or DEFAULT_NAME, backend.clock(), (first_device,), identities=(identity,))

    def attempt() -> SignedIn:
        holder = holder_of(backend.store, keys.identity(identity.digest))
        if holder is None:
            backend.store.write(*StoredPlayer(newcomer).changed_to(newcomer))
        if holder is None or holder == newcomer_id:
            return SignedIn(newcomer, first_token, created=True)
        device, token = new_device(backend, holder, device_name)

        def decide(player: Player) -> Player:
            is_linked = any(linked.digest == identity.digest for linked in player.identities)
            return _with_device(player, device) if is_linked else player

        player = update_record(backend, holder, decide)
        if player is None or player.find_device(device.id) is None:
            raise Conflict  # The identity was let go between the two reads.
        return SignedIn(player, token, created=False)

    return backend.retrying(attempt)


def issue_transfer_code(backend: Backend, player_id: str, through: App | None) -> tuple[str, int]:
    """Returns the code and when it expires. It replaces any earlier one."""
    code = new_code(backend.rng, TRANSFER_CODE_LENGTH)
    issued = TransferCode(token_hash(code), backend.clock() + TRANSFER_CODE_LIFETIME)
    if through is not None:
        backend.retrying(lambda: backend.store.write(issuer_note(issued, through)))
    update_player(backend, player_id, lambda player: player._replace(transfer_code=issued))
    return code, issued.expires_at


def sign_in_with_transfer_code(backend: Backend, code: str, device_name: str | None) -> SignedIn:
    digest = token_hash(code)
    holder = holder_of(backend.store, keys.transfer_code(digest))
    if holder is None:
        raise _unknown_code()
    device, token = new_device(backend, holder, device_name)

    def decide(player: Player) -> Player:
        issued = player.transfer_code
        if issued is None or issued.digest != digest or issued.expires_at <= backend.clock():
            return player
        return _with_device(player._replace(transfer_code=None), device)

    guarded = GuardedStore(backend.store, (), lambda: _issuer_is_current(backend, digest))
    player = update_record(backend.with_store(guarded), holder, decide)
    if player is None or player.find_device(device.id) is None:
        raise _unknown_code()
    return SignedIn(player, token, created=False)


def sign_out(backend: Backend, player_id: str, device_id: str, *, is_callers_own: bool) -> None:
    def decide(player: Player) -> Player:
        # One's own old phone may hand over and go. A stolen one must not get back in with a code that it made,
        # even if it has just signed itself out.
        player = player if is_callers_own else player._replace(transfer_code=None)
        return player.keeping_devices(device for device in player.devices if device.id != device_id)

    update_player(backend, player_id, decide)


def _with_device(player: Player, device: Device) -> Player:
    if player.find_device(device.id):
        return player
    if len(player.devices) >= MOST_DEVICES:
        player = player._replace(transfer_code=None)  # The device that now goes may have made it.
    return player.keeping_devices((*player.devices, device)[-MOST_DEVICES:])


def _issuer_is_current(backend: Backend, code_digest: bytes) -> Conditions:
    """A code that an app made ends with the token that it was made with."""
    issuer = find_issuer(backend.store, code_digest)
    if issuer is None:
        return ()
    stored = find_app(backend.store, issuer.app_id)
    if stored is None or stored.app.token_hash != issuer.token_hash:
        raise _unknown_code()
    return (stored.unchanged(),)


def _unknown_code() -> Refusal:
    return Refusal("unauthenticated", "That transfer code is unknown, has expired or has been used.")
