import pytest

from chalicelib.accounts.ratings import GAMES_TO_BE_RANKED
from chalicelib.local.background import drain_feed
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.api import Api
from tests.support.clubs import board, club_of, do, join
from tests.support.commands import rummy
from tests.support.moves import ABOUT_TO_END, DRAW, GO_OUT, on_turn
from tests.support.people import DAY, finished, guests, played, report, seated, stats, win
from tests.support.stacks import Integrator
from tests.support.stores import before_write, verified


def offer(player, game):
    return player.act(game, "call-off")


def withdraw(player, game):
    return player.call("DELETE", f"/v1/games/{game['id']}/call-off")


def offering(game):
    return [seat["seat"] for seat in game["seats"] if "call_off_until" in seat]


@pytest.mark.either_store
def test_once_all_the_people_agree_the_game_is_cancelled_and_counts_for_nothing(api):
    ada, bob, cy = guests(api, "Ada", "Bob", "Cy")
    game = played(ada, bob, cy, rated=True)
    assert offering(offer(cy, game).ok) == [2]
    assert offering(offer(ada, game).ok) == [0, 2]
    over = offer(bob, game).ok
    assert (over["status"], over["waiting_for"], offering(over)) == ("cancelled", [], [])
    assert over.keys().isdisjoint({"result", "deadline", "round"})
    assert [(each["type"], each.get("by")) for each in ada.events(game)[-2:]] == [
        ("round_ended", None),
        ("called_off", "players"),
    ]
    assert offer(bob, game).ok == over
    assert withdraw(bob, game).code == ada.move(over, DRAW).code == ada.act(game, "rematch").code == "wrong_status"
    api.clock.advance(3600)
    api.sweep()
    assert (stats(ada), ada.inbox(), ada.inbox("finished")) == (None, [], [game["id"]])


@pytest.mark.parametrize("variant", REGISTRY)
def test_a_game_of_any_variant_that_was_called_off_still_verifies(stack, variant):
    ada = stack.guest()
    game = ada.create(variant, bots=["normal"])
    assert offer(ada, game).ok["status"] == "cancelled"
    assert verified(stack, game)


def test_an_offer_and_its_withdrawal_make_no_move_stale_and_gain_no_time(stack):
    players = guests(stack, "Ada", "Bob")
    game = seated(*players)
    stack.clock.advance(100)
    for player in players:
        assert offer(player, game).ok["deadline"] == game["deadline"]
        assert offering(withdraw(player, game).ok) == []
    assert on_turn(game, players).move(game, DRAW).ok["game"]["version"] == game["version"] + 5


def test_a_withdrawal_that_comes_first_wins_the_race_with_the_last_agreement(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    game = seated(ada, bob)
    offer(ada, game).ok
    before_write(stack.store, lambda: withdraw(ada, game).ok)
    after = offer(bob, game).ok
    assert (after["status"], offering(after)) == ("playing", [1])


@pytest.mark.parametrize("is_swept", [True, False])
def test_an_offer_lapses_after_a_turns_time_however_often_it_is_repeated(stack, is_swept):
    ada, bob = guests(stack, "Ada", "Bob")
    game = seated(ada, bob, untimed=True)
    first = offer(ada, game).ok
    stack.clock.advance(3 * DAY - 1)
    assert offer(ada, game).ok == first
    stack.clock.advance(1)
    if is_swept:
        stack.sweep()
        assert offering(ada.view(game)) == []
    after = offer(bob, game).ok
    assert (after["status"], offering(after)) == ("playing", [1])


def test_an_offer_lapses_when_the_round_ends(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    game = seated(ada, bob, scenario=ABOUT_TO_END)
    offer(ada, game).ok
    ada.move(game, *GO_OUT).ok
    assert offering(offer(bob, game).ok) == [1]
    assert offer(ada, game).ok["status"] == "cancelled"
    assert verified(stack, game)


def test_only_the_people_who_are_still_playing_have_a_say(stack):
    ada, bob, cy, stranger = guests(stack, "Ada", "Bob", "Cy", "Stranger")
    assert offer(ada, ada.create()).code == offer(ada, finished(ada, bob)).code == "wrong_status"
    game = seated(ada, bob, cy)
    cy.act(game, "leave").ok
    assert (offer(cy, game).json["reason"], offer(stranger, game).code) == ("left_game", "not_found")
    offer(ada, game).ok
    assert offer(bob, game).ok["status"] == "cancelled"
    assert report(stranger, ada, game).code == "not_found"


def test_offers_are_limited_but_agreeing_is_not(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    game = seated(ada, bob)
    for _ in range(10):
        offer(ada, game).ok
        withdraw(ada, game).ok
    assert offer(ada, game).json["limit_name"] == "max_call_offs_per_hour"
    offer(bob, game).ok
    assert offer(ada, game).ok["status"] == "cancelled"


def test_a_rematch_that_was_called_off_makes_way_for_another(stack):
    ada, bob = guests(stack, "Ada", "Bob")
    over = finished(ada, bob)
    rematch = [player.act(over, "rematch").ok for player in (ada, bob)][-1]
    for player in (ada, bob):
        offer(player, rematch).ok
    assert ada.act(over, "rematch").ok["status"] == "lobby"


def test_an_app_calls_off_a_game_only_if_all_its_people_are_the_apps_own(stack):
    app, other = Integrator(stack), Integrator(stack)
    kim, lou, guest = app.player("kim"), app.player("lou"), stack.guest()
    own, shared, over = seated(kim, lou), seated(kim, guest), finished(kim, lou)
    answers = [app.post(f"/v1/app/games/{each['id']}/call-off") for each in (own, own, shared, over)]
    assert [each.ok["status"] for each in answers[:2]] == ["cancelled"] * 2
    assert [each.code for each in answers[2:]] == ["not_host", "wrong_status"]
    assert other.post(f"/v1/app/games/{own['id']}/call-off").code == "not_found"
    assert kim.events(own)[-1]["by"] == "app"
    assert [each["id"] for each in app.get("/v1/app/games?filter=active").ok["items"]] == [shared["id"]]


@pytest.mark.parametrize("was_counted", [True, False])
def test_voiding_a_game_gives_back_the_statistics_the_ratings_and_the_boards_once(sqlite, was_counted):
    api = Api(sqlite)
    ada, bob = guests(api, "Ada", "Bob")
    club = club_of(ada, bob)

    def everything():
        drain_feed(api.backend, api.store)
        return stats(ada), stats(bob), ada.get("/v1/leaderboards/basic").ok, board(ada, club)

    for _ in range(GAMES_TO_BE_RANKED - 1):
        win(bob, ada, club_id=club["id"])
        before = everything()
    game = win(ada, bob, club_id=club["id"])
    if was_counted:
        assert all(now != then for now, then in zip(everything(), before, strict=True))
    for _ in range(2):
        assert rummy(api, "games", "void", game["id"], "--yes", "--json").json["void"] is True
        assert everything() == before
    result = ada.view(game)["result"]
    assert (result["void"], "rating_change" in result["standings"][0]) == (True, False)
    rummy(api, "games", "verify", game["id"]).ok


def test_voiding_asks_first_and_is_only_for_a_finished_game(sqlite):
    api = Api(sqlite)
    ada, bob = guests(api, "Ada", "Bob")
    assert "only a finished game" in rummy(api, "games", "void", seated(ada, bob)["id"], "--yes").complaint
    game = win(ada, bob)
    drain_feed(api.backend, api.store)
    assert rummy(api, "games", "void", game["id"], typed="n\n").status
    assert stats(ada)["won"] == 1
    rummy(api, "games", "void", game["id"], "--yes").ok
    assert stats(ada) is None


def test_voiding_takes_nothing_from_one_who_has_joined_the_club_anew(sqlite):
    api = Api(sqlite)
    ada, bob = guests(api, "Ada", "Bob")
    club = club_of(ada, bob)
    game = win(bob, ada, club_id=club["id"])
    drain_feed(api.backend, api.store)
    api.clock.advance(1)
    do(bob, club, "leave").ok
    join(bob, club).ok
    bob.act(game, "rematch").ok
    rummy(api, "games", "void", game["id"], "--yes").ok
    assert board(ada, club) == []
