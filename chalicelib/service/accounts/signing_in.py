"""Signing in and out, with an identity, a transfer code or a recovery key. Each sign-in adds a device: one token."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from chalicelib.accounts.apps import App
from chalicelib.accounts.players import Device, Identity, Player, RecoveryKey, TransferCode
from chalicelib.accounts.tokens import token_hash
from chalicelib.common import telemetry
from chalicelib.common.ids import code_from, new_code, new_id
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.service.accounts.authentication import Conditions
from chalicelib.service.accounts.players import admit_newcomer, load_player, new_device, require_unbanned, save_player
from chalicelib.service.backend import Backend, retried
from chalicelib.storage import keys
from chalicelib.storage.apps import find_app, find_issuer, issuer_note
from chalicelib.storage.players import StoredPlayer, find_player, holder_of, still_unbanned
from chalicelib.storage.store import Conflict

DEFAULT_NAME = "Player"
TRANSFER_CODE_LENGTH = 12
TRANSFER_CODE_LIFETIME = 15 * 60 * 1000
OPERATORS_CODE_LIFETIME = 24 * 3600 * 1000
RECOVERY_KEY_LENGTH = 24
"""That is 120 bits, so neither guessing nor a stolen hash gives a key away."""


class Proof(NamedTuple):
    provider: str
    id_token: str
    nonce: str | None


def verify(backend: Backend, proof: Proof, *, is_the_credential: bool) -> Identity:
    """A bad token is `unauthenticated` only when signing in: elsewhere, a client would take that to mean its own."""
    providers = backend.settings.identity_providers
    provider = providers.get(proof.provider)
    if provider is None:
        raise invalid_field("provider", f"is not one that this server takes ({', '.join(providers) or 'it has none'})")
    from chalicelib.service.accounts import id_tokens  # Not on the move path.

    try:
        subject = id_tokens.subject_of(provider, proof.id_token, proof.nonce)
    except id_tokens.InvalidIdToken as reason:
        if is_the_credential:
            raise Refusal("unauthenticated", f"That ID token {reason}.") from None
        raise invalid_field("id_token", str(reason)) from None
    except id_tokens.KeysUnavailable as failure:
        telemetry.report("Errors", failure, provider=proof.provider)
        raise Refusal("unavailable", "The provider's keys cannot be fetched. Send the same request again.") from None
    return Identity(proof.provider, provider.digest_of(subject), backend.clock())


def link(backend: Backend, player_id: str, proof: Proof) -> Identity:
    return _add_identity(backend, player_id, verify(backend, proof, is_the_credential=False))


@retried
def unlink(backend: Backend, player_id: str, provider: str) -> None:
    stored = load_player(backend, player_id)
    save_player(backend, stored, stored.player.without_identity(provider))


class SignedIn(NamedTuple):
    player: Player
    token: str
    created: bool


def sign_in_with_identity(
    backend: Backend, proof: Proof, name: str | None, device_name: str | None, network: str | None
) -> SignedIn:
    identity = verify(backend, proof, is_the_credential=True)
    newcomer_id = new_id(backend.rng)
    device, token = new_device(backend, newcomer_id, device_name)
    newcomer = Player(newcomer_id, name or DEFAULT_NAME, backend.clock(), (device,), identities=(identity,))
    admit = cache(partial(admit_newcomer, backend, name, network))  # Counted once, however many races are lost.
    return _sign_in_or_create(backend, identity, SignedIn(newcomer, token, created=True), device_name, admit)


def issue_transfer_code(
    backend: Backend, player_id: str, through: App | None, lifetime: int = TRANSFER_CODE_LIFETIME
) -> tuple[str, int]:
    """Returns the code and when it expires. It replaces any earlier one."""
    code = new_code(backend.rng, TRANSFER_CODE_LENGTH)
    issued = TransferCode(token_hash(code), backend.clock() + lifetime)
    _save_transfer_code(backend, player_id, issued, through)
    return code, issued.expires_at


def sign_in_with_transfer_code(backend: Backend, code: str, device_name: str | None) -> SignedIn:
    digest = token_hash(code)
    holder = holder_of(backend.store, keys.transfer_code(digest))
    if holder is None:
        raise _unknown_code()
    device, token = new_device(backend, holder, device_name)
    return SignedIn(_add_device_by_code(backend, holder, digest, device), token, created=False)


def issue_recovery_key(
    backend: Backend, player_id: str, device_id: str, token: str, idempotency_key: str | None
) -> str:
    """It replaces any earlier one. Copies of a request make the same key, so a late copy cannot end it."""
    # The token comes last, so that its stored hash is no help in computing this one.
    seed = token_hash(f"{idempotency_key or new_id(backend.rng)} {token}")
    key = code_from(seed, RECOVERY_KEY_LENGTH)
    _save_recovery_key(backend, player_id, RecoveryKey(token_hash(key), backend.clock(), device_id))
    return key


def sign_in_with_recovery_key(backend: Backend, key: str, device_name: str | None) -> SignedIn:
    digest = token_hash(key)
    holder = holder_of(backend.store, keys.recovery_key(digest))
    if holder is not None:
        device, token = new_device(backend, holder, device_name)
        if player := _add_device(backend, holder, device, lambda player: player.has_recovery_key(digest)):
            return SignedIn(player, token, created=False)
    raise Refusal(
        "unauthenticated", "That recovery key is unknown, or has been replaced or ended.", reason="unknown_recovery_key"
    )


@retried
def sign_out(backend: Backend, player_id: str, device_id: str, *, is_callers_own: bool) -> None:
    """One's own old phone may hand over and go, so what it made stays."""
    stored = load_player(backend, player_id)
    without = stored.player.without_device if is_callers_own else stored.player.without_stolen_device
    save_player(backend, stored, without(device_id))


@retried
def _add_identity(backend: Backend, player_id: str, identity: Identity) -> Identity:
    stored = load_player(backend, player_id)
    if linked := stored.player.find_identity(identity.digest):
        return linked
    if holder_of(backend.store, keys.identity(identity.digest)) not in (None, player_id):
        raise Refusal("identity_in_use", "That account belongs to another player. Sign in with it instead.")
    if holder_of(backend.store, keys.ban(identity.digest)):
        # Not `banned`, which a client would take to mean the caller.
        raise Refusal("identity_in_use", "That account belonged to a player who is banned.")
    if any(other.provider == identity.provider for other in stored.player.identities):
        raise Refusal("identity_in_use", "You have linked another account of that provider. Unlink it first.")
    player = stored.player._replace(identities=(*stored.player.identities, identity))
    save_player(backend, stored, player, still_unbanned(identity.digest))
    return identity


@retried
def _sign_in_or_create(
    backend: Backend, identity: Identity, newcomer: SignedIn, device_name: str | None, admit: Callable[[], None]
) -> SignedIn:
    holder = holder_of(backend.store, keys.identity(identity.digest))
    if holder is None:
        require_unbanned(backend, identity.digest)
        admit()
        backend.store.write(*StoredPlayer(newcomer.player).changed_to(newcomer.player), still_unbanned(identity.digest))
    if holder is None or holder == newcomer.player.id:
        return newcomer
    device, token = new_device(backend, holder, device_name)
    player = _add_device(backend, holder, device, lambda player: bool(player.find_identity(identity.digest)))
    if player is None:
        raise Conflict
    return SignedIn(player, token, created=False)


@retried
def _add_device(
    backend: Backend, player_id: str, device: Device, still_holds: Callable[[Player], bool]
) -> Player | None:
    """Returns None if the player has given up the identity or the key since its holder was looked up."""
    stored = find_player(backend.store, player_id)
    if stored is None or not still_holds(stored.player):
        return None
    return save_player(backend, stored, stored.player.with_device(device))


@retried
def _save_recovery_key(backend: Backend, player_id: str, key: RecoveryKey) -> None:
    stored = load_player(backend, player_id)
    if not stored.player.has_recovery_key(key.digest):
        save_player(backend, stored, stored.player._replace(recovery_key=key))


@retried
def _save_transfer_code(backend: Backend, player_id: str, code: TransferCode, through: App | None) -> None:
    stored = load_player(backend, player_id)
    notes = [issuer_note(code, through)] if through else []
    save_player(backend, stored, stored.player._replace(transfer_code=code), *notes)


@retried
def _add_device_by_code(backend: Backend, player_id: str, digest: bytes, device: Device) -> Player:
    stored = find_player(backend.store, player_id)
    if stored is not None and stored.player.find_device(device.id):
        return stored.player
    if stored is None or not stored.player.has_transfer_code(digest, backend.clock()):
        raise _unknown_code()
    player = stored.player._replace(transfer_code=None).with_device(device)
    return save_player(backend, stored, player, *_issuer_is_current(backend, digest))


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
    return Refusal(
        "unauthenticated",
        "That transfer code is unknown, has expired or has been used.",
        reason="unknown_transfer_code",
    )
