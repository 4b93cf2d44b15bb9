"""The routes for telling a player who is away: push to a phone or a browser, and alerts in a chat."""

import re
from base64 import b64decode
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from chalicelib.accounts.players import Browser
from chalicelib.api.http.call import Call
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.routing import DEVICE, Router
from chalicelib.api.http.shapes import Shape, Values
from chalicelib.common.refusals import invalid_field
from chalicelib.notify.alerts.addresses import ChatFormat
from chalicelib.notify.notices import PushType
from chalicelib.service.notices import alerts, push

LONGEST_URL = 1024
Platform = Literal["apns", "apns_sandbox", "fcm", "web"]
router = Router("Notices")


def _pasted_url(text: str) -> str:
    """Takes it without its scheme too, which is how ntfy's app shows a topic."""
    from chalicelib.common.text import bare  # Slow to load.

    url = bare(text).strip("<>\"'").rstrip("/")
    return url if "://" in url else f"https://{url}"


def _decoded(name: str, text: str, length: int) -> bytes:
    """Reads either kind of base64, with or without padding."""
    try:
        data = b64decode(text.strip().rstrip("=") + "==", altchars="-_")
    except ValueError:
        data = b""
    if len(data) != length:
        raise invalid_field(f"keys.{name}", f"must be {length} bytes in base64url")
    return data


Language = Annotated[
    str,
    Field(
        max_length=35,
        description="Such as `de` or `de-AT`. English is the default, and stands in for one that the server lacks.",
    ),
    AfterValidator(lambda tag: re.split("[-_]", tag.strip().lower())[0]),
]


class PushKeys(Body):
    """The `keys` of the browser's `PushSubscription.toJSON()`."""

    p256dh: str = Field(max_length=128)
    auth: str = Field(max_length=128)


class PushRequest(Body):
    platform: Platform
    token: str = Field(
        max_length=2048,
        pattern=r"^[!-~]+$",
        description="The device token. For APNs, in hexadecimal. For `web`, the subscription's endpoint.",
    )
    types: list[PushType] = Field(
        [],
        max_length=16,
        description="The notices to send. By default `your_turn`, `turn_reminder`, `game_ended` and `rematch_created`.",
    )
    keys: PushKeys | None = None
    language: Language = "en"

    @model_validator(mode="after")
    def _fits_the_platform(self) -> Self:
        if self.platform.startswith("apns") and not re.fullmatch(r"([0-9A-Fa-f]{2})+", self.token):
            raise ValueError("an APNs token is written as pairs of hexadecimal digits")
        if (self.platform == "web") != (self.keys is not None):
            raise ValueError("send keys for the platform web, and for no other")
        return self


class AlertsRequest(Body):
    url: Annotated[str, AfterValidator(_pasted_url)] = Field(
        max_length=LONGEST_URL, description="A Discord or Slack webhook, or an ntfy topic."
    )
    format: ChatFormat | None = Field(None, description="By default, the one that the URL shows.")
    language: Language = "en"
    page_url: str | None = Field(
        None,
        max_length=256,
        pattern=r"^https?://[A-Za-z0-9._~:/?&=%\[\]-]+$",
        description="An alert links to this, followed by `#game/ID`. By default, this server's own page.",
    )


class Alerts(Shape):
    format: Annotated[str, Values(ChatFormat)]


@router.route("PUT", "/v1/me/push", access=DEVICE, status=204, errors=("not_found",))
def register_push(call: Call, body: PushRequest) -> None:
    """Send push notifications to this device

    Call it at every launch. It replaces the device's earlier address, and takes the token from any other device.
    A browser subscribes with the `web_push_key` of `/v1/config`, and sends `keys` and its `language` too."""
    player_id, device_id = call.player.id, call.device_id
    if body.keys is None:
        token = body.token if body.platform == "fcm" else body.token.lower()
        push.register(call.backend, player_id, device_id, body.platform, token, body.types)
        return
    p256dh, auth = _decoded("p256dh", body.keys.p256dh, 65), _decoded("auth", body.keys.auth, 16)
    browser = Browser(p256dh, auth, body.language, call.root_url)
    alerts.register_browser(call.backend, player_id, device_id, body.token, body.types, browser)


@router.route("DELETE", "/v1/me/push", access=DEVICE, status=204)
def unregister_push(call: Call) -> None:
    """Stop push notifications to this device

    Signing the device out does this too."""
    if call.caller.device_id is not None:
        push.unregister(call.backend, call.player.id, call.caller.device_id)


@router.route("PUT", "/v1/me/alerts", access=DEVICE, errors=("not_found",))
def set_alerts(call: Call, body: AlertsRequest) -> Alerts:
    """Send the player's alerts to a chat

    It replaces any earlier address, and sends nothing yet. The URL is never shown again."""
    page_url = body.page_url or call.root_url
    found = alerts.set_chat(
        call.backend, call.player.id, call.device_id, body.url, body.format, body.language, page_url
    )
    return {"format": found}


@router.route("POST", "/v1/me/alerts/test", access=DEVICE, status=204, errors=("not_found", "alert_failed"))
def send_test_alert(call: Call) -> None:
    """Send a test message to the player's chat

    It is answered once the chat has taken the message. It counts towards the player's limit of alerts."""
    alerts.send_test(call.backend, call.player)


@router.route("DELETE", "/v1/me/alerts", access=DEVICE, status=204)
def remove_alerts(call: Call) -> None:
    """Stop the alerts to the player's chat

    Those that were waiting to be sent are dropped."""
    alerts.save_chat(call.backend, call.player.id, None)
