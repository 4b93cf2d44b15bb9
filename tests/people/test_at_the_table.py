"""Reactions, replays and the home screen."""

import json
from collections import Counter
from itertools import takewhile

import pytest

from chalicelib.api.games import history_views
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.moves import ABOUT_TO_END, DRAW, long_game, play_hint, play_round
from tests.support.people import finished, guests, pages, report, seated
from tests.support.stacks import InMemory


@pytest.fixture
def pair(stack):
    return guests(stack, "Ada", "Bob")


def react(player, game, key):
    return player.act(game, "reactions", {"key": key})


def reactions(player, game):
    return [(each["seat"], each["key"]) for each in player.get(f"/v1/games/{game['id']}/reactions").ok["items"]]


def test_a_reaction_reaches_the_players_sockets_once_and_raises_no_version(stack, pair):
    ada, bob = pair
    game = seated(ada, bob)
    socket, watcher = stack.listen(bob), stack.listen(stack.anyone, watch_token=game["watch_token"])
    assert [react(ada, game, key).status for key in ("hello", "hello", "wow")] == [204] * 3
    frames = socket.frames()
    assert [(frame["type"], frame["seat"], frame["key"]) for frame in frames] == [
        ("reaction", 0, "hello"),
        ("reaction", 0, "wow"),
    ]
    assert (len({frame["id"] for frame in frames}), watcher.types(), ada.view(game)) == (2, [], game)


def test_the_last_20_are_kept_and_a_flood_is_refused(stack, pair):
    game, keys = seated(*pair), stack.anyone.get("/v1/config").ok["reactions"]
    sent = [(number % 2, keys[number // 2 % len(keys)]) for number in range(44)]
    for seat, key in sent:
        stack.clock.advance(4)
        react(pair[seat], game, key).ok
    assert reactions(pair[0], game) == sent[-20:]
    stack.clock.advance(60)
    statuses = []
    for key in keys + keys:
        stack.clock.advance(2)
        statuses.append(react(pair[0], game, key).status)
    assert Counter(statuses) == {204: 10, 429: 6}


def test_only_a_player_of_a_dealt_game_reacts_and_only_with_a_known_key(stack, pair):
    ada, bob = pair
    lobby, game = ada.create(), seated(ada, bob, stack.guest())
    bob.act(game, "leave").ok
    assert [react(*each).status for each in ((ada, lobby, "wow"), (bob, game, "wow"), (ada, game, "<b>"))] == [
        409,
        409,
        400,
    ]


@pytest.mark.parametrize("variant", REGISTRY)
def test_a_replay_shows_every_card_of_a_round_that_has_ended_and_nothing_of_the_one_in_play(stack, pair, variant):
    game = seated(*pair, variant=variant, next_round="auto", rules=long_game(variant))
    places = [(pair[0], f"/v1/games/{game['id']}/rounds"), (stack.anyone, f"/v1/watch/{game['watch_token']}/rounds")]
    for number in (1, 2):
        hands = [player.view(game)["you"]["hand"] for player in pair]
        unended = (number, number + 1, 0, -1, "1.0", "%201", "١", 10**30)
        assert {client.get(f"{path}/{each}").status for client, path in places for each in unended} == {404}
        game = play_round(game, pair)
        replay, watched = (client.get(f"{path}/{number}").ok for client, path in places)
        events = replay["events"]
        assert (replay, replay["result"], replay["has_more"]) == (watched, game["last_round"], False)
        for event in takewhile(lambda event: event["type"] == "red_three", events[1:]):
            replay["hands"][event["seat"]].remove(event["card"])
            replay["hands"][event["seat"]].append(event["replacement"])
        assert list(map(sorted, replay["hands"])) == list(map(sorted, hands))
        assert (events[0]["round_number"], events[-1]["seq"]) == (number, game["round"]["first_seq"] - 1)
        own = [{event["seq"]: event for event in player.events(game)} for player in pair]
        assert events[1:] == [own[event.get("seat", 0)][event["seq"]] for event in events[1:]]
    assert places[0][0].get(places[0][1]).ok == places[1][0].get(places[1][1]).ok


def test_a_very_long_replay_comes_in_parts(pair, monkeypatch):
    monkeypatch.setattr(history_views, "MOST_REPLAY_EVENTS", 3)
    path = f"/v1/games/{finished(*pair)['id']}/rounds/1"
    first = pair[0].get(path).ok
    rest = pair[0].get(f"{path}?after={first['events'][-1]['seq']}").ok
    assert (first["has_more"], rest["has_more"], [event["type"] for event in rest["events"]]) == (
        True,
        False,
        ["round_ended"],
    )


def test_the_home_screen_is_one_call(stack, pair):
    ada, bob = pair
    waiting, over = seated(bob, ada, variant="romme", scenario=ABOUT_TO_END), finished(ada, bob)
    bob.move(waiting, DRAW).ok
    stack.clock.advance(1)
    own_turn, lobby = seated(ada, bob, scenario=ABOUT_TO_END), bob.create(invite=[ada.id])
    home = ada.get("/v1/games").ok
    assert (
        home["counts"]
        == ada.get("/v1/games?filter=finished").ok["counts"]
        == {"your_turn": 1, "active": 2, "invitations": 1}
    )
    assert [
        (each["id"], each["round_number"], each["scoring"], each["last_event"]["type"]) for each in home["items"]
    ] == [
        (own_turn["id"], 1, "bounty", "round_started"),
        (waiting["id"], 1, "penalty", "drew_stock"),
    ]
    assert (home["invitations"][0]["game_id"], over["id"] in json.dumps(home)) == (lobby["id"], False)
    assert ("card" in home["items"][1]["last_event"], bob.get("/v1/games").ok["items"][-1]["last_event"]["card"]) == (
        False,
        "4H",
    )


@pytest.mark.parametrize("is_followed", [True, False])
def test_a_finished_game_can_be_taken_off_ones_own_list(stack, pair, is_followed):
    ada, bob = pair
    game, playing = finished(ada, bob), seated(ada, bob)
    if is_followed:
        stack.follow()
    stack.clock.advance(5)
    bob.act(game, "rematch").ok
    assert [ada.call("DELETE", f"/v1/me/games/{each['id']}").status for each in (game, game, playing)] == [
        204,
        204,
        409,
    ]
    stack.follow()
    assert (ada.inbox("finished"), bob.inbox("finished"), ada.view(game)["status"]) == ([], [game["id"]], "finished")


def test_the_export_holds_every_game_once_over_its_pages(stack, pair, monkeypatch):
    monkeypatch.setattr("chalicelib.service.records.export.RECORDS_IN_A_PAGE", 2)
    ada, bob = pair
    games = [finished(ada, bob) for _ in range(3)] + [seated(ada, bob), ada.create()]
    play_hint(games[3], pair)
    react(ada, games[0], "wow").ok
    react(bob, games[0], "oops").ok
    ada.call("DELETE", f"/v1/me/games/{games[1]['id']}").ok
    ada.call("PUT", f"/v1/me/blocks/{bob.id}").ok
    exported = list(pages(ada, "/v1/me/export"))
    kept = [each for page in exported for each in page["games"]]
    assert sorted(kept, key=lambda each: each["game"]["id"]) == [
        {"game": ada.view(game), "reactions": ada.get(f"/v1/games/{game['id']}/reactions").ok["items"]}
        for game in sorted(games, key=lambda game: game["id"])
    ]
    assert ["account" in page for page in exported] == [True, False, False]
    assert [each["name"] for page in exported for each in page["blocks"]] == ["Bob"]
    assert (exported[0]["account"]["opponents"][0]["name"], ada.token in json.dumps(exported)) == ("Bob", False)
    assert ada.get("/v1/me/export?cursor=YmxvY2sjdGhlaXJzI2FhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYQ").status == 400


def test_the_config_passes_on_what_the_operator_has_set():
    settings = {"min_client_versions": '{"ios": "1.4"}', "support_url": "https://help.example", "announcement": "Hi"}
    config = InMemory(**settings).anyone.get("/v1/config").ok
    assert config.items() >= (settings | {"min_client_versions": {"ios": "1.4"}}).items()


def test_the_export_goes_on_after_a_page_that_ends_with_a_second_report_of_one_game(stack, pair, monkeypatch):
    monkeypatch.setattr("chalicelib.service.records.export.RECORDS_IN_A_PAGE", 1)
    game, reasons = finished(*pair), ["cheating", "name", "stalling"]
    for reason in reasons:
        report(*pair, game, reason).ok
    assert [each["reason"] for page in pages(pair[0], "/v1/me/export") for each in page["reports"]] == reasons
