"""The rest of the tour: accounts, integrators, and what the socket and the webhook deliver."""

import asyncio
import json
from types import SimpleNamespace

from chalicelib.local.background import drain_feed
from chalicelib.local.sockets import SocketGateway
from chalicelib.service.accounts.apps import create_app
from chalicelib.workers.delivering import deliver
from tests.support.api import Client
from tests.support.receivers import receiving


def accounts(api, provider):
    player = api.guest("Cleo")
    proof = provider.proof("cleo")
    api.keep(player.post("/v1/me/identities", proof))
    api.guest().post("/v1/me/identities", proof)
    api.keep(player.get("/v1/me/identities"))
    api.keep(player.call("DELETE", f"/v1/me/identities/{proof['provider']}"))

    transfer = api.keep(player.post("/v1/me/transfer-codes"))
    api.keep(api.anyone.post("/v1/sign-in", {"transfer_code": transfer["code"], "device_name": "Cleo's tablet"}))

    api.keep(player.keyed("/v1/me/recovery-key", None, "6c2f8e14-3b7a-4d59-9e01-a5d4c7b8f263"))
    _chat_alerts(api, player)

    api.backend.channels.push = SimpleNamespace(register=lambda *_: "endpoint", unregister=lambda _: None)  # For SNS.
    push = {"platform": "apns", "token": api.backend.rng.randbytes(32).hex(), "types": ["your_turn", "game_ended"]}
    api.keep(player.call("PUT", "/v1/me/push", push))
    _, tablet = api.keep(player.get("/v1/me/devices"))["items"]
    api.keep(player.call("DELETE", "/v1/me/push"))
    api.keep(player.call("DELETE", f"/v1/me/devices/{tablet['id']}"))
    api.keep(player.call("DELETE", "/v1/me"))
    api.keep(api.guest("Finn").post("/v1/me/apple-deletion", {"authorization_code": "c8f2a61d04b7e.0.rvwx.Qm3kZt"}))


def _chat_alerts(api, player):
    with receiving() as receiver:
        player.call("PUT", "/v1/me/alerts", {"url": f"{receiver.url}/topic"}).ok
        api.keep(player.post("/v1/me/alerts/test"))
        receiver.answer = lambda _: (404,)
        player.post("/v1/me/alerts/test")
    # No test message follows, so this address is never called.
    api.keep(player.call("PUT", "/v1/me/alerts", {"url": "https://discord.com/api/webhooks/1/SECRET"}))
    api.keep(player.call("DELETE", "/v1/me/alerts"))


def notices(api):
    """One deal, as a player's socket and an app's webhook hear of it."""
    _, token = create_app(api.backend, "chat-bot")
    app = Client(api, token)
    api.keep(app.call("PUT", "/v1/app/players/U024BE7LH", {"name": "Dara"}))
    host = api.guest("Emil")
    lobby = host.create(scenario={"hands": [["2C"], ["3S"]], "stock": ["4H"], "discard": ["KH"], "turn": 1})
    ticket = api.keep(host.post("/v1/socket-tickets", {}))["url"].partition("?")[2]

    def deal():
        Client(api, token, headers={"Acting-Player": "U024BE7LH"}).join(lobby).ok
        _deliver_all(api)

    _deliver_all(api)
    with receiving() as receiver:
        app.call("PUT", "/v1/app/webhook", {"url": receiver.url}).ok
        frames = asyncio.run(asyncio.wait_for(_listen(api, ticket, deal), 60))
    # Nothing is delivered from here on, so this address is never called.
    api.keep(app.call("PUT", "/v1/app/webhook", {"url": "https://bot.example.com/rummy"}))
    api.keep(app.call("DELETE", "/v1/app/webhook"))
    (sent,) = (request for request in receiver.requests if json.loads(request.body)["type"] == "your_turn")
    headers = {name: value for name, value in sent.headers.items() if name.startswith("webhook-")}
    webhook = {"headers": headers, "body": json.loads(sent.body)}
    return {"webhook": webhook, "ready": frames["ready"], "socket": frames["game_changed"], "pong": frames["pong"]}


def _deliver_all(api):
    while drain_feed(api.backend, api.store):
        pass
    while api.queued:
        deliver(api.backend, api.queued.pop(0))


async def _listen(api, query, change_the_game):
    """Speaks ASGI to the local server's socket, and returns its frames by type."""
    sent, heard, frames = asyncio.Queue(), asyncio.Queue(), {}
    scope = {"path": "/v1/socket", "query_string": query.encode()}
    socket = asyncio.create_task(SocketGateway(api.backend, api.connections)(scope, sent.get, heard.put))
    sent.put_nowait({"type": "websocket.connect"})
    assert (await heard.get())["type"] == "websocket.accept"
    change_the_game()
    sent.put_nowait({"type": "websocket.receive", "text": "ping"})
    while not {"ready", "game_changed", "pong"} <= set(frames):
        frame = json.loads((await heard.get())["text"])
        frames[frame["type"]] = frame
    sent.put_nowait({"type": "websocket.disconnect"})
    await socket
    return frames
