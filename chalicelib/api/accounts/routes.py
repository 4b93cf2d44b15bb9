"""The routes for guests, for keeping a player across phones, and for deleting one."""

from chalicelib.api.accounts import shapes
from chalicelib.api.accounts.shapes import NameRequest
from chalicelib.api.accounts.views import device_view, identity_view, own_view, player_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.routing import APP, DEVICE, EVEN_IF_BANNED, OPEN, Router
from chalicelib.common import telemetry
from chalicelib.common.timestamps import timestamp
from chalicelib.service.accounts import apps, players, signing_in
from chalicelib.service.limits import trying_a_code
from chalicelib.service.people.holidays import read_holidays

guest_router = Router("Players")
router = Router("Accounts")


@guest_router.route("POST", "/v1/players", access=OPEN, status=201, errors=("sign_ups_closed",))
def create_player(call: Call, body: NameRequest) -> shapes.Guest:
    """Create a guest

    Keep the token: it is the guest's only credential, and is not shown again."""
    player, token = players.create_guest(call.backend, body.name, call.network)
    telemetry.note(player_id=player.id)
    return {"player": player_view(player), "token": token}


@guest_router.route("GET", "/v1/me")
def get_me(call: Call) -> shapes.Player:
    """Get the calling player

    With their holiday, and whether they have a recovery key and chat alerts. It also shows whether a stored
    token still works."""
    return own_view(call.player, read_holidays(call.backend, call.player.id), call.backend.clock())


@guest_router.route("PATCH", "/v1/me")
def rename_me(call: Call, body: NameRequest) -> shapes.Player:
    """Change the calling player's name

    Tables at which the player already sits keep the old name."""
    return player_view(players.rename(call.backend, call.player.id, body.name))


@router.route("POST", "/v1/me/identities", errors=("identity_in_use",))
def link_identity(call: Call, body: shapes.LinkIdentityRequest) -> shapes.Identity:
    """Link an identity to the calling player

    One for each provider. Players are never merged: an identity that another player has is `identity_in_use`."""
    return identity_view(signing_in.link(call.backend, call.player.id, body.proof()))


@router.route("GET", "/v1/me/identities")
def list_identities(call: Call) -> shapes.IdentityList:
    """List the linked identities

    The server keeps no name or e-mail address from a provider."""
    return {"items": [identity_view(identity) for identity in call.player.identities]}


@router.route("DELETE", "/v1/me/identities/{provider}", status=204)
def unlink_identity(call: Call) -> None:
    """Unlink an identity

    The player's devices stay signed in."""
    signing_in.unlink(call.backend, call.player.id, call.path("provider"))


@router.route("POST", "/v1/me/transfer-codes", status=201)
def create_transfer_code(call: Call) -> shapes.TransferCode:
    """Get a code with which another phone can sign in

    It works once, within 15 minutes, and replaces any earlier code. Whoever has it gets the account."""
    code, expires_at = signing_in.issue_transfer_code(call.backend, call.player.id, call.caller.app)
    return {"code": code, "expires_at": timestamp(expires_at)}


@router.route("POST", "/v1/me/recovery-key", access=DEVICE, status=201, keyed="optionally")
def create_recovery_key(call: Call) -> shapes.RecoveryKey:
    """Get a key that signs in again after every device is lost

    It works any number of times, and replaces any earlier key. It ends when another device signs this one out.
    Whoever has it gets the account. A repeat with the same `Idempotency-Key` gives the same key."""
    idempotency_key = call.idempotency_key if "idempotency-key" in call.request.headers else None
    key = signing_in.issue_recovery_key(
        call.backend, call.player.id, call.device_id, call.bearer_token, idempotency_key
    )
    return {"recovery_key": key}


@router.route("POST", "/v1/sign-in", access=OPEN, errors=("unauthenticated", "sign_ups_closed", "banned"))
def sign_in(call: Call, body: shapes.SignInRequest) -> shapes.SignedIn:
    """Sign in with an identity, a transfer code or a recovery key

    An identity that nobody has linked gets a new player. A player has at most ten devices, and a further one signs
    the oldest out. A transfer code works once, so if the answer is lost, a repeat is `unauthenticated` and the old
    phone must make a new code."""
    if body.transfer_code is not None:
        with trying_a_code(call.backend, call.network):
            signed_in = signing_in.sign_in_with_transfer_code(call.backend, body.transfer_code, body.device_name)
    elif body.recovery_key is not None:
        with trying_a_code(call.backend, call.network):
            signed_in = signing_in.sign_in_with_recovery_key(call.backend, body.recovery_key, body.device_name)
    else:
        signed_in = signing_in.sign_in_with_identity(
            call.backend, body.proof(), body.name, body.device_name, call.network
        )
    telemetry.note(player_id=signed_in.player.id)
    return {"player": player_view(signed_in.player), "token": signed_in.token, "created": signed_in.created}


@router.route("GET", "/v1/me/devices")
def list_devices(call: Call) -> shapes.DeviceList:
    """List the devices that are signed in

    Oldest first."""
    return {"items": [device_view(call.player, device, call.caller.device_id) for device in call.player.devices]}


@router.route("DELETE", "/v1/me/devices/{id}", status=204)
def sign_out_device(call: Call) -> None:
    """Sign a device out

    Its token, push address and sockets end. The id `current` names the caller's own. Signing out any other also ends
    the transfer code, and the recovery key and chat alerts unless a device that stays signed in made them."""
    own_id = call.caller.device_id
    device_id = own_id if call.path("id") == "current" else call.path("id")
    if device_id is not None:
        signing_in.sign_out(call.backend, call.player.id, device_id, is_callers_own=device_id == own_id)


@router.route("DELETE", "/v1/me", access=EVEN_IF_BANNED, status=204)
def delete_me(call: Call) -> None:
    """Delete the calling player

    Every token ends at once, so sending this again is `unauthenticated`. The player then leaves every game and their
    name is erased everywhere, normally within a minute or two."""
    players.delete_account(call.backend, call.player.id)


@router.route("POST", "/v1/me/apple-deletion", access=EVEN_IF_BANNED)
def delete_me_and_revoke_apple(call: Call, body: shapes.AppleDeletionRequest) -> shapes.AppleDeletion:
    """Delete the calling player, and revoke their Sign in with Apple

    The player is deleted as by `deleteMe`, whatever Apple then answers, so sending this again is `unauthenticated`.
    The code must be for the Apple account that the player has linked."""
    from chalicelib.service.accounts import apple  # PyJWT and cryptography are slow to load.

    grant = apple.Grant(body.authorization_code.strip(), body.client_id, body.redirect_uri)
    return {"revoked": apple.delete_and_revoke(call.backend, call.player, grant)}


@router.route("PUT", "/v1/app/players/{external_id}", access=APP, errors=("banned",))
def put_app_player(call: Call, body: NameRequest) -> shapes.Player:
    """Add or rename one of the app's players

    Prefer `addAppPlayer`, which takes the external id in its body. Here it is percent-encoded in the path, and nothing
    may follow it. An HTTP API alters paths, so behind one this route is refused."""
    return player_view(apps.put_player(call.backend, call.app, call.external_id, body.name))
