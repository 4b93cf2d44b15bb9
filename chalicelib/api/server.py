"""The routes that describe this server: its health, its features and its variants."""

from base64 import urlsafe_b64encode
from contextlib import suppress
from typing import Annotated, Any, NotRequired, get_args

from chalicelib import __version__
from chalicelib.api.games.rule_options import Rules, rules_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.fields import VariantName
from chalicelib.api.http.routing import OPEN, Router
from chalicelib.api.http.shapes import Shape, Values
from chalicelib.api.notices import websocket_url
from chalicelib.rummy.rules import Option
from chalicelib.rummy.variant import Variant as VariantRules
from chalicelib.rummy.variants.registry import OPTIONS, REGISTRY
from chalicelib.service.notices.alerts import signing_key
from chalicelib.service.people.reactions import ReactionKey
from chalicelib.storage.store import StoreUnavailable

router = Router("Server")


class Health(Shape):
    status: Annotated[str, Values("ok")]
    version: str


class ServerConfig(Shape):
    features: list[Annotated[str, Values(("websocket", "push", "webhooks", "alerts", "scenarios"))]]
    """The optional parts that this server has."""
    websocket_url: NotRequired[str]
    web_push_key: NotRequired[str]
    """With `alerts`: the `applicationServerKey` that a browser subscribes with, in base64url."""
    identity_providers: list[str]
    reactions: NotRequired[list[str]]
    """The keys that a player can send to a table."""
    chat: NotRequired[bool]
    """False if the operator has turned off all messages."""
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
    """Of that type. Absent if the option is unset by default. The variant's `rules` have the same value. For
    kotlinx.serialization, generate with `AnyType` mapped to `JsonElement`."""


class Variant(Shape):
    name: Annotated[str, Values(VariantName)]
    rules: Rules
    options: NotRequired[list[VariantOption]]
    min_seats: NotRequired[int]
    max_seats: NotRequired[int]
    seat_counts: NotRequired[list[int]]
    """The numbers of players that it is for. Some between `min_seats` and `max_seats` may be missing."""


class VariantList(Shape):
    items: list[Variant]


@router.route("GET", "/v1/health", access=OPEN)
def get_health(call: Call) -> Health:
    """Check that the server is up

    Does not touch the database."""
    return {"status": "ok", "version": __version__}


@router.route("GET", "/v1/config", access=OPEN)
def get_config(call: Call) -> ServerConfig:
    """See what this server has

    Channels and identity providers are optional, so a client should look here before offering them."""
    settings = call.backend.settings
    config: ServerConfig = {
        "features": [*call.backend.channels.features, *(["scenarios"] if settings.scenarios else [])],
        "identity_providers": list(settings.identity_providers),
        "reactions": list(get_args(ReactionKey)),
        "chat": settings.chat,
        "min_client_versions": settings.min_client_versions,
    }
    if settings.support_url:
        config["support_url"] = settings.support_url
    if settings.announcement:
        config["announcement"] = settings.announcement
    if url := websocket_url(call):
        config["websocket_url"] = url
    if "alerts" in config["features"]:
        with suppress(StoreUnavailable):  # During an outage, the announcement matters more.
            config["web_push_key"] = urlsafe_b64encode(signing_key(call.backend).public).decode().rstrip("=")
    return config


@router.route("GET", "/v1/variants", access=OPEN)
def list_variants(call: Call) -> VariantList:
    """List the variants

    Each with its default rules, and the options that a new game may change, from which a client can build its form."""
    return {"items": [_variant_view(variant) for variant in REGISTRY.values()]}


def _variant_view(variant: VariantRules) -> Variant:
    return {
        "name": variant.defaults.variant,
        "rules": rules_view(variant.defaults),
        "options": [_option_view(OPTIONS[name], variant.defaults.options()[name]) for name in variant.options],
        "min_seats": variant.seat_counts[0],
        "max_seats": variant.seat_counts[-1],
        "seat_counts": list(variant.seat_counts),
    }


def _option_view(option: Option, default: object) -> VariantOption:
    meaning, low, high = option.about[:3]
    kind = "string" if option.choices else "boolean" if option.type is bool else "integer"
    view: VariantOption = {"name": option.name, "type": kind, "description": meaning}
    if low is not None and high is not None:
        view["min"], view["max"] = low, high
    if option.choices:
        view["choices"] = list(option.choices)
    if default is not None:
        view["default"] = default
    return view
