"""One route as an OpenAPI operation."""

import inspect
import re
from typing import Any

from chalicelib.api.http.call import LONGEST_IDEMPOTENCY_KEY
from chalicelib.api.http.routing import Route
from chalicelib.api.openapi.examples import example
from chalicelib.api.openapi.failures import failures
from chalicelib.api.openapi.links import links_after
from chalicelib.api.openapi.notices import notices_after
from chalicelib.api.openapi.schemas import query_parameters, reference

_TEXT = {"type": "string"}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": True,
    "description": "New for each request, such as a UUID, and the same when the request is sent again.",
    "schema": _TEXT | {"minLength": 1, "maxLength": LONGEST_IDEMPOTENCY_KEY, "pattern": "^[!-~]([ -~]*[!-~])?$"},
}
_IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "description": "The `ETag` of an earlier answer. If nothing has changed since, the answer is 304.",
    "schema": _TEXT,
}
_PATH_PARAMETERS = {
    "games/{id}": "The game's `id`.",
    "watch/{watch_token}": "The game's `watch_token`.",
    "devices/{id}": "The device's `id`, or `current`.",
    "identities/{provider}": "One of the `identity_providers` of `getConfig`.",
    "players/{external_id}": "The app's own id for this player.",
    "players/{id}": "The player's `id`.",
    "invitations/{player_id}": "The invited player's `id`.",
    "blocks/{player_id}": "The other player's `id`.",
    "clubs/{id}": "The club's `id`.",
    "members/{player_id}": "The member's `player_id`.",
    "organisers/{player_id}": "The member's `player_id`.",
    "tournaments/{id}": "The tournament's `id`.",
    "join/{code}": "The table's `join_code`, in any case, with or without spaces and hyphens.",
    "rounds/{number}": "The round's `number`, from 1.",
    "leaderboards/{variant}": "A variant's `name`.",
}


def operation_id(route: Route) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), route.handler.__name__)


def operation(route: Route) -> dict[str, Any]:
    name = operation_id(route)
    summary, _, description = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
    described: dict[str, Any] = {
        "operationId": name,
        "tags": [route.tag],
        "summary": summary,
        "description": " ".join(description.split()),
        "security": list(route.access.security),
    }
    if parameters := _parameters(route):
        described["parameters"] = [
            parameter | example("operations", name, "parameters", parameter["name"]) for parameter in parameters
        ]
    if route.body:
        described["requestBody"] = {
            "required": any(field.is_required() for field in route.body.model_fields.values()),
            "content": _json(route.body, "operations", name, "request"),
        }
    return described | {"responses": _successes(route, name) | failures(route)} | notices_after(name)


def _json(model: Any, *example_path: str) -> dict[str, Any]:
    return {"application/json": {"schema": reference(model), **example(*example_path)}}


def _parameters(route: Route) -> list[dict[str, Any]]:
    parameters: list[dict[str, Any]] = []
    for segments, name in re.findall(r"([^/]*/{(.+?)})", route.path):
        description, schema = _PATH_PARAMETERS.get(segments, ""), {"type": "integer"} if name == "number" else _TEXT
        parameters.append({"name": name, "in": "path", "required": True, "description": description, "schema": schema})
    if route.query:
        parameters += query_parameters(route.query)
    if route.keyed != "never":
        parameters.append(_IDEMPOTENCY_KEY | {"required": route.keyed == "always"})
    if route.has_etag:
        parameters.append(_IF_NONE_MATCH)
    return parameters


def _successes(route: Route, name: str) -> dict[str, Any]:
    success: dict[str, Any] = {"description": "Done."}
    if route.answer:
        words = re.sub("(?<=.)([A-Z])", r" \1", route.answer.__name__).lower()
        success = {
            "description": f"The {words}.",
            "content": _json(route.answer, "operations", name, "response"),
        }
    if links := links_after(name):
        success["links"] = links
    if not route.has_etag:
        return {str(route.status): success}
    success["headers"] = {"ETag": {"description": "Send it back as `If-None-Match`.", "schema": _TEXT}}
    return {str(route.status): success, "304": {"description": "Nothing has changed."}}
