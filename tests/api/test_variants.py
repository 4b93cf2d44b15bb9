"""What every variant must have, whatever its rules."""

from hashlib import sha256

import pytest

from chalicelib.rummy.cards import NAMES
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.moves import play_round, stacked
from tests.support.stacks import InMemory

pytestmark = pytest.mark.either_store

NEWER = ("gin", "rummy500", "indian", "contract", "canasta")
SMALL = stacked("2C 5D", "3S 8S", stock="4H 6C 7D", discard="KH")


def refused(answer):
    assert answer.code == "invalid_request"
    return answer.json["detail"]


def test_the_list_gives_each_variants_seats_and_only_its_own_options():
    listed = {each["name"]: each for each in InMemory().anyone.get("/v1/variants").ok["items"]}
    assert {name: (each["min_seats"], each["max_seats"]) for name, each in listed.items()} == dict.fromkeys(
        ("basic", "romme", "rummy500", "indian", "kalooki", "contract"), (2, 6)
    ) | {"gin": (2, 2), "canasta": (2, 4)}
    assert (listed["canasta"]["seat_counts"], listed["basic"]["seat_counts"]) == ([2, 4], [2, 3, 4, 5, 6])
    assert {option["name"]: option.get("default") for option in listed["indian"]["options"]} == {
        "first_drop": 20,
        "middle_drop": 40,
        "max_penalty": 80,
        "pool": None,
        "decks": 2,
        "jokers": 2,
        "target_score": None,
        "max_rounds": None,
        "stalemate_turns": 300,
    }
    assert {option["name"]: option.get("default") for option in listed["gin"]["options"]} == {
        "knock_limit": 10,
        "oklahoma": False,
        "gin_bonus": 25,
        "big_gin_bonus": 31,
        "undercut_bonus": 25,
        "game_bonus": 100,
        "box_bonus": 25,
        "target_score": 100,
        "max_rounds": None,
        "stalemate_turns": 100,
    }


def test_kalooki_is_romme_with_other_defaults_and_its_quick_match_ends_at_150():
    api = InMemory()
    listed = {each["name"]: each for each in api.anyone.get("/v1/variants").ok["items"]}
    kalooki, romme = listed["kalooki"], listed["romme"]
    assert [option["name"] for option in kalooki["options"]] == [option["name"] for option in romme["options"]]
    assert dict(kalooki["rules"].items() - romme["rules"].items()) == {
        "jokers": 2,
        "joker_points": 15,
        "opening_points": 40,
        "must_discard": True,
        "swap_from_sets": "complete",
    }
    waiting = api.guest().keyed("/v1/quick-match", {"variant": "kalooki"}).ok
    assert waiting["rules"] == kalooki["rules"] | {"target_score": 150}


def test_kalooki_keeps_a_default_that_a_table_has_turned_off():
    ada = InMemory().guest()
    game = ada.create("kalooki", rules={"must_discard": False, "swap_from_sets": "any"})
    rules = ada.view(game)["rules"]
    assert (rules["must_discard"], rules["swap_from_sets"]) == (False, "any")


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({"variant": "basic", "rules": {"knock_limit": 10}}, "rules.knock_limit: is an option of gin, not of basic"),
        ({"variant": "gin", "rules": {"pool": 101}}, "rules.pool: is an option of indian, not of gin"),
        ({"variant": "rummy500", "rules": {"opening_points": 30}}, "of basic, romme and kalooki, not of rummy500"),
        ({"variant": "canasta", "seat_count": 3}, "seat_count: must be 2 or 4 in canasta"),
        ({"variant": "contract", "rules": {"first_contract": 4, "last_contract": 3}}, "rules.first_contract: cannot"),
        ({"variant": "contract", "seat_count": 4, "rules": {"decks": 1}}, "rules.decks: dealing 12 of 54 cards"),
        ({"variant": "gin", "seat_count": 3}, "seat_count: must be 2 in gin"),
        ({"variant": "indian", "seat_count": 4, "rules": {"decks": 1}}, "rules.decks: dealing 13 of 54 cards"),
        ({"variant": "indian", "next_round": "auto"}, "auto needs rules.pool, rules.target_score or rules.max_rounds"),
        ({"variant": "indian", "scenario": SMALL}, "scenario.wild_card: is required in indian"),
        ({"variant": "gin", "scenario": SMALL | {"wild_card": "8D"}}, "scenario.wild_card: has no meaning in gin"),
        ({"variant": "gin", "scenario": SMALL | {"stock": []}}, "scenario.stock: needs at least one card"),
        ({"variant": "gin", "scenario": SMALL | {"hands": [NAMES[:11], ["9S"]]}}, "hands.0: has at most 10 cards"),
        ({"variant": "basic", "scenario": SMALL | {"hands": [["9S"], NAMES[:21]]}}, "hands.1: has at most 20 cards"),
        ({"variant": "gin", "scenario": SMALL | {"melds": [{"owner": 0, "cards": NAMES[7:10]}]}}, "must be empty"),
        ({"variant": "basic", "scenario": SMALL | {"scores": [0, -5]}}, "scenario.scores.1"),
        (
            {"variant": "indian", "rules": {"pool": 50}, "scenario": SMALL | {"wild_card": "8D", "scores": [50, 0]}},
            "scenario.scores.0",
        ),
        ({"variant": "indian", "rules": {"decks": 1}, "scenario": SMALL | {"wild_card": "KH"}}, "uses KH more often"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused_by_name(body, detail):
    assert detail in refused(InMemory().guest().keyed("/v1/games", body))


@pytest.mark.parametrize("variant", NEWER)
def test_a_newer_variant_is_listed_unless_another_is_asked_for(variant):
    ada = InMemory().guest()
    ada.create(variant, visibility="public")
    queries = ("", "?all=true", f"?variant={variant}", "?variant=basic")
    assert [len(ada.get(f"/v1/lobbies{query}").ok["items"]) for query in queries] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("variant", "ending"),
    [
        ("gin", {"target_score": 100}),
        ("rummy500", {"target_score": 500}),
        ("indian", {"pool": 101}),
        ("canasta", {"target_score": 5000}),
        ("contract", {"last_contract": 7}),
    ],
)
def test_a_quick_match_is_played_to_the_variants_own_ending_and_rematched(api, variant, ending):
    players = [api.guest(), api.guest()]
    *_, game = (player.keyed("/v1/quick-match", {"variant": variant}).ok for player in players)
    assert {
        name: game["rules"][name] for name in ("target_score", "pool", "last_contract") if name in game["rules"]
    } == ending
    assert play_round(game, players)["last_round"]["number"] == 1
    players[1].act(game, "leave").ok
    assert players[0].act(game, "rematch").ok["rules"] == game["rules"]


def test_quick_match_follows_the_variants_seats():
    ada = InMemory().guest()
    assert "must be 2" in refused(ada.keyed("/v1/quick-match", {"variant": "gin", "seat_count": 4}))
    assert ada.keyed("/v1/quick-match", {"variant": "rummy500", "seat_count": 5}).ok["rules"]["decks"] == 2


@pytest.mark.parametrize("variant", ["rummy500", "indian", "contract"])
def test_a_stand_in_finishes_the_turn_of_a_player_who_leaves_in_the_middle_of_it(variant):
    game, players = InMemory().table(3, variant)
    leaver = players.pop(game["round"]["turn"])
    leaver.move(game, {"type": "draw_stock"}).ok
    leaver.act(game, "leave").ok
    assert players[0].view(game)["waiting_for"] == [(game["round"]["turn"] + 1) % 3]


@pytest.mark.parametrize("variant", REGISTRY)
def test_the_deal_can_be_repeated_from_its_seed_as_the_rules_describe(variant):
    game, players = InMemory().table(2, variant)
    dealt_to = [player.events(game, game["round"]["first_seq"] - 1)[0] for player in players]
    hands, turned_up = [each["cards"] for each in dealt_to], dealt_to[0].get("discards", [dealt_to[0]["discard_top"]])
    players[1].act(game, "leave").ok
    result, rules, state = players[0].view(game)["last_round"], game["rules"], game["round"]
    deck = [*NAMES[:52] * rules["decks"], *["JK"] * rules["jokers"]]
    deck = [deck[at] for at in sorted(range(len(deck)), key=lambda at: _digest(f"{result['seed']}:0:{at}"))]
    dealt = 2 * len(hands[0])
    assert _digest(result["seed"]) == state["deal_commitment"]
    assert [sorted(deck[(seat - state["turn"]) % 2 : dealt : 2]) for seat in (0, 1)] == list(map(sorted, hands))
    assert (deck[dealt:][: len(turned_up)], turned_up[-1]) == (turned_up, state["discard_top"])
    assert state.get("wild_card", deck[dealt + 1]) == deck[dealt + 1]
    assert result.get("wild_card") == state.get("wild_card")


def _digest(text):
    return sha256(text.encode()).hexdigest()


@pytest.mark.parametrize(
    ("body", "cards", "deadwood_points", "opening_value"),
    [
        ({"variant": "gin"}, "AS 2S 3S QH KH AH", 21, 6),
        ({"variant": "rummy500"}, "AS 2S 3S QH KH AH JK", 0, 56),
        ({"variant": "rummy500"}, "AS 2S 3S AD AH", 5, 45),
        ({"variant": "indian", "wild_card": "8S"}, "4H 5H 6H 9C 8D JC KD KS KH 2C", 2, 64),
        ({"variant": "indian"}, "4H 5H 6H 9C 8D JC KD KS KH 2C", 59, 45),
        ({"variant": "indian", "wild_card": "JK"}, "4H 5H 6H 9C AD JC", 0, 34),
        ({"variant": "canasta"}, "KC KC 2D 5H 5S 9C 3S 3S 3C", 35, 40),
        ({"variant": "canasta"}, "7H 7D 7S JK JK 2C 2D", 20, 135),
        ({"variant": "contract"}, "7H 7H 7S 4C 5C 6C 9D 9S JK", 15, 48),
        ({"variant": "contract", "rules": {"first_contract": 3}}, "7H 7H 7S 4C 5C 6C 7C KD", 10, 0),
    ],
)
def test_an_analysis_counts_as_the_variant_does(body, cards, deadwood_points, opening_value):
    analysis = InMemory().guest().post("/v1/analysis", body | {"cards": cards.split()}).ok
    assert (analysis["deadwood_points"], analysis["opening_value"]) == (deadwood_points, opening_value)


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({"variant": "romme", "cards": NAMES[:21]}, "cards: has at most 20 cards in romme"),
        ({"variant": "indian", "cards": NAMES[:15]}, "cards: has at most 14 cards in indian"),
        ({"variant": "gin", "cards": ["JK"]}, "has JK more often"),
        ({"variant": "gin", "cards": [], "wild_card": "8S"}, "wild_card: has no meaning in gin"),
    ],
)
def test_an_analysis_refuses_a_hand_that_the_variant_cannot_have(body, detail):
    assert detail in refused(InMemory().guest().post("/v1/analysis", body))
