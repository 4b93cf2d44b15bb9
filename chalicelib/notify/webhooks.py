"""Webhooks in the Standard Webhooks format."""

import hmac
import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import NamedTuple

from chalicelib.common.timestamps import timestamp
from chalicelib.notify import posting
from chalicelib.notify.deliveries import Channel, Undelivered
from chalicelib.notify.notices import Notice

DEADLINE_SECONDS = 20.0
REST = 60 * 1000
"""After a timeout, a receiver is left alone for this long, so that its backlog cannot tie up every worker."""


class Hook(NamedTuple):
    url: str
    secret: bytes
    app_fields: Mapping[str, object]
    """The webhook's `data` has these beside the notice's own fields."""


class Webhooks(Channel[Hook]):
    def __init__(self, clock: Callable[[], int], *, allows_loopback: bool) -> None:
        self._clock, self._allows_loopback = clock, allows_loopback
        self._resting_until: dict[str, int] = {}

    def send(self, address: Hook, notice: Notice) -> None:
        if self._clock() < self._resting_until.get(address.url, 0):
            raise Undelivered("timed out a moment ago")
        try:
            posting.send(
                self._letter(address, notice), DEADLINE_SECONDS, self._clock(), allows_loopback=self._allows_loopback
            )
        except posting.TimedOut:
            self._resting_until[address.url] = self._clock() + REST
            raise

    def _letter(self, hook: Hook, notice: Notice) -> posting.Letter:
        payload = {
            "type": notice.type,
            "timestamp": timestamp(notice.at),
            "data": {**notice.payload(), **hook.app_fields},
        }
        body, sent_at = json.dumps(payload, separators=(",", ":")).encode(), self._clock() // 1000
        signature = hmac.digest(hook.secret, f"{notice.id}.{sent_at}.".encode() + body, "sha256")
        headers = {
            "Content-Type": "application/json",
            "webhook-id": notice.id,
            "webhook-timestamp": str(sent_at),
            "webhook-signature": f"v1,{b64encode(signature).decode()}",
        }
        return posting.Letter(hook.url, headers, body, [HTTPStatus.GONE])
