"""Real games, played in memory through the real app, with `normal`'s move at every seat."""

import json
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from io import StringIO
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

from benchmarks.peers.measuring import require
from benchmarks.peers.noting_store import Access, FetchedMany, NotingStore
from chalicelib.api.play.actions import MoveAction
from chalicelib.bots.players import family_of
from chalicelib.common.settings import Settings, load_settings
from chalicelib.games.game import Game
from chalicelib.notify.channels import StandIns
from chalicelib.notify.deliveries import Delivery
from chalicelib.service.backend import Backend, system_clock
from chalicelib.service.play import moves
from chalicelib.storage import keys
from chalicelib.storage.games import read_stored_game
from chalicelib.storage.store import Item, Key
from chalicelib.wiring import app_for

Event: TypeAlias = dict[str, Any]

ENVIRONMENT = {
    "RUMMY_STAGE": "prod",
    "RUMMY_TABLE": "rummy",
    "RUMMY_WEBSOCKET_URL": "wss://socket.invalid/prod",
    "RUMMY_DELIVERY_QUEUE_URL": "https://queue.invalid/deliveries",
    "RUMMY_PUSH_FCM": "arn:aws:sns:us-east-1:123456789012:app/GCM/rummy",
}
"""A stage with notices switched on. No measurement sends one."""
# The benchmarks' clock jumps from turn to turn, which would look like outages.
SETTINGS = load_settings(ENVIRONMENT, forgive_outages=False)
MOVES = "/v1/games/{id}/moves"
ROMME_FOR_FOUR = {"variant": "romme", "seat_count": 4, "next_round": "auto", "rules": {"max_rounds": 100}}
NAMES = ("Player 1", "Player 2", "Player 3", "Player 4")

REQUEST_ID = "00000000-0000-4000-8000-000000000000"
_ADDRESS = "192.0.2.1"
_HEADERS = {
    "Accept": "application/json",
    "Accept-Encoding": "gzip, deflate, br",
    "Content-Type": "application/json",
    "Host": "api.example.com",
    "User-Agent": "bench",
    "X-Amzn-Trace-Id": "Root=1-00000000-000000000000000000000000",
    "X-Forwarded-For": _ADDRESS,
    "X-Forwarded-Port": "443",
    "X-Forwarded-Proto": "https",
}


class Exchange(NamedTuple):
    event: Event
    response: dict[str, Any]
    accesses: list[Access]
    log: str

    @property
    def answer(self) -> Any:
        return json.loads(self.response["body"])

    @property
    def items_read(self) -> dict[Key, Item]:
        """The caller and the game, which a request about a game reads first."""
        batch = self.accesses[0]
        assert isinstance(batch, FetchedMany)
        return {key: item for key, item in batch.items.items() if item}


def gateway_event(
    method: str,
    resource: str,
    headers: Mapping[str, str],
    body: object = None,
    game_id: str | None = None,
    **query: int,
) -> Event:
    return {
        "requestContext": {"httpMethod": method, "resourcePath": resource, "requestId": REQUEST_ID},
        "pathParameters": {"id": game_id} if game_id else None,
        "multiValueQueryStringParameters": {name: [str(value)] for name, value in query.items()} or None,
        "headers": {**_HEADERS, **headers},
        "stageVariables": None,
        "body": None if body is None else json.dumps(body),
        "isBase64Encoded": False,
    }


def as_http_api_event(event: Event) -> Event:
    """The same request, as an HTTP API hands it over."""
    context = event["requestContext"]
    return {
        "rawPath": context["resourcePath"].format_map(event["pathParameters"] or {}),
        "rawQueryString": "",
        "headers": {name.lower(): value for name, value in event["headers"].items()},
        "requestContext": {"http": {"method": context["httpMethod"], "sourceIp": _ADDRESS}, "requestId": REQUEST_ID},
        "body": event["body"],
        "isBase64Encoded": False,
    }


class ListQueue:
    def __init__(self) -> None:
        self.batches: list[Sequence[Delivery]] = []

    def put(self, deliveries: Sequence[Delivery]) -> None:
        self.batches.append(deliveries)


class Club:
    """One server, with a seeded shuffle and a clock that moves only when told to."""

    def __init__(self, seed: int, settings: Settings = SETTINGS) -> None:
        self.now = system_clock()
        self.store, self.queue = NotingStore(), ListQueue()
        self.backend = Backend(settings, self.store, lambda: self.now, Random(seed), stand_ins=StandIns(self.queue))
        self.app = app_for(self.backend)

    def send(self, event: Event) -> Exchange:
        self.store.take_accesses()
        with redirect_stdout(StringIO()) as log:
            response = self.app(event, None)
        require(response["statusCode"] < 400, f"a request was refused: {response['body']}")
        return Exchange(event, response, self.store.take_accesses(), log.getvalue())

    def run_worker(self, name: str, event: Event) -> str:
        """Runs it as Lambda would, and returns what it logged."""
        with redirect_stdout(StringIO()) as log:
            answer = self.app.handler_map[name](event, SimpleNamespace(aws_request_id=REQUEST_ID))
        has_worked = not answer.get("batchItemFailures") and answer.get("statusCode", 200) == 200
        require(has_worked and "ERROR" not in log.getvalue(), f"the {name} worker failed: {log.getvalue()}")
        return log.getvalue()


class GameTable:
    """A game with a new guest at every seat that no computer player takes."""

    def __init__(self, club: Club, setup: Mapping[str, Any]) -> None:
        self.club = club
        people = NAMES[: setup["seat_count"] - len(setup.get("bots", ()))]
        sign_ups = [gateway_event("POST", "/v1/players", {}, {"name": name}) for name in people]
        guests = [club.send(event).answer for event in sign_ups]
        self.credentials = {guest["player"]["id"]: {"Authorization": f"Bearer {guest['token']}"} for guest in guests}
        host, *others = self.credentials.values()
        created = club.send(gateway_event("POST", "/v1/games", host | {"Idempotency-Key": "first"}, setup))
        code = {"code": created.answer.get("join_code")}
        self.id: str = created.answer["id"]
        self.seating = [created, *(club.send(gateway_event("POST", "/v1/join", each, code)) for each in others)]

    @property
    def game(self) -> Game:
        item = self.club.store.peek(keys.game(self.id))
        assert item is not None
        return read_stored_game(item).game

    def move(self) -> Exchange:
        game = self.game
        actions = [
            MoveAction.from_domain(each).model_dump(exclude_none=True)
            for each in family_of(game.rules).normal(game.view_on_turn())
        ]
        body = {"expected_version": game.version, "actions": actions}
        return self.club.send(gateway_event("POST", MOVES, self.credentials[on_turn(game)], body, self.id))

    def skip_move(self) -> Game:
        """The same move, saved the same way, without the cost of a request. Returns the game after it."""
        game = self.game
        outcome = moves.submit_move(
            self.club.backend, on_turn(game), self.id, game.version, family_of(game.rules).normal(game.view_on_turn())
        )
        self.club.store.take_accesses()
        return outcome.game

    def look(self, etag: str | None = None) -> Exchange:
        """The player on turn fetches the game."""
        headers = self.credentials[on_turn(self.game)] | ({"If-None-Match": etag} if etag else {})
        return self.club.send(gateway_event("GET", "/v1/games/{id}", headers, None, self.id))


def on_turn(game: Game) -> str:
    player_id = game.seats[game.round_in_play().turn].player_id
    assert player_id is not None
    return player_id
