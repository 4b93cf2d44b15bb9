"""The answers that describe this server."""

from typing import Annotated, Any, NotRequired

from chalicelib.api.games.rule_options import Rules
from chalicelib.api.http.fields import VariantName
from chalicelib.api.http.shapes import Shape
from chalicelib.api.http.values import Values


class Health(Shape):
    status: Annotated[str, Values("ok")]
    version: str


class ServerConfig(Shape):
    features: list[Annotated[str, Values(("websocket", "push", "webhooks", "scenarios"))]]
    """The optional parts that this server has."""
    websocket_url: NotRequired[str]
    identity_providers: list[str]
    reactions: NotRequired[list[str]]
    """The keys that a player can send to a table."""
    min_client_versions: NotRequired[dict[str, str]]
    """From the operator, by platform. An older app should ask to be updated."""
    support_url: NotRequired[str]
    announcement: NotRequired[str]
    """From the operator, to be shown as plain text."""


class VariantOption(Shape):
    """One of the `rules` that a table may change."""

    name: str
    type: Annotated[str, Values(("integer", "boolean", "string"))]
    description: str
    min: NotRequired[int]
    max: NotRequired[int]
    choices: NotRequired[list[str]]
    """For a string."""
    default: NotRequired[Any]
    """Of that type. Absent if the option is unset by default."""


class Variant(Shape):
    name: Annotated[str, Values(VariantName)]
    rules: Rules
    options: NotRequired[list[VariantOption]]
    min_seats: NotRequired[int]
    max_seats: NotRequired[int]


class VariantList(Shape):
    items: list[Variant]
