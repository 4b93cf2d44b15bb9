import json

import pytest

from tests.support.moves import ABOUT_TO_END, pass_turn
from tests.support.people import block, guests, invitations, invite, invited, seated, withdraw
from tests.support.stacks import register_push

NEW_TYPES = ["invited", "game_started", "seat_lost"]


def pushes(deployed, token):
    """Each one's type, the name in it, and its badge."""
    messages = [json.loads(each["GCM"])["fcmV1Message"]["message"] for each in deployed.pushed(token)]
    shown = [
        (each["data"]["type"], each["android"]["notification"], each["apns"]["payload"]["aps"]) for each in messages
    ]
    assert all(aps["alert"]["loc-args"] == own["body_loc_args"] for _, own, aps in shown)
    return sorted((kind, *aps["alert"]["loc-args"], aps["badge"]) for kind, _, aps in shown)


def test_a_registration_of_the_released_app_gets_no_notice_of_a_new_type(deployed):
    ada, bob = guests(deployed, "Ada", "Bob")
    register_push(bob, "released").ok
    register_push(deployed.second_device(bob), "new", types=NEW_TYPES).ok
    game = ada.create(invite=[bob.id], turn_seconds=5, scenario=ABOUT_TO_END)
    assert pushes(deployed, "new") == [("invited", "Ada", 1)]
    game = bob.act(game, "accept").ok
    ada.act(game, "reactions", {"key": "hello"}).ok
    while game["status"] == "playing":
        pass_turn(game, [ada, bob])
        deployed.clock.advance(5)
        game = ada.view(game)
    assert [kind for kind, *_ in pushes(deployed, "new")] == ["game_started", "seat_lost"]
    assert {kind for kind, *_ in pushes(deployed, "released")} == {"your_turn", "game_ended"}


@pytest.mark.parametrize("is_queued", [False, True])
def test_a_push_names_who_played_and_counts_what_waits(deployed, is_queued):
    ada, bob, cy = guests(deployed, "Ada", '%@ "Bob"', "Cy")
    seated(ada, cy, scenario=ABOUT_TO_END)
    cy.create(invite=[ada.id])
    game = seated(bob, ada, scenario=ABOUT_TO_END)
    deployed.settle()
    register_push(ada, "phone").ok
    pass_turn(game, [bob, ada])
    if is_queued:
        deployed.follow_into_the_queue()
        (message,) = deployed.receive()
        assert "Bob" not in message["Body"]
        deployed.work([message])
    assert pushes(deployed, "phone") == [("your_turn", '%@ "Bob"', 3)]


def test_an_invitation_that_is_gone_or_blocked_by_then_is_not_pushed(deployed):
    ada, bob, cy = guests(deployed, "Ada", "Bob", "Cy")
    game = ada.create(seat_count=3)
    for player in (bob, cy):
        register_push(player, player.id, types=NEW_TYPES).ok
        invite(ada, game, player).ok
    withdraw(ada, game, bob).ok
    block(cy, ada).ok
    assert pushes(deployed, bob.id) == pushes(deployed, cy.id) == []


@pytest.mark.parametrize("ending", ["withdrawn", "declined", "cancelled", "started"])
def test_an_invitees_socket_hears_each_time_that_their_invitation_ends_or_comes_again(stack, ending):
    ada, bob = guests(stack, "Ada", "Bob")
    lobby, socket = ada.create(), stack.listen(bob)
    invite(ada, lobby, bob).ok
    assert socket.types() == ["invited"]
    withdraw(ada, lobby, bob).ok
    invite(ada, lobby, bob).ok
    assert socket.types() == ["invitation_changed"] * 2

    {
        "withdrawn": lambda: withdraw(ada, lobby, bob),
        "declined": lambda: bob.act(lobby, "decline"),
        "cancelled": lambda: ada.act(lobby, "leave"),
        "started": lambda: ada.act(lobby, "start", {"fill_with_bots": "easy"}),
    }[ending]().ok

    assert (socket.types(), invitations(bob)) == (["invitation_changed"], [])


def test_the_hosts_inbox_shows_who_has_declined(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    bob.act(ada.create(invite=[bob.id]), "decline").ok
    (entry,) = ada.get("/v1/games").ok["items"]
    assert invited(entry) == [("Bob", "declined")]


def test_a_games_only_person_is_never_warned_since_it_waits_for_them(stack):
    ada = stack.guest()
    game, socket = ada.create(bots=["easy"], turn_seconds=60), stack.listen(ada)
    while not (game := ada.view(game)).get("paused"):
        assert "last_chance" not in str([game, socket.frames()])
        stack.clock.advance(60)
        stack.sweep()
