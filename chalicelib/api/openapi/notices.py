"""What the server sends unasked, described beside the operations that ask for it."""

from typing import Any

from chalicelib.api.notices import ClubNotice, ClubWebhookPayload, Notice, SocketNotice, WebhookPayload
from chalicelib.api.openapi.examples import example
from chalicelib.api.openapi.schemas import reference

SHAPES = (Notice, SocketNotice, ClubNotice, WebhookPayload, ClubWebhookPayload)

_WEBHOOK_HEADERS = {
    "webhook-id": "The notice's `id`, which is the same in a repeat.",
    "webhook-timestamp": "When this attempt was signed, in seconds since 1970.",
    "webhook-signature": "`v1,` and the HMAC-SHA256, in base 64, of `{id}.{timestamp}.{body}` under the secret.",
}


def notices_after(operation: str) -> dict[str, Any]:
    """Returns the notices that follow an operation, ready to merge into it."""
    if operation == "setWebhook":
        return {"callbacks": {"notice": {"{$request.body#/url}": {"post": _webhook()}}}}
    if operation == "createSocketTicket":
        return {"x-websocket": _socket()}
    return {}


def _webhook() -> dict[str, Any]:
    headers = [
        {"name": name, "in": "header", "required": True, "description": description, "schema": {"type": "string"}}
        | example("notices", "webhook", "headers", name)
        for name, description in _WEBHOOK_HEADERS.items()
    ]
    content = {"schema": reference(WebhookPayload), **example("notices", "webhook", "body")}
    return {
        "operationId": "receiveNotice",
        "summary": "Receive a notice",
        "description": "Verify it with a Standard Webhooks library, then fetch the game. "
        "If its `type` is `club_message`, the body is a ClubWebhookPayload.",
        "x-club-message": {"schema": reference(ClubWebhookPayload)},
        "security": [],
        "parameters": headers,
        "requestBody": {"required": True, "content": {"application/json": content}},
        "responses": {
            "2XX": {"description": "Taken."},
            "410": {"description": "The webhook is removed."},
            "default": {"description": "It is sent again later, as it is when no answer comes."},
        },
    }


def _socket() -> dict[str, Any]:
    """OpenAPI has no words for a WebSocket, hence an extension."""
    return {
        "url": "$response.body#/url",
        "ready": {"description": "The first frame. Fetch when it comes.", **example("notices", "ready")},
        "notice": {
            "description": "A frame for each change.",
            "schema": reference(Notice),
            **example("notices", "socket"),
        },
        "notice_with_game": {
            "description": "The same, if the ticket had `with_game`.",
            "schema": reference(SocketNotice),
        },
        "club_message": {"description": "A frame for each message in a club.", "schema": reference(ClubNotice)},
        "pong": {"description": 'The answer to `ping` or `{"type":"ping"}`.', **example("notices", "pong")},
    }
