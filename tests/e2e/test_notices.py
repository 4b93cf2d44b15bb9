"""From a commit, through the stream worker or the queue, to each channel."""

import pytest
from standardwebhooks import Webhook
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from chalicelib.notify.deliveries import MOST_ATTEMPTS
from chalicelib.storage.players import find_player
from tests.e2e.deployment import PATIENCE, frame_from
from tests.support import clubs
from tests.support.api import Client
from tests.support.moves import ABOUT_TO_END, DRAW, pass_turn
from tests.support.receivers import receiving
from tests.support.stacks import register_push
from tests.support.waiting import eventually
from tests.support.web_push import Subscription


def app_with_a_player(live, receiver):
    """Made as an operator would make it. Returns the webhook's secret and the player."""
    app = Client(live, live.rummy("apps", "create", "Chat bot"))
    secret = app.call("PUT", "/v1/app/webhook", {"url": receiver.url}).ok["secret"]
    app.post("/v1/app/players", {"external_id": "member:1", "name": "Member"}).ok
    return secret, Client(live, app.token, headers={"Acting-Player": "member:1"})


def test_the_config_lists_what_was_deployed(live):
    config = live.anyone.get("/v1/config").ok

    assert sorted(config["features"]) == ["alerts", "push", "scenarios", "webhooks", "websocket"]
    assert len(config["identity_providers"]) == 2


def test_a_socket_hears_of_an_opponents_move_and_its_ticket_works_once(either):
    game, (ada, bob) = either.table(scenario=ABOUT_TO_END)
    url = bob.post("/v1/socket-tickets", {"with_game": True}).ok["url"]

    with connect(url, proxy=None, open_timeout=PATIENCE) as socket:
        frame_from(socket, lambda frame: frame == {"type": "ready"})
        assert find_player(either.store, bob.id).player.sockets
        socket.send("ping")
        frame_from(socket, lambda frame: frame == {"type": "pong"})
        moved = ada.move(game, DRAW).ok["game"]
        notice = frame_from(socket, lambda frame: frame.get("version") == moved["version"])

    assert (notice["type"], notice["game_id"]) == ("game_changed", game["id"])
    assert (notice["game"], notice["events"]) == (bob.view(game), bob.events(game, after=game["event_seq"]))
    eventually(lambda: not find_player(either.store, bob.id).player.sockets)
    with pytest.raises(InvalidStatus):
        connect(url, proxy=None, open_timeout=PATIENCE)


def test_a_swiss_is_paired_and_ends_by_itself_and_its_clubs_message_reaches_a_socket(either):
    club, players = clubs.crowd(either, 4)
    tournament = clubs.started(club, players, "swiss", rounds=2)
    for number in (1, 2):
        eventually(lambda number=number: clubs.read(players[0], tournament)["round_number"] == number)
        eventually(lambda: {each["status"] for each in clubs.tables(clubs.read(players[0], tournament))} == {"playing"})
        for table in clubs.tables(clubs.read(players[0], tournament)):
            clubs.seated_at(table, players)[0].act(clubs.game_of(table), "leave").ok
    eventually(lambda: clubs.read(players[0], tournament)["status"] == "finished")

    with connect(players[1].post("/v1/socket-tickets").ok["url"], proxy=None, open_timeout=PATIENCE) as socket:
        frame_from(socket, lambda frame: frame == {"type": "ready"})
        said = clubs.say(players[0], club, "Well played").ok
        assert frame_from(socket, lambda frame: frame["type"] == "club_message")["message"] == said


def test_a_webhook_that_fails_comes_again_and_is_signed(either):
    with receiving() as receiver:
        receiver.answer = lambda request: (503 if request is receiver.requests[0] else 204,)
        secret, member = app_with_a_player(either, receiver)

        game = member.create(bots=["easy"])

        failed = receiver.arrivals.get(timeout=PATIENCE)
        while (again := receiver.arrivals.get(timeout=PATIENCE)).headers["webhook-id"] != failed.headers["webhook-id"]:
            pass
    notice = Webhook(secret).verify(again.body, again.headers)["data"]
    assert (notice["game_id"], notice["external_ids"]) == (game["id"], ["member:1"])


def test_the_delivery_queue_gives_up_into_its_dead_letter_queue(live, emulator):
    sqs = emulator.client("sqs")
    queue, dead_letters = live.resources["Deliveries"], live.resources["DeliveryDeadLetters"]
    before = sqs.get_queue_attributes(QueueUrl=queue, AttributeNames=["VisibilityTimeout"])["Attributes"]
    sqs.set_queue_attributes(QueueUrl=queue, Attributes={"VisibilityTimeout": "1"})  # Or it would take over an hour.
    try:
        sqs.send_message(QueueUrl=queue, MessageBody="not a delivery")

        (letter,) = eventually(lambda: sqs.receive_message(QueueUrl=dead_letters).get("Messages"))
    finally:
        sqs.set_queue_attributes(QueueUrl=queue, Attributes=before)

    assert letter["Body"] == "not a delivery"
    eventually(lambda: sum("read_delivery" in str(line) for line in live.log_lines(worker="deliver")) == MOST_ATTEMPTS)


def test_a_turn_is_pushed_to_sns(live, emulator):
    game, players = live.table(scenario=ABOUT_TO_END)
    register_push(players[1], "device-token").ok

    pass_turn(game, players)

    # The emulator accepts a push, and keeps no more of it than a line in its own log.
    eventually(lambda: "platform-endpoint publish" in (emulator.folder / "ministack.log").read_text())
    players[1].call("DELETE", "/v1/me/push").ok


def test_a_turn_is_pushed_to_a_browser_and_posted_to_a_chat_with_no_set_up(either):
    game, players = either.table(scenario=ABOUT_TO_END)
    key = either.anyone.get("/v1/config").ok["web_push_key"]
    with receiving() as push_service, receiving() as chat:
        browser = Subscription(f"{push_service.url}/push/1")
        players[1].call("PUT", "/v1/me/push", browser.registration).ok
        players[1].call("PUT", "/v1/me/alerts", {"url": f"{chat.url}/topic"}).ok

        pass_turn(game, players)

        message = browser.read(push_service.arrivals.get(timeout=PATIENCE), key)
        link = chat.arrivals.get(timeout=PATIENCE).headers["click"]
    assert (message["title"], message["game_id"]) == ("Your turn in Basic Rummy", game["id"])
    assert link.endswith(f"/#game/{game['id']}")


def test_a_player_signs_in_again_with_a_linked_identity(live, provider):
    ada = live.guest("Ada")
    ada.post("/v1/me/identities", provider.proof()).ok

    signed_in = live.anyone.post("/v1/sign-in", provider.proof()).ok

    assert (signed_in["player"]["id"], signed_in["created"]) == (ada.id, False)
