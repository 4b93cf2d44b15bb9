"""Ways to be told of changes: WebSocket, mobile push and webhooks."""

from chalicelib.accounts.tokens import token_hash
from chalicelib.api.http.call import Call
from chalicelib.api.http.routing import APP, DEVICE, PLAYER, SCREEN, Access, Router
from chalicelib.api.notices import shapes
from chalicelib.api.notices.address import websocket_url
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.common.timestamps import timestamp
from chalicelib.service.accounts import apps, push_addresses
from chalicelib.service.notices import sockets
from chalicelib.service.play import reading
from chalicelib.storage.sockets import Subscriber

router = Router("Notices")

# A watcher's credential is in the body, so the handler does the checking.
_LISTENER = Access((*PLAYER.security, *SCREEN.security, {}), lambda _: None)


@router.route("POST", "/v1/socket-tickets", access=_LISTENER, status=201, errors=("not_found",))
def create_socket_ticket(call: Call, body: shapes.SocketTicketRequest) -> shapes.SocketTicket:
    """Get a ticket for the WebSocket

    For a player, a TV or, with `watch_token`, a watcher. The ticket works once, within a minute. The socket sends
    `{"type":"ready"}`, then a Notice for each change, and answers `ping` with `{"type":"pong"}`. Fetch on `ready`."""
    subscriber, url = _subscriber(call, body.watch_token), websocket_url(call)
    if url is None:
        raise Refusal("not_found", "This server has no WebSocket.")
    ticket, expires_at = sockets.issue_ticket(call.backend, subscriber)
    return {"url": f"{url}?ticket={ticket}", "expires_at": timestamp(expires_at)}


@router.route("PUT", "/v1/me/push", access=DEVICE, status=204, errors=("not_found",))
def register_push(call: Call, body: shapes.PushRequest) -> None:
    """Send push notifications to this device

    Call it at every launch. It replaces the device's earlier address, and takes the token from any other device."""
    if call.caller.device_id is None:
        raise invalid_field("Acting-Player", "push goes to a device, and an app has none; set a webhook instead")
    push_addresses.register(
        call.backend, call.player.id, call.caller.device_id, body.platform, body.normal_token, body.types
    )


@router.route("DELETE", "/v1/me/push", access=DEVICE, status=204)
def unregister_push(call: Call) -> None:
    """Stop push notifications to this device

    Signing the device out does this too."""
    if call.caller.device_id is not None:
        push_addresses.unregister(call.backend, call.player.id, call.caller.device_id)


@router.route("PUT", "/v1/app/webhook", access=APP, errors=("not_found",))
def set_webhook(call: Call, body: shapes.WebhookRequest) -> shapes.Webhook:
    """Set the app's webhook

    It gets a WebhookPayload for each notice about the app's players. The secret stays the same while the URL does."""
    return {"secret": apps.set_webhook(call.backend, call.app, body.url, body.types)}


@router.route("DELETE", "/v1/app/webhook", access=APP, status=204)
def remove_webhook(call: Call) -> None:
    """Remove the app's webhook

    Notices that were waiting to be sent again are dropped."""
    apps.remove_webhook(call.backend, call.app)


def _subscriber(call: Call, watch_token: str | None) -> Subscriber:
    if watch_token is not None:
        game = reading.look_as_watcher(call.backend, watch_token).game
        return Subscriber(watched_game_id=game.id, token_hash=token_hash(watch_token))
    if call.bearer_token.startswith("screen_"):
        return Subscriber(screen_id=call.screen.screen.id)
    player, device_id, app, _ = call.caller
    return Subscriber(player.id, app_id=app.id, token_hash=app.token_hash) if app else Subscriber(player.id, device_id)
