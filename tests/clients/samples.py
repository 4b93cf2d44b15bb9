"""Yields JSON for a generated client to decode, each value with the name of its model."""

import json

import httpx
from websockets.sync.client import connect

from tests.contract.reading import nodes
from tests.support.contract import document, resolved
from tests.support.remote import RemoteTable


def recorded():
    """Yields the contract's examples, which were recorded from a real call to every route."""
    for node in nodes(document()["paths"]):
        model = node.get("schema", {}).get("$ref", "").rpartition("/")[2]
        if model and "example" in node:
            yield model, node["example"]
        for example in node.get("examples", {}).values() if model else ():
            yield model, resolved(example)["value"]


def live(url):
    """Yields a running server's answers and frames, over a round of each variant."""
    variants = httpx.get(f"{url}/v1/variants", timeout=60).json()
    yield "VariantList", variants
    yield "ServerConfig", httpx.get(f"{url}/v1/config", timeout=60).json()
    yield "Problem", httpx.post(f"{url}/v1/players", json={"name": ""}, timeout=60).json()
    for variant in variants["items"]:
        yield from _round(RemoteTable(url, variant["name"]))
    yield from _club_message(RemoteTable(url, "basic"))


def _round(table):
    ticket = table.send(0, "POST", "/v1/socket-tickets", {"with_game": True})
    with connect(ticket["url"], proxy=None, open_timeout=60, max_queue=None) as socket:
        assert json.loads(socket.recv(60))["type"] == "ready"
        while table.game["status"] == "playing":
            hint = table.call(table.game["round"]["turn"], "GET", "/hint")
            yield "Hint", hint
            yield "MoveOutcome", table.move(hint["actions"])[2]
        version = 0
        while version < table.game["version"]:
            frame = json.loads(socket.recv(60))
            version = frame["version"]
            yield "SocketNotice", frame
    yield "Game", table.call(0, "GET", "?after=0")
    yield "EventPage", table.call(0, "GET", "/events")
    yield "ScoreSheet", table.call(0, "GET", "/rounds")


def _club_message(table):
    """This server sends no webhooks, so that body is made from the socket's frame."""
    club = table.send(0, "POST", "/v1/clubs", {"name": "Club"})
    with connect(table.send(0, "POST", "/v1/socket-tickets", {})["url"], proxy=None, open_timeout=60) as socket:
        assert json.loads(socket.recv(60))["type"] == "ready"
        said = table.send(0, "POST", f"/v1/clubs/{club['id']}/messages", {"text": "Grüße\n🃏"})
        while (frame := json.loads(socket.recv(60)))["type"] != "club_message":
            pass
    yield "ClubNotice", frame
    data = frame | {"external_ids": ["U1"]}
    yield "ClubWebhookPayload", {"type": "club_message", "timestamp": said["at"], "data": data}
