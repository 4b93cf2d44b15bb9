"""Run with a generated Python client and the example on the path: plays one game until its own limit ends it."""

import json
import sys
import uuid

from play import send, take_turn
from rummy_api_client import AuthenticatedClient, Client
from rummy_api_client.api.players import create_player
from rummy_api_client.api.playing import list_events, list_rounds
from rummy_api_client.api.tables import create_game
from rummy_api_client.models import CreateGameRequest, NameRequest

url, table = sys.argv[1:]
client = AuthenticatedClient(url, send(create_player, client=Client(url), body=NameRequest(name="Python")).token)
setup = CreateGameRequest.from_dict(json.loads(table) | {"bots": ["easy"], "next_round": "auto"})
game = send(create_game, client=client, body=setup, idempotency_key=str(uuid.uuid4()))
while game.status == "playing":
    game = take_turn(client, game)

events = []
while len(events) < game.event_seq:
    events += send(list_events, game.id, client=client, after=len(events)).items
rounds = send(list_rounds, game.id, client=client).items
own = {event.type_ for event in events if event.seat == game.you.seat}
print(json.dumps({"reason": game.result.reason, "rounds": len(rounds), "own_events": sorted(own)}))
