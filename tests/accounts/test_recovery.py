"""Getting an account back: with a recovery key, or with the operator's code."""

import pytest

from chalicelib.accounts.players import MOST_DEVICES
from tests.support.api import Api, Client
from tests.support.commands import rummy
from tests.support.people import DAY
from tests.support.stacks import Integrator, losing_replies


def new_key(player):
    return player.post("/v1/me/recovery-key").ok["recovery_key"]


def key_for(player, idempotency_key):
    return player.keyed("/v1/me/recovery-key", None, idempotency_key).ok["recovery_key"]


def recover(api, key):
    answer = api.sign_in({"recovery_key": key}).ok
    return Client(api, answer["token"], answer["player"]["id"])


def is_refused(api, key):
    return api.sign_in({"recovery_key": key}).code == "unauthenticated"


def has_key(player):
    return player.get("/v1/me").ok["has_recovery_key"]


def device_of(player):
    return next(each for each in player.get("/v1/me/devices").ok["items"] if each["current"])


def sign_out(player, device):
    player.call("DELETE", f"/v1/me/devices/{device['id']}").ok


def test_a_key_brings_the_games_back_years_later_and_again(deployed):
    ada = deployed.guest("Ada")
    game = ada.create(bots=["easy"])
    assert not has_key(ada)
    key = new_key(ada)
    sign_out(ada, device_of(ada))

    assert recover(deployed, key).inbox() == [game["id"]]
    deployed.clock.advance(1000 * DAY)
    again = recover(deployed, key)
    assert (again.id, has_key(again)) == (ada.id, True)


def test_a_key_outlasts_more_lost_browsers_than_a_player_has_devices(stack):
    key = new_key(ada := stack.guest())
    assert {recover(stack, key).id for _ in range(MOST_DEVICES + 2)} == {ada.id}


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda key: f" {key[:4]}-{key[4:8]} – {key[8:]}\r\n",
        lambda key: key.replace("0", "o").replace("1", "l"),
        lambda key: "".join(chr(ord(each) + 0xFEE0) for each in key),
    ],
)
def test_a_key_can_be_typed_as_sloppily_as_a_code(stack, typed):
    ada = stack.guest()
    key = next(key for key in iter(lambda: new_key(ada), None) if {"0", "1"} <= set(key))
    assert recover(stack, typed(key)).id == ada.id


def test_a_key_is_long_and_only_its_hash_is_kept(stack):
    key = new_key(ada := stack.guest())
    assert (len(key), key in ada.get("/v1/me/export").text) == (24, False)
    assert not [item for item in stack.items() if key.lower() in repr(item).lower()]
    assert "24 letters and digits" in stack.sign_in({"recovery_key": key[:-1]}).json["detail"]
    assert stack.sign_in({"recovery_key": key, "transfer_code": key[:12]}).code == "invalid_request"


def test_wrong_keys_count_as_wrong_codes(sqlite):
    api = Api(sqlite, max_wrong_codes_per_hour=1)
    api.address = "203.0.113.7"
    assert [api.sign_in({"recovery_key": "A" * 24}).code for _ in range(2)] == ["unauthenticated", "rate_limited"]


def test_a_new_key_replaces_the_old_also_when_replies_are_lost(stack):
    old = new_key(ada := stack.guest())
    losing_replies(stack.store)
    new = new_key(ada)
    assert (is_refused(stack, old), recover(stack, new).id) == (True, ada.id)
    assert len(ada.get("/v1/me/devices").ok["items"]) == 2
    assert sum(item.key.partition.startswith("recovery#") for item in stack.items()) == 1


def test_a_late_copy_of_the_request_leaves_the_saved_key_working(stack):
    saved = key_for(ada := stack.guest(), "tap")
    assert (key_for(ada, "tap"), recover(stack, saved).id) == (saved, ada.id)
    assert (key_for(ada, "another tap") == saved, is_refused(stack, saved)) == (False, True)


def test_a_slow_request_that_its_retry_overtakes_leaves_the_saved_key_working(stack):
    ada, write, saved = stack.guest(), stack.store.write, []

    def be_overtaken(*writes):
        stack.store.write = write
        saved.append(key_for(ada, "tap"))
        write(*writes)

    stack.store.write = be_overtaken
    key_for(ada, "tap")
    assert recover(stack, saved[0]).id == ada.id


def test_an_empty_idempotency_key_is_refused(stack):
    ada = stack.guest()
    answer = ada.post("/v1/me/recovery-key", None, {"Idempotency-Key": ""})
    assert (answer.code, has_key(ada)) == ("invalid_request", False)


def test_another_device_cannot_learn_the_key_by_sending_the_same_request(stack):
    owner = stack.guest()
    assert key_for(owner, "tap") != key_for(stack.second_device(owner), "tap")


def test_a_key_ends_only_with_the_device_that_made_it(stack):
    key = new_key(maker := stack.guest())
    second, third = recover(stack, key), recover(stack, key)
    assert [each.get("ends_recovery_key") for each in second.get("/v1/me/devices").ok["items"]] == [True, None, None]

    sign_out(second, device_of(third))
    assert has_key(second)
    sign_out(second, device_of(maker))
    assert (has_key(second), is_refused(stack, key)) == (False, True)


def test_a_thief_keeps_no_key_by_making_it_on_a_device_that_then_signs_itself_out(stack):
    owner = stack.guest()
    stolen = stack.second_device(owner)
    key = new_key(hidden := stack.second_device(stolen))
    sign_out(hidden, device_of(hidden))
    sign_out(owner, device_of(stolen))
    assert is_refused(stack, key)


@pytest.mark.parametrize("racer", ["making", "using"])
def test_a_sign_out_wins_against_a_request_that_is_under_way(stack, racer):
    owner = stack.guest()
    thief = stack.second_device(owner)
    key, stolen, write = new_key(thief), device_of(thief), stack.store.write

    def be_overtaken(*writes):
        stack.store.write = write
        sign_out(owner, stolen)
        write(*writes)

    stack.store.write = be_overtaken
    answer = thief.post("/v1/me/recovery-key") if racer == "making" else stack.sign_in({"recovery_key": key})
    assert (answer.code, has_key(owner)) == ("unauthenticated", False)
    assert len(owner.get("/v1/me/devices").ok["items"]) == 1


def test_a_key_ends_with_the_account_and_an_app_gets_none(stack):
    key = new_key(ada := stack.guest())
    ada.call("DELETE", "/v1/me").ok
    assert is_refused(stack, key)
    assert Integrator(stack).player("member").post("/v1/me/recovery-key").code == "invalid_request"


def test_the_operators_code_works_once_within_a_day(sqlite):
    api = Api(sqlite)
    ada = api.guest("Ada")

    def code():
        return {"transfer_code": rummy(api, "players", "transfer-code", ada.id, "--json").json["code"]}

    in_time = code()
    api.clock.advance(DAY - 1)
    assert api.sign_in(in_time).ok["player"]["id"] == ada.id
    assert api.sign_in(in_time).code == "unauthenticated"
    late = code()
    api.clock.advance(DAY)
    assert api.sign_in(late).code == "unauthenticated"


def test_the_operator_gets_no_code_for_a_player_who_is_banned_or_unknown(sqlite):
    api = Api(sqlite)
    rummy(api, "players", "ban", (ada := api.guest()).id, "--yes").ok
    assert "is banned" in rummy(api, "players", "transfer-code", ada.id).complaint
    assert "player" in rummy(api, "players", "transfer-code", "a" * 24).complaint
