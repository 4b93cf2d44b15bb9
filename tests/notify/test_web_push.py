"""Web Push, to a push service on loopback."""

from base64 import b64encode

import pytest

from chalicelib.service.notices import alerts
from chalicelib.storage import keys
from chalicelib.storage.store import StoreUnavailable
from tests.support.moves import ABOUT_TO_END, cards_in, pass_turn
from tests.support.people import DAY, guests, invite, seated
from tests.support.stacks import InMemory, Integrator, losing_replies
from tests.support.web_push import Subscription, claims, decoded


def server_key(stack):
    return stack.anyone.get("/v1/config").ok["web_push_key"]


def subscribe(player, receiver, headers=None, **body):
    subscription = Subscription(f"{receiver.url}/push/{player.id}")
    player.call("PUT", "/v1/me/push", subscription.registration | body, headers).ok
    return subscription


def platforms(player):
    return [each.get("push_platform") for each in player.get("/v1/me/devices").ok["items"]]


def waiting_browser(stack, receiver, **options):
    """Returns Bob's subscription, the game and its players. It is Ada's turn."""
    ada, bob = players = guests(stack, "Ada", "Bob")
    game = seated(ada, bob, scenario=ABOUT_TO_END)
    stack.settle()
    return subscribe(bob, receiver, **options), game, players


def test_the_browser_of_these_tests_reads_the_example_in_rfc_8291():
    browser = Subscription(
        "", decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"), decoded("BTBZMqHH6r4Tts7J_aSIgg")
    )
    message = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3j"
        "l7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert browser.decrypt(message) == b"When I grow up, I want to be a watermelon"


def test_a_turn_is_pushed_through_the_queue_signed_and_encrypted(deployed, receiver):
    browser, game, players = waiting_browser(deployed, receiver)
    moved = pass_turn(game, players)

    deployed.follow()
    assert receiver.requests == []
    deployed.settle()

    (request,) = receiver.requests
    message = browser.read(request, server_key(deployed))
    assert message == {
        "id": message["id"],
        "type": "your_turn",
        "game_id": game["id"],
        "version": moved["version"],
        "event_seq": moved["event_seq"],
        "player_id": players[1].id,
        "title": "Your turn in Basic Rummy",
        "body": "You are playing with Ada. You have 3 days left.",
        "place": f"#game/{game['id']}",
        "badge": 1,
    }
    assert not cards_in(message)
    assert (request.headers["ttl"], request.headers["topic"]) == (str(3 * DAY), game["id"])
    assert 3600 < claims(request, server_key(deployed))["exp"] - deployed.clock() // 1000 <= DAY


@pytest.mark.parametrize(
    ("language", "title"),
    [
        ("de-AT", "Du bist bei Basic Rummy dran"),
        (" DE_de", "Du bist bei Basic Rummy dran"),
        ("fr", "Your turn in Basic Rummy"),
    ],
)
def test_the_text_is_in_the_browsers_language_or_else_in_english(stack, receiver, language, title):
    browser, game, players = waiting_browser(stack, receiver, language=language)
    pass_turn(game, players)
    stack.settle()
    assert browser.read(receiver.requests[0], server_key(stack))["title"] == title


@pytest.mark.parametrize(
    ("support_url", "host", "contact"),
    [
        ("https://example.org/help", "cards.example", "https://example.org/help"),
        (None, "cards.example", "https://cards.example/"),
        (None, "localhost:8000", alerts.NO_CONTACT),
    ],
)
def test_the_sender_is_named_by_a_public_address(receiver, support_url, host, contact):
    stack = InMemory(support_url=support_url)
    _, game, players = waiting_browser(stack, receiver, headers={"Host": host, "X-Forwarded-Proto": "https"})
    pass_turn(game, players)
    stack.settle()
    assert claims(receiver.requests[0], server_key(stack))["sub"] == contact


def test_types_choose_the_alerts_and_an_invitation_opens_the_home_screen(stack, receiver):
    ada, bob = guests(stack, "Ada", "Bob")
    browser = subscribe(bob, receiver, types=["invited"])
    lobby = ada.create("romme")
    invite(ada, lobby, bob).ok
    stack.settle()
    bob.act(lobby, "accept").ok
    ada.act(lobby, "leave").ok
    stack.settle()

    (message,) = (browser.read(each, server_key(stack)) for each in receiver.requests)
    assert (message["title"], message["body"], message["place"]) == ("An invitation to Rommé", "Ada invites you.", "")


@pytest.mark.parametrize("status", [404, 410])
def test_an_endpoint_that_is_gone_is_removed(stack, receiver, status):
    _, game, players = waiting_browser(stack, receiver)
    assert platforms(players[1]) == ["web"]
    receiver.answer = lambda _: (status,)
    pass_turn(game, players)
    stack.settle()
    assert platforms(players[1]) == [None]
    assert not [item for item in stack.items() if receiver.url.encode() in item.data]


def test_a_push_that_fails_comes_again_and_the_log_has_no_address(deployed, receiver, capsys):
    browser, game, players = waiting_browser(deployed, receiver)
    receiver.answer = lambda request: (503 if request is receiver.requests[0] else 201,)
    pass_turn(game, players)
    deployed.settle()
    (waiting,) = deployed.waiting
    deployed.retry_now()

    first, second = (browser.read(each, server_key(deployed)) for each in receiver.requests)
    log = capsys.readouterr().out
    assert (first, platforms(players[1]), "status 503" in log) == (second, ["web"], True)
    assert "/push/" not in log + waiting["Body"]


@pytest.mark.parametrize("ending", ["/v1/me/push", "/v1/me/devices/current", "/v1/me"])
def test_nothing_reaches_a_browser_that_has_gone_meanwhile(stack, receiver, ending):
    _, game, players = waiting_browser(stack, receiver)
    pass_turn(game, players)
    stack.follow()
    assert [each.kind for each in stack.queue.queued] == ["web_push"]
    players[1].call("DELETE", ending).ok
    stack.settle()
    assert receiver.requests == []


def test_a_browser_that_changes_hands_is_told_only_of_its_new_players_games(stack, receiver):
    browser, game, players = waiting_browser(stack, receiver)
    newcomer = stack.guest()
    losing_replies(stack.store)
    newcomer.call("PUT", "/v1/me/push", browser.registration).ok
    pass_turn(game, players)
    stack.settle()
    assert (receiver.requests, platforms(players[1]), platforms(newcomer)) == ([], [None], ["web"])


def test_deleting_a_player_asks_sns_nothing_about_a_browser(deployed, receiver):
    player = deployed.guest()
    subscribe(player, receiver)
    player.call("DELETE", "/v1/me").ok
    deployed.sweep()
    assert deployed.store.get(keys.player(player.id)) is None


def test_keys_are_read_in_either_kind_of_base64(stack, receiver):
    browser, game, players = waiting_browser(stack, receiver)
    padded = {name: f" {b64encode(decoded(text)).decode()}\n" for name, text in browser.keys.items()}
    players[1].call("PUT", "/v1/me/push", browser.registration | {"keys": padded}).ok
    pass_turn(game, players)
    stack.settle()
    assert browser.read(receiver.requests[0], server_key(stack))["type"] == "your_turn"


GOOD = Subscription("https://fcm.googleapis.com/fcm/send/abc").registration


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"token": "https://example.com/push"}, "token: is not at a push service"),
        ({"keys": GOOD["keys"] | {"auth": "short"}}, "keys.auth: must be 16 bytes"),
        ({"keys": GOOD["keys"] | {"auth": "é" * 22}}, "keys.auth: must be 16 bytes"),
        ({"keys": GOOD["keys"] | {"p256dh": "B" + "A" * 86}}, "keys.p256dh: is not a P-256 public key"),
        ({"keys": None}, "send keys for the platform web"),
        ({"platform": "fcm"}, "and for no other"),
    ],
)
def test_a_bad_subscription_is_refused_with_its_cause(stack, change, cause):
    player = stack.guest()
    answer = player.call("PUT", "/v1/me/push", GOOD | change)
    assert (answer.code, cause in answer.json["detail"], platforms(player)) == ("invalid_request", True, [None])


def test_an_app_cannot_subscribe(stack):
    assert Integrator(stack).player("member").call("PUT", "/v1/me/push", GOOD).code == "invalid_request"


def test_the_key_is_made_once_by_whichever_server_is_first(stack):
    other, get = InMemory(), stack.store.get
    other.rewire(store=stack.store)
    other.backend.rng.seed(2)
    first = []

    def get_and_be_overtaken(key):
        found, stack.store.get = get(key), get
        first.append(server_key(other))
        return found

    stack.store.get = get_and_be_overtaken
    assert [server_key(stack)] == first
    assert len(decoded(first[0])) == 65


def test_the_config_is_served_without_the_key_while_the_store_is_down():
    stack = InMemory(announcement="Back soon")

    def fail(_):
        raise StoreUnavailable("down")

    stack.store.get = fail
    config = stack.anyone.get("/v1/config").ok
    assert (config["announcement"], "web_push_key" in config) == ("Back soon", False)


def test_an_operator_can_switch_alerts_off():
    stack = InMemory(alerts=False)
    config, player = stack.anyone.get("/v1/config").ok, stack.guest()
    assert ("alerts" in config["features"], "web_push_key" in config) == (False, False)
    assert player.call("PUT", "/v1/me/push", GOOD).code == "not_found"
    assert player.call("PUT", "/v1/me/alerts", {"url": "https://ntfy.sh/topic"}).code == "not_found"
