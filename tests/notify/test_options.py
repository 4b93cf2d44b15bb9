"""Each channel is optional, and none weighs on a move."""

import json
import os
import subprocess
import sys

import pytest

from chalicelib.common.settings import InvalidSettings, load_settings
from tests.support.api import Api
from tests.support.memory_store import MemoryStore
from tests.support.server import ROOT
from tests.support.stacks import Integrator, register_push

QUEUE = {"delivery_queue_url": "https://sqs.us-east-1.amazonaws.com/123456789012/deliveries"}
CHANNELS = {
    "websocket": {"websocket_url": "wss://api.execute-api.us-east-1.amazonaws.com/live"},
    "push": {"push_fcm": "arn:aws:sns:us-east-1:123456789012:app/GCM/rummy"},
    "webhooks": {"webhooks": "true"},
}
LAMBDA = {"AWS_LAMBDA_FUNCTION_NAME": "api", "RUMMY_TABLE": "rummy"}

MOVE_IN_A_FRESH_PROCESS = """
import json, sys
from app import app
from tests.support.http_api import http_api_event

def call(path, body, token=""):
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "1"}
    return json.loads(app(http_api_event("POST", path, headers, json.dumps(body)), None)["body"])

if len(sys.argv) == 1:
    token = call("/v1/players", {"name": "Ada"})["token"]
    guest = call("/v1/players", {"name": "Bo"})["token"]
    game = call("/v1/join", {"code": call("/v1/games", {"variant": "basic"}, token)["join_code"]}, guest)
    token = [token, guest][game["round"]["turn"]]
    sys.exit(print(token, game["id"], game["version"]))

token, game_id, version = sys.argv[1:]
move = {"expected_version": int(version), "actions": [{"type": "draw_stock"}]}
game = call(f"/v1/games/{game_id}/moves", move, token)["game"]
move = {"expected_version": game["version"], "actions": [{"type": "discard", "card": game["you"]["hand"][0]}]}
assert call(f"/v1/games/{game_id}/moves", move, token)["events"]
print(json.dumps(list(sys.modules)))
"""


def variables(settings):
    return {f"RUMMY_{name.upper()}": value for name, value in settings.items()}


def test_a_server_without_channels_says_so():
    api = Api(MemoryStore(), scenarios=False)
    config = api.anyone.get("/v1/config").ok
    assert config == {
        "chat": True,
        "features": [],
        "identity_providers": [],
        "min_client_versions": {},
        "reactions": config["reactions"],
    }
    assert set(api.app.handler_map) >= {"sweep", "stream"}
    assert not {"deliver", "socket_connect", "socket_message", "socket_disconnect"} & set(api.app.handler_map)
    player = api.guest()
    assert player.post("/v1/socket-tickets").code == "not_found"
    assert register_push(player, "phone").code == "not_found"
    assert Integrator(api).call("PUT", "/v1/app/webhook", {"url": "https://example.com/"}).code == "not_found"


@pytest.mark.parametrize("feature", CHANNELS)
def test_each_channel_shows_in_the_config_by_itself(feature):
    config = Api(MemoryStore(), scenarios=False, alerts=False, **QUEUE, **CHANNELS[feature]).anyone.get("/v1/config").ok
    assert (config["features"], config.get("websocket_url")) == ([feature], CHANNELS[feature].get("websocket_url"))


@pytest.mark.parametrize("feature", CHANNELS)
def test_on_lambda_a_channel_needs_the_queue(feature):
    with pytest.raises(InvalidSettings, match="RUMMY_DELIVERY_QUEUE_URL"):
        load_settings(LAMBDA | variables(CHANNELS[feature]))


def test_on_lambda_webhooks_to_loopback_cannot_be_switched_on():
    with pytest.raises(InvalidSettings, match="RUMMY_WEBHOOK_LOOPBACK"):
        load_settings(LAMBDA | {"RUMMY_WEBHOOK_LOOPBACK": "true"})


def test_a_move_imports_no_library_for_tokens_or_text_no_worker_no_other_routes_and_no_computer_player(tmp_path):
    settings = {name: value for channel in (QUEUE, *CHANNELS.values()) for name, value in channel.items()}
    settings |= {"identity_providers": '{"apple": {"audiences": ["a"]}}', "data": str(tmp_path / "db"), "log": "errors"}
    command, environment = [sys.executable, "-c", MOVE_IN_A_FRESH_PROCESS], os.environ | variables(settings)
    seat = subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split()
    modules = set(json.loads(subprocess.check_output([*command, *seat], cwd=ROOT, env=environment)))
    assert "chalicelib.bots.classic" not in modules
    assert not modules & {"chalicelib.rummy.variants.gin.deadwood", "chalicelib.rummy.solver.house_runs"}
    assert {name for name in modules if name.endswith("routes")} == {"chalicelib.api.play.routes"}
    assert "chalicelib.service.upkeep" not in modules
    assert not modules & {"jwt", "cryptography", "http_ece", "websockets", "regex"}
    assert not modules & {"chalicelib.service.accounts.id_tokens", "chalicelib.service.notices"}
    assert {name for name in modules if name.startswith("chalicelib.workers.")} == {"chalicelib.workers.handlers"}
    assert {name for name in modules if name.startswith("chalicelib.notify.")} == {"chalicelib.notify.channels"}
