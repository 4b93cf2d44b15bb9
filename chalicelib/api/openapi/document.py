"""The whole document."""

from collections.abc import Sequence
from typing import Any

from chalicelib import __version__
from chalicelib.api.http.routing import Route
from chalicelib.api.http.shapes import Problem
from chalicelib.api.openapi import notices
from chalicelib.api.openapi.failures import problem_examples, shared_failures
from chalicelib.api.openapi.links import LINKS
from chalicelib.api.openapi.operations import operation
from chalicelib.api.openapi.schemas import component_schemas

_DESCRIPTION = """\
Turn-based Rummy. `GET /v1/variants` lists the games, each with its rules and options.

To play, get a token from `POST /v1/players`, create a game with a computer player, and send moves. \
`GET /v1/games/{id}/hint` gives a legal one.

- Cards are written rank then suit: `AS 2H 10D JC QH KS`, and `JK` for a joker.
- After a time-out or a 5xx, send a write again unchanged. That is safe for all but signing in by transfer code: the \
code works once, so if the first try went through, the repeat is 401 and the old phone must make a new code. \
Where an `Idempotency-Key` is optional, send one for this.
- A table's `hints: false` turns off its hint and `sort=melds`. It does not stop `/v1/analysis`, which takes any cards.
- In a request, `null` and `[]` mean the same as leaving an optional field out, and an unknown field is refused.
- An empty query parameter counts as left out, and an unknown one is ignored.
- Clients must tolerate unknown response fields, and unknown values of `type`, `code`, `status` and `reason`.
- Errors are RFC 9457 problem documents: act on `code`, and show `detail`.
"""
_TAGS = {
    "Server": "What this server is and has.",
    "Players": "Guests and their names.",
    "Tables": "Creating, finding, joining and leaving games.",
    "Invitations": "Asking a player to a table, and answering.",
    "People": "Blocks, reports, holidays, reactions, statistics and leaderboards.",
    "Clubs": "Private groups, with tables and a leaderboard of their own.",
    "Tournaments": "A club's round robins and Swiss tournaments, which the server runs.",
    "Chat": "Messages at a table and in a club.",
    "Apps": "Games that an integrator makes and reads for its players.",
    "Playing": "Seeing a game and playing it.",
    "Watching": "Watchers and TVs, who see only what is public.",
    "Accounts": "Signing in, devices, deleting a player, and an integrator's own players.",
    "Notices": "Hearing of changes by WebSocket, mobile push or webhook, in place of polling.",
}
_SECURITY_SCHEMES = {
    "playerToken": {"type": "http", "scheme": "bearer", "description": "A player's token."},
    "screenToken": {"type": "http", "scheme": "bearer", "description": "A TV's token."},
    "appToken": {"type": "http", "scheme": "bearer", "description": "An integrator's token."},
    "actingPlayer": {
        "type": "apiKey",
        "in": "header",
        "name": "Acting-Player",
        "description": "With an app token: the external id of the app's player to act as.",
    },
}


def build_document(every_route: Sequence[Route]) -> dict[str, Any]:
    routes = [route for route in every_route if route.tag]
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = operation(route)
    tags = dict.fromkeys(str(route.tag) for route in routes)
    bodies = [route.body for route in routes if route.body]
    answers = [Problem, *notices.SHAPES, *(route.answer for route in routes if route.answer)]
    return {
        "openapi": "3.0.3",
        "info": {"title": "rummy-api", "version": __version__, "description": _DESCRIPTION},
        "servers": [{"url": "http://127.0.0.1:8000", "description": "The default address of `rummy serve`."}],
        "tags": [{"name": tag, "description": _TAGS.get(tag, "")} for tag in tags],
        "paths": paths,
        "components": {
            "securitySchemes": _SECURITY_SCHEMES,
            "schemas": component_schemas(bodies, answers),
            "responses": shared_failures(routes),
            "links": LINKS,
            "examples": problem_examples(routes),
        },
    }
