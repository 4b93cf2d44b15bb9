"""What the server sends unasked, and the requests and answers that set that up."""

import re
from typing import Annotated, Literal, NotRequired, Self

from pydantic import Field, model_validator

from chalicelib.api.http.parsing import Body
from chalicelib.api.http.shapes import Shape, Time
from chalicelib.api.http.values import Values
from chalicelib.notify.notices import NoticeType, PushType, WebhookType

Platform = Literal["apns", "apns_sandbox", "fcm"]


class Notice(Shape):
    """A prompt to fetch the game. It may repeat or arrive out of order, and it never holds a card."""

    id: str
    """The same when a notice is repeated."""
    type: Annotated[str, Values(NoticeType)]
    game_id: str
    version: int
    """A client that already has this `version` of the game need not fetch it."""
    event_seq: int
    player_id: NotRequired[str]
    """In `your_turn` and `turn_reminder`: who must act. In `invited` and `seat_lost`: whom it is about."""
    seat: NotRequired[int]
    """In `reaction`, as is `key`."""
    key: NotRequired[str]


class AppNotice(Notice):
    """A notice as an integrator gets it."""

    external_ids: list[str]
    """Those of the app's own players whom the notice concerns."""
    external_ref: NotRequired[str]
    """If this app gave the game one."""


class WebhookPayload(Shape):
    """The body of a webhook request, which is signed as Standard Webhooks lays down."""

    type: Annotated[str, Values(WebhookType)]
    """The notice's `type`."""
    timestamp: Time
    """When the game changed, or the reminder fell due."""
    data: AppNotice


class SocketTicketRequest(Body):
    watch_token: str | None = Field(None, max_length=128, description="For a watcher, who needs no other token.")


class PushRequest(Body):
    platform: Platform
    token: str = Field(max_length=2048, pattern=r"^[!-~]+$", description="The device token. For APNs, in hexadecimal.")
    types: list[PushType] = Field(
        [],
        max_length=16,
        description="The notices to send. By default `your_turn`, `turn_reminder`, `game_ended` and `rematch_created`.",
    )

    @model_validator(mode="after")
    def _apns_token_is_hexadecimal(self) -> Self:
        if self.platform != "fcm" and not re.fullmatch(r"([0-9A-Fa-f]{2})+", self.token):
            raise ValueError("an APNs token is written as pairs of hexadecimal digits")
        return self

    @property
    def normal_token(self) -> str:
        return self.token if self.platform == "fcm" else self.token.lower()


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
