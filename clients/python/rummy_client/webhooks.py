"""Verifies the requests that the server sends to an app."""

from collections.abc import Mapping
from typing import cast

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from rummy_client.errors import InvalidWebhook
from rummy_client.types import ClubWebhookPayload, WebhookPayload


def verify_webhook(secret: str, body: bytes | str, headers: Mapping[str, str]) -> WebhookPayload | ClubWebhookPayload:
    """Returns the payload, or raises InvalidWebhook. `body` must be the request's body exactly as it came."""
    try:
        return cast(WebhookPayload | ClubWebhookPayload, Webhook(secret.strip()).verify(body, dict(headers)))
    except WebhookVerificationError as error:
        raise InvalidWebhook(str(error)) from error
