"""`rummy serve` as a process, with a real WebSocket client."""

import json
import subprocess
import uuid
from contextlib import contextmanager
from queue import Queue

import httpx
import pytest
from standardwebhooks import Webhook
from websockets.exceptions import ConnectionClosedOK, InvalidStatus
from websockets.sync.client import connect

from chalicelib.local.queue import LocalQueue, Outbox
from chalicelib.notify.deliveries import Delivery
from tests.support.moves import ABOUT_TO_END, DRAW, GO_OUT, discard
from tests.support.receivers import PATIENCE, receiving
from tests.support.server import ROOT, RUMMY, serving
from tests.support.web_push import Subscription


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("serve"), "--scenarios", "--webhook-loopback") as server:
        yield server


@pytest.fixture(scope="module")
def call(server):
    with calling(server) as call:
        yield call


@contextmanager
def calling(server):
    with httpx.Client(base_url=server.url, timeout=PATIENCE) as client:

        def call(caller, method, path, **body):
            headers = caller | {"Idempotency-Key": str(uuid.uuid4())}
            answer = client.request(method, path, json=body or None, headers=headers).raise_for_status()
            return answer.json() if answer.content else None

        yield call


def guest(call):
    return {"Authorization": f"Bearer {call({}, 'POST', '/v1/players', name='Guest')['token']}"}


def table(call, host, other):
    lobby = call(host, "POST", "/v1/games", variant="basic", scenario=ABOUT_TO_END)
    return call(other, "POST", "/v1/join", code=lobby["join_code"])


def move(call, player, game, *actions):
    path = f"/v1/games/{game['id']}/moves"
    return call(player, "POST", path, expected_version=game["version"], actions=actions)["game"]


def member_of_new_app(server, call, url):
    command = [*RUMMY, "apps", "create", "Bot", "--data", str(server.log.with_name("rummy.db"))]
    token = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout.strip()
    app = {"Authorization": f"Bearer {token}"}
    call(app, "PUT", "/v1/app/players/1", name="Member")
    webhook = call(app, "PUT", "/v1/app/webhook", url=url, types=["game_changed"])
    return app | {"Acting-Player": "1"}, webhook["secret"]


def next_frame(socket, is_wanted=lambda _: True):
    while not is_wanted(frame := json.loads(socket.recv(PATIENCE))):
        pass
    return frame


def test_a_websocket_client_hears_of_an_opponents_move(server, call):
    ada, bob = guest(call), guest(call)
    game = table(call, ada, bob)
    url = call(bob, "POST", "/v1/socket-tickets")["url"]
    with connect(url) as socket:
        next_frame(socket, lambda frame: frame == {"type": "ready"})  # The notice of the deal may come first.
        game = move(call, ada, move(call, ada, game, DRAW), {"type": "discard", "card": "KC"})
        notice = next_frame(socket, lambda frame: frame["type"] == "your_turn")
        assert (notice["game_id"], notice["version"]) == (game["id"], game["version"])
        for frame in (b"\xff", "hello", "ping"):
            socket.send(frame)
        assert next_frame(socket) == {"type": "pong"}
        with pytest.raises(InvalidStatus, match="401"):
            connect(url)
        call(bob, "DELETE", "/v1/me/devices/current")
        with pytest.raises(ConnectionClosedOK):
            next_frame(socket)
    assert url.partition("?ticket=")[2] not in server.log.read_text()
    assert "Traceback" not in server.log.read_text()


def test_the_socket_is_offered_at_the_address_by_which_the_caller_came(server, call):
    config = call({"Host": "10.0.2.2:8000"}, "GET", "/v1/config")
    assert config["features"] == ["websocket", "webhooks", "alerts", "scenarios"]
    assert config["websocket_url"] == "ws://10.0.2.2:8000/v1/socket"
    behind_proxy = call({"Host": "rummy.test", "X-Forwarded-Proto": "https"}, "GET", "/v1/config")
    assert behind_proxy["websocket_url"] == "wss://rummy.test/v1/socket"
    with pytest.raises(InvalidStatus, match="404"):
        connect(server.url.replace("http", "ws") + "/v1/health")


def test_an_app_made_by_the_command_gets_signed_webhooks_while_another_apps_receiver_hangs(server, call, receiver):
    with receiving() as stuck:
        stuck.answer = stuck.hang
        (ada, _), (bob, secret) = (member_of_new_app(server, call, each.url) for each in (stuck, receiver))
        game = table(call, ada, bob)
        stuck.arrivals.get(timeout=PATIENCE)
        game = move(call, ada, game, *GO_OUT)
        requests = [receiver.arrivals.get(timeout=PATIENCE) for _ in range(2)]
    versions = [Webhook(secret).verify(request.body, request.headers)["data"]["version"] for request in requests]
    assert versions == [game["version"] - 1, game["version"]]


@pytest.mark.parametrize("stop", [pytest.param("terminate", marks=pytest.mark.slow), "kill"])
def test_a_webhook_that_failed_is_tried_again_after_a_restart(tmp_path, receiver, stop):
    receiver.answer = lambda request: (503,)
    with serving(tmp_path, "--webhook-loopback") as server, calling(server) as call:
        ada, secret = member_of_new_app(server, call, receiver.url)
        call(ada, "POST", "/v1/games", variant="basic")
        refused = receiver.arrivals.get(timeout=PATIENCE)
        getattr(server.process, stop)()
        server.process.wait()

    with serving(tmp_path, "--webhook-loopback"):
        retried = receiver.arrivals.get(timeout=PATIENCE)

    assert retried.headers["webhook-id"] == refused.headers["webhook-id"]
    assert Webhook(secret).verify(retried.body, retried.headers) == json.loads(refused.body)


def test_the_local_queue_retries_and_lets_other_receivers_pass_one_that_is_stuck(sqlite):
    attempts, gate = Queue(), Queue()

    def attempt(delivery, number):
        if delivery.receiver == "stuck":
            gate.get()
        attempts.put((delivery.receiver, number))
        return 0.001 if delivery.receiver == "flaky" and number < 3 else None

    queue = LocalQueue(attempt, Outbox(sqlite))
    queue.start()
    queue.put([Delivery("webhook", "stuck"), Delivery("webhook", "flaky")])
    assert [attempts.get(timeout=PATIENCE) for _ in range(3)] == [("flaky", 1), ("flaky", 2), ("flaky", 3)]
    gate.put(None)
    assert attempts.get(timeout=PATIENCE) == ("stuck", 1)
    queue.close()


def test_a_turn_is_pushed_to_a_browser_with_no_set_up(call, server):
    ada, bob, key = guest(call), guest(call), call({}, "GET", "/v1/config")["web_push_key"]
    game = table(call, ada, bob)
    with receiving() as push_service:
        browser = Subscription(f"{push_service.url}/push/secret")
        call(bob, "PUT", "/v1/me/push", **browser.registration)

        move(call, ada, move(call, ada, game, DRAW), discard("KC"))

        message = browser.read(push_service.arrivals.get(timeout=PATIENCE), key)
    assert (message["title"], message["game_id"]) == ("Your turn in Basic Rummy", game["id"])
    assert "secret" not in server.log.read_text()
