"""Alerts, from the offer to the tap. Only the push service and the chat are stand-ins, on loopback."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.audit import assert_usable
from tests.browser.devices import PHONE, Phone, Room, stacked
from tests.browser.pages import script
from tests.support.receivers import PATIENCE, receiving
from tests.support.waiting import eventually
from tests.support.web_push import Subscription, decoded

OFFER = "Get an alert when it is your turn"
BOS_TURN = stacked("9S KH", "2S KD", turn=1)
RECORD_BADGES = "() => { navigator.setAppBadge = async (count) => { self.badge = count; }; }"


@pytest.fixture
def receiver():
    with receiving() as receiver:
        yield receiver


@pytest.fixture
def secure_room(own_server, whole_browser):
    """Its pages are at 127.0.0.1, which counts as secure, in a browser that can show notifications."""
    room = Room(whole_browser, own_server.start(webhook_loopback=True).server_url)
    room.url = f"{room.server_url}/"
    yield room
    room.close()
    assert room.faults == []


def subscribed_phone(room, browser):
    """Returns Ada's phone, on which she has taken up the offer, and Bo, whose turn it is."""
    page = room.page(**PHONE, permissions=["notifications"])
    given = json.dumps({"endpoint": browser.endpoint, "keys": browser.keys})
    page.context.add_init_script(f"({script('push_service.js').strip().rstrip(';')})({given}); ({RECORD_BADGES})()")
    page.goto(room.url)
    ada, bo = Phone(page, room), room.guest("Bo")
    ada.enter_name("Ada")
    ada.elsewhere().host(variant="basic", invite=[bo.player_id()], scenario=BOS_TURN)
    bo.game_id = bo.call("GET", "invitations")["items"][0]["game_id"]
    bo.post("accept")
    page.goto(f"{room.url}#game/{bo.game_id}")
    ada.press(OFFER)
    ada.press("Turn alerts on")
    expect(ada.sheet).to_contain_text("Alerts are on.")
    ada.press("Close")
    return ada, bo


def hand_to_worker(page, room, message):
    """Does what the browser's push service does once it has decrypted a message. Returns the worker."""
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("true") and registrations and page.context.service_workers)
    (worker,) = page.context.service_workers
    worker.evaluate(RECORD_BADGES)
    push = {
        "origin": room.server_url,
        "registrationId": registrations[0]["registrationId"],
        "data": json.dumps(message),
    }
    devtools.send("ServiceWorker.deliverPushMessage", push)
    eventually(lambda: worker.evaluate("self.badge !== undefined"))
    return worker


def shown(worker):
    return worker.evaluate("async () => (await registration.getNotifications()).map(each => [each.title, each.body])")


def tap(worker):
    """No browser lets a made-up tap focus or open a window, so those two are recorded. Returns the address opened."""
    return worker.evaluate("""async () => {
        let opened = null, work;
        clients.openWindow = async (address) => { opened = address; };
        WindowClient.prototype.focus = async () => {};
        const [notification] = await registration.getNotifications();
        const event = new NotificationEvent("notificationclick", { notification });
        dispatchEvent(Object.assign(event, { waitUntil: (promise) => { work = promise; } }));
        await work;
        return opened;
    }""")


def test_a_push_from_the_server_is_shown_with_a_badge_and_its_tap_opens_the_game(secure_room, receiver):
    room, browser = secure_room, Subscription(f"{receiver.url}/push/1")
    ada, bo = subscribed_phone(room, browser)
    key, address = room.call("GET", "config")["web_push_key"], f"{room.url}#game/{bo.game_id}"
    assert bytes(ada.page.evaluate("JSON.parse(sessionStorage.subscribedWith)")) == decoded(key)
    expect(ada.button(OFFER)).to_have_count(0)
    ada.page.goto(f"{room.url}docs")

    bo.draw_and_discard("2S")
    message = browser.read(receiver.arrivals.get(timeout=PATIENCE), key)
    worker = hand_to_worker(ada.page, room, message)

    alert = ["Your turn in Basic Rummy", "You are playing with Bo. You have 3 days left."]
    assert (eventually(lambda: shown(worker)), worker.evaluate("badge")) == ([alert], 1)
    assert tap(worker) == address
    eventually(lambda: not shown(worker))

    ada.page.goto(f"{room.url}#account")
    expect(ada.heading("Account")).to_be_visible()
    worker.evaluate("delete self.badge")
    hand_to_worker(ada.page, room, message)
    eventually(lambda: shown(worker))
    assert tap(worker) is None
    expect(ada.page).to_have_url(address)
    ada.draw()
    ada.discard("KH")
    ada.page.until("self.badge === 0")


def test_a_subscription_is_renewed_at_launch_and_ends_with_a_sign_out(secure_room, receiver):
    ada, _ = subscribed_phone(secure_room, Subscription(f"{receiver.url}/push/1"))
    me = ada.elsewhere()
    me.call("DELETE", "me/push")
    ada.page.evaluate("sessionStorage.subscribedWith = '[4]'")

    ada.page.reload()

    (device,) = eventually(lambda: [each for each in me.call("GET", "me/devices")["items"] if "push_platform" in each])
    assert ada.page.evaluate("JSON.parse(sessionStorage.subscribedWith).length") == 65
    me.call("DELETE", f"me/devices/{device['id']}")
    expect(ada.main).to_contain_text("This phone was signed out")
    ada.page.until("!sessionStorage.subscribedWith")


def test_the_page_can_be_installed_and_its_worker_keeps_no_release(secure_room):
    page = secure_room.phone("Ada").page
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    devtools = page.context.new_cdp_session(page)
    faults = {each["errorId"] for each in devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert faults == {"in-incognito"}

    with page.expect_response(secure_room.url) as answer:
        page.reload()

    assert page.evaluate("navigator.serviceWorker.controller !== null")
    assert (answer.value.from_service_worker, page.evaluate("caches.keys()")) == (False, [])


def test_over_plain_http_the_page_says_why_and_sets_up_a_chat(own_server, receiver):
    room = own_server.start(webhook_loopback=True)
    ada, bo = room.table(BOS_TURN)
    ada.press(OFFER)
    expect(ada.sheet).to_contain_text("only on an https address")
    assert_usable(ada)

    for address, status, complaint in [
        ("https://example.com/hook", 204, "not a Discord or Slack webhook"),
        (f"{receiver.url}/dead", 404, "does not know that address"),
    ]:
        receiver.answer = lambda _, status=status: (status,)
        ada.field("Address at ntfy, Discord or Slack").fill(address)
        ada.press("Save and send a test")
        expect(ada.alert).to_contain_text(complaint)
    receiver.answer = lambda _: (200,)
    ada.field("Address at ntfy, Discord or Slack").fill(f" {receiver.url}/ours ")
    ada.press("Save and send a test")
    expect(ada.sheet).to_contain_text("Your alerts go to ntfy. A test message has been sent.")

    bo.draw_and_discard("2S")
    eventually(lambda: receiver.requests[-1].headers["click"] == ada.page.url)
    ada.press("Remove")
    expect(ada.field("Address at ntfy, Discord or Slack")).to_be_visible()


def test_an_iphone_is_told_of_the_home_screen_and_given_a_code_for_it(room):
    page = room.page(**PHONE)
    page.add_init_script("delete window.PushManager; navigator.standalone = false")
    page.goto(f"{room.server_url}/#account")
    ada = Phone(page, room)
    ada.enter_name("Ada")
    ada.press("Alerts")
    expect(ada.sheet).to_contain_text("Add to Home Screen")
    assert_usable(ada)
    ada.press("Get the code")
    assert (
        room.call("POST", "sign-in", {"transfer_code": ada.field("Transfer code").input_value()})["player"]["name"]
        == "Ada"
    )


def test_alerts_are_offered_only_at_a_slow_table_with_people_and_not_again_once_declined(room):
    ada, bo = room.phone("Ada"), room.guest("Bo")
    me = ada.elsewhere()
    alone, live, slow = me.host(bots=["easy"]), me.host(turn_seconds=1800), me.host()
    for game, offers in ((alone, 0), (live, 0), (slow, 1)):
        if game is not alone:
            bo.join(game["join_code"])
        ada.page.goto(f"{room.url}#game/{game['id']}")
        assert ada.game()["id"] == game["id"]
        expect(ada.button(OFFER)).to_have_count(offers)

    ada.press("Not now")
    ada.page.reload()
    expect(ada.button("Keep your games safe")).to_be_visible()
    expect(ada.button(OFFER)).to_have_count(0)
