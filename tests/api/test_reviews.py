"""The coach over HTTP: the review of a round, and the reasons of hints."""

import pytest

from chalicelib.api.play import coaching
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.moves import DRAW, TAKE, discard, lay_off, long_game, meld, on_turn, pass_turn, play_round, stacked
from tests.support.stores import before_write

BROKEN_RUN = {
    "hands": [["5S", "6S", "7S", "KD", "2H"], ["3C", "3D", "3H"]],
    "stock": ["9C", "JD", "4D", "8D"],
    "discard": ["QH"],
}


def review(player, game, query="", number=1):
    return player.get(f"/v1/games/{game['id']}/rounds/{number}/review{query}")


def break_a_run(api, scenario=BROKEN_RUN, **table):
    game, (ada, bob) = api.table(2, "basic", scenario=scenario, **table)
    ada.play(game, DRAW).ok
    ada.play(game, discard("6S")).ok
    bob.play(game, DRAW).ok
    return bob.play(game, meld("3C 3D 3H"), discard(scenario["stock"][1])).ok["game"], ada, bob


def test_a_review_names_the_blunder_and_what_was_better_also_at_a_table_without_hints(api):
    game, ada, bob = break_a_run(api, hints=False)
    answer = review(ada, game).ok
    draw, turn = answer["items"]
    assert (draw["played"], draw["best"], draw["loss"], draw["verdict"]) == ([DRAW], [DRAW], 0, "best")
    assert turn["played"] == [discard("6S")] != turn["best"]
    assert (turn["verdict"], turn["reason"], turn["card"], turn["kind"]) == ("blunder", "broke_meld", "6S", "run")
    assert turn["detail"] == "Discarding 6S broke your run."
    assert answer["total_loss"] == turn["loss"] >= 5
    events = {event["seq"]: event["type"] for event in ada.get(f"/v1/games/{game['id']}/rounds/1").ok["events"]}
    assert [events[item["seq"]] for item in answer["items"]] == ["drew_stock", "discarded"]
    assert review(bob, game).ok["items"][-1]["reason"] == "goes_out"


def test_other_hidden_cards_give_the_same_review(api):
    other = BROKEN_RUN | {
        "hands": [BROKEN_RUN["hands"][0], ["3C", "3D", "3H"][::-1]],
        "stock": ["9C", "8S", "4S", "AD"],
    }
    first, second = (review(ada, game).ok for game, ada, _ in (break_a_run(api), break_a_run(api, other)))
    assert first == second


@pytest.mark.parametrize("variant", REGISTRY)
def test_one_who_follows_every_hint_has_only_best_moves_in_any_round(api, variant):
    game, players = api.table(2, variant, rules=long_game(variant))
    game = play_round(game, players)
    game = players[0].act(game, "decision", {"round_number": 1, "choice": "play_on"}).ok
    game = play_round(game, players)
    items = [
        item for player in players for number in (1, 2) for item in review(player, game, number=number).ok["items"]
    ]
    assert {(item["verdict"], item["loss"]) for item in items} == {("best", 0)}


def test_a_turn_sent_in_several_moves_is_one_decision(api):
    scenario = BROKEN_RUN | {"hands": [["5S", "6S", "8S", "KD"], ["3C", "3D"]], "discard": ["7S"]}
    game, (ada, _) = api.table(2, "basic", scenario=scenario)
    for action in (TAKE, meld("5S 6S 7S"), lay_off(1, "8S"), discard("KD")):
        ada.play(game, action).ok
    (item,) = review(ada, game).ok["items"]
    assert [action["type"] for action in item["played"]] == ["draw_discard", "meld", "lay_off", "discard"]
    assert (item["verdict"], item["reason"]) == ("best", "goes_out")


def test_only_a_seats_own_player_gets_a_review_and_only_of_a_round_that_has_ended(api):
    game, ada, _ = break_a_run(api)
    game = ada.act(game, "decision", {"round_number": 1, "choice": "play_on"}).ok
    assert review(ada, game).status == 200
    assert [review(ada, game, number=number).status for number in (2, 3)] == [404, 404]
    assert review(api.guest(), game).status == 404
    assert review(api.anyone, game).status == 401


def test_moves_that_the_server_made_after_a_time_out_or_as_a_stand_in_are_left_out(api):
    game, players = api.table(3, "basic", turn_seconds=60)
    late = on_turn(game, players)
    others = [player for player in players if player is not late]
    late.play(game, DRAW).ok
    api.clock.advance(70)
    game = others[0].view(game)
    late.act(game, "leave").ok
    game = play_round(others[0].view(game), players)
    events = late.get(f"/v1/games/{game['id']}/rounds/1").ok["events"]
    assert sum(event["type"] == "discarded" and event["seat"] == players.index(late) for event in events) > 1
    assert [item["played"] for item in review(late, game).ok["items"]] == [[DRAW]]

    host = players[game["host"]]
    game = play_round(host.act(game, "decision", {"round_number": 1, "choice": "play_on"}).ok, players)
    assert review(late, game, number=2).ok == {"items": [], "total_loss": 0, "has_more": False}


def test_a_long_round_is_reviewed_a_page_at_a_time(api, monkeypatch):
    game, players = api.table(2, "basic", rules={"stalemate_turns": 10})
    while game["status"] == "playing":
        game = pass_turn(game, players)
    whole = review(players[0], game).ok
    monkeypatch.setattr(coaching, "MOST_DECISIONS", 6)
    first = review(players[0], game).ok
    rest = review(players[0], game, f"?after={first['items'][-1]['seq']}").ok
    assert (len(whole["items"]), len(first["items"]), first["has_more"], rest["has_more"]) == (10, 6, True, False)
    assert first["items"] + rest["items"] == whole["items"]


def test_looping_reviews_is_limited_and_a_refused_one_does_not_count(api):
    game, ada, bob = break_a_run(api)
    assert review(ada, game, number=2).status == 404
    assert {review(ada, game).status for _ in range(30)} == {200}
    assert review(ada, game).json["limit_name"] == "max_reviews_per_minute"
    assert review(bob, game).status == 200
    api.clock.advance(61)
    assert review(ada, game).status == 200


def test_two_reviews_that_race_for_the_last_of_the_limit_do_not_both_get_it(api):
    game, ada, _ = break_a_run(api)
    api.rewire(settings=api.backend.settings.model_copy(update={"max_reviews_per_minute": 1}))
    rival = before_write(api.backend.store, lambda: review(ada, game))
    assert (review(ada, game).status, rival[0].status) == (429, 200)


@pytest.mark.parametrize(("taken", "safe"), [("KC", "QD"), ("QC", "KH")])
def test_a_hint_remembers_what_the_next_player_took_though_the_table_keeps_no_memory(api, taken, safe):
    scenario = stacked(
        "KH QD 4S 5S 6S 2D 2H 2S 7H 8H",
        "2C 7D 9S AD 3C 5C 8D 10S 6C AS",
        stock="5H 8C 9C 3D 4C 5D",
        discard=f"4D 3H {taken}",
        turn=1,
    )
    game, (ada, bob) = api.table(2, "gin", scenario=scenario)
    bob.play(game, TAKE, discard("9S")).ok
    ada.play(game, DRAW).ok
    hint = ada.get(f"/v1/games/{game['id']}/hint").ok
    assert (hint["actions"], hint["card"]) == ([discard(safe)], safe)
    assert hint["detail"].startswith(safe)
