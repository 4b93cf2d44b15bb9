"""Mobile push through SNS, to APNs and FCM (v1)."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from botocore.exceptions import ClientError

from chalicelib.common import aws
from chalicelib.common.refusals import invalid_field
from chalicelib.notify.deliveries import Channel, Gone
from chalicelib.notify.notices import Notice

# SNS names the endpoint that already has a token only in the text of its error.
_EXISTING_ENDPOINT = re.compile(r"Endpoint (arn:\S+) already exists")


class Endpoint(NamedTuple):
    platform: str
    arn: str
    other_name: str
    """The one argument of the push's strings."""
    badge: int
    lifetime: int
    """The seconds for which Apple or Google keep trying."""


class SnsPush(Channel[Endpoint]):
    def __init__(self, applications: Mapping[str, str], clock: Callable[[], int]) -> None:
        self._applications, self._clock = applications, clock
        self._client = aws.client("sns")

    def register(self, platform: str, token: str) -> str:
        """Returns the ARN of an enabled endpoint for this token. SNS is told nothing about the player."""
        try:
            created = self._client.create_platform_endpoint(
                PlatformApplicationArn=self._applications[platform], Token=token
            )
            arn: str = created["EndpointArn"]
        except self._client.exceptions.InvalidParameterException as error:
            message = error.response["Error"].get("Message", "")
            if existing := _EXISTING_ENDPOINT.search(message):
                arn = existing[1]
            elif "Token" in message:
                raise invalid_field("token", f"is not a device token for {platform}") from None
            else:
                raise
        # An endpoint stays disabled after the app is installed again, and SNS may have changed its token.
        self._client.set_endpoint_attributes(EndpointArn=arn, Attributes={"Token": token, "Enabled": "true"})
        return arn

    def unregister(self, arn: str) -> None:
        self._client.delete_endpoint(EndpointArn=arn)

    def send(self, address: Endpoint, notice: Notice) -> None:
        request = _fcm(address, notice, self._clock() // 1000) if address.platform == "fcm" else _apns(address, notice)
        try:
            self._client.publish(TargetArn=address.arn, MessageStructure="json", **request)
        except ClientError as error:
            code, message = (error.response["Error"].get(field, "") for field in ("Code", "Message"))
            if code in ("EndpointDisabled", "NotFound") or "No endpoint found" in str(message):
                raise Gone from None
            raise


def _apns(address: Endpoint, notice: Notice) -> dict[str, Any]:
    attributes = {
        "APNS.COLLAPSE_ID": notice.game_id,
        "APNS.PUSH_TYPE": "alert",
        "APNS.PRIORITY": "10",
        f"{address.platform.upper()}.TTL": str(address.lifetime),  # The one that the sandbox spells its own way.
    }
    return {
        "Message": _envelope(address.platform.upper(), notice, {"aps": _aps(address, notice), **notice.payload()}),
        "MessageAttributes": {
            f"AWS.SNS.MOBILE.{name}": {"DataType": "String", "StringValue": value} for name, value in attributes.items()
        },
    }


def _fcm(address: Endpoint, notice: Notice, now: int) -> dict[str, Any]:
    title, body = _localisation_keys(notice)
    message = {
        "data": {field: "true" if value is True else str(value) for field, value in notice.payload().items()},
        "android": {
            "priority": "high",
            "ttl": f"{address.lifetime}s",
            "notification": {
                "title_loc_key": title,
                "title_loc_args": [address.other_name],
                "body_loc_key": body,
                "body_loc_args": [address.other_name],
                # A launcher adds up the counts of what is shown, so each game gets one notification and no count.
                "tag": notice.game_id,
            },
        },
        # For an iOS app that registers through Firebase.
        "apns": {
            "headers": {"apns-collapse-id": notice.game_id, "apns-expiration": str(now + address.lifetime)},
            "payload": {"aps": _aps(address, notice)},
        },
    }
    return {"Message": _envelope("GCM", notice, {"fcmV1Message": {"message": message}})}


def _aps(address: Endpoint, notice: Notice) -> dict[str, object]:
    title, body = _localisation_keys(notice)
    alert = {
        "title-loc-key": title,
        "title-loc-args": [address.other_name],
        "loc-key": body,
        "loc-args": [address.other_name],
    }
    return {"alert": alert, "badge": address.badge, "sound": "default", "thread-id": notice.game_id}


def _localisation_keys(notice: Notice) -> tuple[str, str]:
    return f"rummy_{notice.type}_title", f"rummy_{notice.type}_body"


def _envelope(protocol: str, notice: Notice, message: Mapping[str, object]) -> str:
    return json.dumps({"default": notice.type, protocol: json.dumps(message)})
