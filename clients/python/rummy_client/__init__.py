"""The Python client of rummy-api. Its requests and answers are the typed dictionaries of `rummy_client.types`."""

from rummy_client.chat import Chat
from rummy_client.client import RummyClient
from rummy_client.errors import (
    IllegalMove,
    InvalidWebhook,
    LimitReached,
    NoAnswer,
    NotFound,
    Refused,
    RummyError,
    StaleVersion,
    Unauthenticated,
)
from rummy_client.staging import StagedMove
from rummy_client.subscription import Subscription, Update
from rummy_client.webhooks import verify_webhook

__all__ = [
    "Chat",
    "IllegalMove",
    "InvalidWebhook",
    "LimitReached",
    "NoAnswer",
    "NotFound",
    "Refused",
    "RummyClient",
    "RummyError",
    "StagedMove",
    "StaleVersion",
    "Subscription",
    "Unauthenticated",
    "Update",
    "verify_webhook",
]
