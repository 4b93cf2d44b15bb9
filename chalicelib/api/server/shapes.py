"""The answers that describe this server."""

from typing import Annotated, NotRequired

from chalicelib.api.games.shapes import Rules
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


class Variant(Shape):
    name: Annotated[str, Values(VariantName)]
    rules: Rules


class VariantList(Shape):
    items: list[Variant]
