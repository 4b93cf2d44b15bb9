"""The routes that set up WebSockets and webhooks, and the notices that every channel sends."""

from typing import Annotated, NotRequired

from pydantic import Field

from chalicelib.accounts.tokens import token_hash
from chalicelib.api.chat import Message
from chalicelib.api.games.event_shapes import GameEvent
from chalicelib.api.games.result_shapes import GameResult
from chalicelib.api.games.shapes import Game
from chalicelib.api.http.call import Call
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.routing import APP, PLAYER, SCREEN, Access, Router
from chalicelib.api.http.shapes import Shape, Time, Values
from chalicelib.common.refusals import Refusal
from chalicelib.common.settings import LOCAL_SOCKET_PATH
from chalicelib.common.timestamps import timestamp
from chalicelib.notify.notices import GameNoticeType, GameWebhookType, WebhookType
from chalicelib.service.accounts import apps
from chalicelib.service.notices import sockets
from chalicelib.service.play import reading
from chalicelib.storage.sockets import Subscriber

router = Router("Notices")
# A watcher's credential is in the body, so the handler does the checking.
_LISTENER = Access((*PLAYER.security, *SCREEN.security, {}), lambda _: None)


class Notice(Shape):
    """A prompt to fetch the game. It may repeat or arrive out of order, and it never holds a card."""

    id: str
    """The same when a notice is repeated."""
    type: Annotated[str, Values(GameNoticeType)]
    game_id: str
    version: int
    """A client that already has this `version` of the game need not fetch it."""
    event_seq: int
    player_id: NotRequired[str]
    """In `your_turn` and `turn_reminder`: who must act. In `invited`, `invitation_changed` and `seat_lost`: whom it
    is about."""
    seat: NotRequired[int]
    """In `reaction`, as is `key`."""
    key: NotRequired[str]
    last_chance: NotRequired[bool]
    """In `your_turn` and `turn_reminder`: true if missing this turn would cost the seat."""
    message: NotRequired[Message]
    """In `message`, for which nothing need be fetched."""


class ClubNotice(Shape):
    """A message in a club. It is the one notice that has no game."""

    id: str
    type: Annotated[str, Values("club_message")]
    club_id: str
    message: Message


class SocketNotice(Notice):
    """A notice on a socket whose ticket had `with_game`."""

    game: NotRequired[Game]
    """In `game_changed`: the game at this `version`. If it is absent, fetch the game."""
    events: NotRequired[list[GameEvent]]
    """With `game`: the events of this change."""


class AppSeat(Shape):
    seat: int
    external_id: str


class AppNotice(Notice):
    """A notice as an integrator gets it."""

    external_ids: list[str]
    """Those of the app's own players whom the notice concerns."""
    external_ref: NotRequired[str]
    """If this app gave the game one."""
    result: NotRequired[GameResult]
    """In `game_ended`: the game's `result` at this `version`, which has no `rating_change` yet."""
    players: NotRequired[list[AppSeat]]
    """With `result`: where the app's own players sat, leavers included. A standing has the same `seat`."""


class WebhookPayload(Shape):
    """The body of a webhook request, which is signed as Standard Webhooks lays down."""

    type: Annotated[str, Values(GameWebhookType)]
    """The notice's `type`."""
    timestamp: Time
    """When the game changed, or the reminder fell due."""
    data: AppNotice


class AppClubNotice(ClubNotice):
    external_ids: list[str]
    """Those of the app's own players who may read the message."""


class ClubWebhookPayload(Shape):
    """The body of a webhook request for `club_message`."""

    type: Annotated[str, Values("club_message")]
    timestamp: Time
    data: AppClubNotice


class SocketTicketRequest(Body):
    watch_token: str | None = Field(None, max_length=128, description="For a watcher, who needs no other token.")
    with_game: bool = Field(False, description="Whether `game_changed` has `game` and `events`. By default false.")


class WebhookRequest(Body):
    url: str = Field(max_length=1024, description="An `https` URL that leads to a public address.")
    types: list[WebhookType] = Field([], max_length=16, description="The notices to send. By default, all.")


class SocketTicket(Shape):
    url: str
    """Open it as a WebSocket, once, before `expires_at`."""
    expires_at: Time


class Webhook(Shape):
    secret: str
    """Give it to a Standard Webhooks library to verify each request."""


@router.route("POST", "/v1/socket-tickets", access=_LISTENER, status=201, errors=("not_found",))
def create_socket_ticket(call: Call, body: SocketTicketRequest) -> SocketTicket:
    """Get a ticket for the WebSocket

    For a player, a TV or, with `watch_token`, a watcher. The ticket works once, within a minute. The socket sends
    `{"type":"ready"}`, then a Notice for each change, and answers `ping` with `{"type":"pong"}`. Fetch on `ready`.
    With `with_game`, each notice is a SocketNotice."""
    subscriber, url = _subscriber(call, body.watch_token)._replace(with_game=body.with_game), websocket_url(call)
    if url is None:
        raise Refusal("not_found", "This server has no WebSocket.")
    ticket, expires_at = sockets.issue_ticket(call.backend, subscriber)
    return {"url": f"{url}?ticket={ticket}", "expires_at": timestamp(expires_at)}


@router.route("PUT", "/v1/app/webhook", access=APP, errors=("not_found",))
def set_webhook(call: Call, body: WebhookRequest) -> Webhook:
    """Set the app's webhook

    It gets a WebhookPayload for each notice about the app's players. The secret stays the same while the URL does."""
    return {"secret": apps.set_webhook(call.backend, call.app, body.url, body.types)}


@router.route("DELETE", "/v1/app/webhook", access=APP, status=204)
def remove_webhook(call: Call) -> None:
    """Remove the app's webhook

    Notices that were waiting to be sent again are dropped."""
    apps.remove_webhook(call.backend, call.app)


def websocket_url(call: Call) -> str | None:
    """`rummy serve` goes by the address at which the caller reached it, which is what a phone or an emulator needs."""
    if "websocket" not in call.backend.channels.features:
        return None
    if call.backend.settings.websocket_url:
        return call.backend.settings.websocket_url
    return f"ws{call.origin.removeprefix('http')}{LOCAL_SOCKET_PATH}"


def _subscriber(call: Call, watch_token: str | None) -> Subscriber:
    if watch_token is not None:
        game = reading.look_as_watcher(call.backend, watch_token).game
        return Subscriber(watched_game_id=game.id, token_hash=token_hash(watch_token))
    if call.bearer_token.startswith("screen_"):
        return Subscriber(screen_id=call.screen.screen.id)
    player, device_id, app, _ = call.caller
    return Subscriber(player.id, app_id=app.id, token_hash=app.token_hash) if app else Subscriber(player.id, device_id)
