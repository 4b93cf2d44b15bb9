"""The shapes of what the server sends unasked."""

from typing import Annotated, NotRequired

from chalicelib.api.responses import Shape, Time
from chalicelib.api.values import Values
from chalicelib.notify.notices import NoticeType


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
    """In `your_turn` and `turn_reminder`: who must act."""


class AppNotice(Notice):
    """A notice as an integrator gets it."""

    external_ids: list[str]
    """Those of the app's own players whom the notice concerns."""


class WebhookPayload(Shape):
    """The body of a webhook request, which is signed as Standard Webhooks lays down."""

    type: Annotated[str, Values(NoticeType)]
    """The notice's `type`."""
    timestamp: Time
    """When the game changed, or the reminder fell due."""
    data: AppNotice
