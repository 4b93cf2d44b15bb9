"""Canasta, beyond the turns in tests/cases."""

import pytest

from tests.support.moves import DRAW, PASS, TAKE, cards_in, discard, lay_off, meld, play_round, stacked, take
from tests.support.stacks import InMemory
from tests.support.stores import verified

OTHERS = ("4C 5C", "6C 8D", "4D KD")
QUEENS = (2, "QC QD QH")
SEVEN_QUEENS = (2, "QC QD QH QS QC QD 2S")


def table(hand, pile="JD", *melds, others=OTHERS, stock="7S 9D 9C 10C 10D", api=None, body=(), **more):
    laid = [{"owner": owner, "cards": cards.split()} for owner, cards in melds]
    scenario = stacked(hand, *others, stock=stock, discard=pile, melds=laid, **more)
    game, players = (api or InMemory()).table(1 + len(others), "canasta", scenario=scenario, **dict(body))
    return game, *players


def drawn(*args, **more):
    game, ada, *_ = table(*args, **more)
    return ada.move(game, DRAW).ok["game"], ada


def refusal(answer):
    return answer.code, answer.json.get("reason")


def gains(game):
    return [seat["gained"] for seat in game["last_round"]["seats"]]


@pytest.mark.parametrize(("total", "minimum"), [(-5, 15), (0, 50), (1495, 50), (1500, 90), (2995, 90), (3000, 120)])
def test_the_minimum_follows_the_sides_total(total, minimum):
    game, ada, bob, *_ = table("4H 4S 4S 9H", scores=[total, 0, total, 0])
    assert [each.view(game)["you"]["opening_points"] for each in (ada, bob)] == [minimum, 50]
    answer = ada.move(ada.move(game, DRAW).ok["game"], meld("4H 4S 4S"))
    assert answer.json.get("required_points", 15) == minimum


def test_the_minimum_of_a_later_round_follows_the_new_total():
    game, ada = drawn("5D 5H 5S", "JD", SEVEN_QUEENS, scores=[1200, 0, 1200, 0], body={"next_round": "auto"})
    game = ada.move(game, meld("5D 5H 5S"), discard("7S")).ok["game"]
    assert (game["round"]["number"], game["you"]["opening_points"]) == (2, 90)


def test_cards_that_are_added_to_the_openings_own_melds_count_towards_it():
    game, ada = drawn("KC KC KH 2D 5D 6D")
    assert ada.move(game, meld("KC KC KH"), lay_off(1, "2D"), discard("5D")).ok["game"]["seats"][2]["opened"]


@pytest.mark.parametrize(
    ("hand", "pile", "melds", "reason"),
    [
        ("JH JS 5D", "JD 2H", [QUEENS], "blocked"),
        ("JH 2C 5D", "3H JD", [QUEENS], "frozen"),
        ("JH JK 5D", "9H JD", [], "frozen"),
        ("5D", "QS", [SEVEN_QUEENS], "one_card"),
    ],
)
def test_a_pile_that_cannot_be_taken_says_why_and_is_not_offered(hand, pile, melds, reason):
    game, ada, *_ = table(hand, pile, *melds)
    assert (refusal(ada.move(game, TAKE)), game["you"]["allowed"]) == (("cannot_take_pile", reason), ["draw_stock"])


def test_a_frozen_pile_takes_the_natural_pair_even_for_a_rank_on_the_table():
    game, ada, *_ = table("QS QS 5D 6D", "2H 3D 9H QH", QUEENS)
    assert game["round"]["frozen"]
    assert refusal(ada.move(game, TAKE, lay_off(1, "QH QS"))) == ("taken_card_unused", "must_play_pair")
    moved = ada.move(game, TAKE, lay_off(1, "QH QS QS")).ok
    assert [(event["type"], event.get("count")) for event in moved["events"]][1:] == [
        ("laid_off", None),
        ("red_three", 0),
    ]
    assert (moved["game"]["you"]["hand"], moved["game"]["round"]["stock_count"]) == (["5D", "6D", "2H", "9H"], 5)


def test_the_rest_of_the_pile_helps_only_once_the_top_card_is_played_and_the_minimum_reached():
    game, ada, *_ = table("JH JS AC AD 2C 5D 6D", "AH AS 9H JD")
    assert ada.move(game, TAKE, meld("JD JH JS"), meld("AC AD AH")).code == "card_not_in_hand"
    assert ada.move(game, TAKE, meld("JD JH JS"), discard("5D")).code == "opening_too_low"
    assert ada.move(game, take(2)).code == "invalid_draw"
    move = [take(4), meld("JD JH JS 2C"), meld("AC AD AH AS"), discard("9H")]
    assert ada.move(game, *move).ok["game"]["round"]["discards"] == ["9H"]


def test_going_out_is_judged_after_the_pile_has_joined_the_hand():
    game, ada, *_ = table("JH JS", "5D 6D JD", SEVEN_QUEENS)
    assert ada.move(game, TAKE, meld("JD JH JS")).ok["game"]["you"]["hand"] == ["5D", "6D"]


def test_a_side_lays_off_only_on_its_own_melds_and_may_have_the_others_rank():
    game, ada = drawn("8D 8S 8S 5D", "JD", QUEENS, (1, "8C 8H 8C"))
    assert refusal(ada.move(game, lay_off(2, "8D"))) == ("invalid_lay_off", "other_side")
    assert ada.move(game, meld("8D 8S 8S")).ok["game"]["round"]["melds"][2]["owner"] == 0


def test_black_threes_are_melded_only_in_the_move_that_goes_out():
    game, ada = drawn("3S 3S 3C QS", "JD", SEVEN_QUEENS)
    for rest in ([], [lay_off(1, "QS")], [discard("7S")]):
        assert refusal(ada.move(game, meld("3S 3S 3C"), *rest)) == ("invalid_meld", "black_threes")
    ended = ada.move(game, meld("3S 3S 3C"), lay_off(1, "QS"), discard("7S")).ok["game"]
    assert ended["last_round"]["winner"] == 0


def test_one_who_draws_and_goes_out_concealed_needs_no_minimum():
    game, ada = drawn("7C 7C 7D 7D 7H 7H", scores=[3000, 0, 3000, 0])
    result = ada.move(game, meld("7C 7C 7D 7D 7H 7H 7S")).ok["game"]["last_round"]
    assert (result["concealed"], result["sides"][0]) == (
        True,
        {"side": 0, "melded_points": 35, "natural_canastas": 1, "mixed_canastas": 0, "canasta_points": 500}
        | {"red_threes": 0, "red_three_points": 0, "going_out_points": 200, "hand_points": 15, "gained": 720},
    )
    game, ada, *_ = table("7C 7C 7D 7D 7H 7H", "7S", stock="9D", scores=[3000, 0, 3000, 0])
    assert ada.move(game, TAKE, meld("7C 7C 7D 7D 7H 7H 7S")).code == "opening_too_low"


@pytest.mark.parametrize(("owner", "extra", "is_concealed"), [(2, "", True), (2, "QS", False), (0, "", False)])
def test_concealed_means_nothing_laid_before_and_no_lay_off_on_an_earlier_meld(owner, extra, is_concealed):
    game, ada = drawn(f"7C 7C 7D 7D 7H 7H 5D {extra}", "JD", (owner, QUEENS[1]))
    game = ada.move(game, meld("7C 7C 7D 7D 7H 7H"), *[lay_off(1, extra)] * bool(extra)).ok["game"]
    assert ada.move(game, lay_off(2, "7S"), discard("5D")).ok["game"]["last_round"]["concealed"] == is_concealed


def test_dealt_red_threes_are_replaced_from_the_dealers_left_and_only_their_owner_sees_with_what():
    others = ("4C 5C", "3D 8D", "4D KD")
    game, ada, bob, cy, _ = table("3H 5D", others=others, stock="7S 3H 9C 10C", turn=1)
    laid = [(event["seat"], event["card"], event.get("replacement")) for event in ada.events(game)[5:]]
    assert laid == [(2, "3D", None), (0, "3H", "3H"), (0, "3H", "9C")]
    assert [seat["red_threes"] for seat in game["seats"]] == [2, 0, 1, 0]
    assert [each.view(game)["you"]["hand"] for each in (ada, cy)] == [["9C", "5D"], ["8D", "7S"]]
    assert cards_in([bob.view(game), bob.events(game)]) == {"4C", "5C", "JD", "3D", "3H"}
    assert cards_in([cy.view(game), cy.events(game)]) == {"8D", "7S", "JD", "3D", "3H"}


@pytest.mark.parametrize("others", [OTHERS, OTHERS[:1]])
def test_a_check_of_a_draw_is_the_same_whatever_the_stock_holds(others):
    checks = []
    for stock in ("7S 9D 9C", "3H 3D 3H", "7S 3H 9C"):
        game, ada, *_ = table("5D", stock=stock, others=others)
        checks.append(ada.act(game, "moves/check", {"actions": [DRAW]}).ok)
    assert (checks[0]["hand"], checks[0]["complete"], checks) == (["5D"], True, checks[:1] * 3)


def test_two_players_draw_what_the_stock_has_and_only_the_drawer_is_shown_it():
    game, ada, bob = table("5D 6D", stock="7S 9D 9C", others=OTHERS[:1])
    assert ada.move(game, DRAW).ok["events"][0].items() >= {"card": "7S", "cards": ["7S", "9D"], "count": 2}.items()
    assert (bob.events(game)[-1]["count"], cards_in(bob.events(game)[-1])) == (2, set())
    ada.play(game, discard("5D")).ok
    assert bob.play(game, DRAW).ok["events"][0]["cards"] == ["9C"]


def test_a_last_red_three_ends_the_round_and_threes_count_against_a_side_with_no_meld():
    game, ada, *_ = table("3H 3H 5D", "JD", (1, "8C 8H 8S"), others=("4C 5C", "3D 8D", "4D KD"), stock="7S 9D 9C 3D")
    ended = ada.move(game, DRAW).ok["game"]
    assert (ended["last_round"]["reason"], gains(ended)[:2]) == ("stock_out", [-800 - 20 - 20, 30 - 25])


def test_a_late_player_passes_even_where_the_pile_must_be_taken_and_the_game_still_verifies():
    api = InMemory()
    game, ada, bob, *_ = table("5D 6D", "9H QS", QUEENS, stock="", api=api, body={"turn_seconds": 60})
    assert (game["you"]["allowed"], ada.move(game, PASS).code) == (["draw_discard"], "must_take_pile")
    api.clock.advance(61)
    assert bob.view(game)["last_round"]["reason"] == "stock_out"
    assert bob.events(game)[-2].items() >= {"type": "passed", "seat": 0, "automatic": True}.items()
    assert ada.get(f"/v1/games/{game['id']}/rounds/1/review").ok["items"] == []
    assert verified(api, game)


@pytest.mark.parametrize(("theirs", "status"), [(5505, "between_rounds"), (5500, "finished")])
def test_the_game_ends_only_when_a_side_leads_alone(theirs, status):
    game, ada = drawn("5D 5H 5S", "JD", SEVEN_QUEENS, scores=[5000, theirs, 5000, theirs])
    ended = ada.move(game, meld("5D 5H 5S"), discard("7S")).ok["game"]
    assert (gains(ended)[:2], ended["status"]) == ([480, -25], status)
    assert [each["rank"] for each in ended.get("result", {}).get("standings", [])] in ([], [1, 1, 3, 3])


def test_a_first_discard_that_would_freeze_the_pile_is_covered():
    api = InMemory()
    ada = api.guest()
    starts = [ada.events(game := ada.create("canasta", bots=["easy"]))[1] | {"id": game["id"]} for _ in range(25)]
    covered = [each for each in starts if "discards" in each]
    assert covered
    assert all(card[0] in "2J3" for each in covered for card in each["discards"][:-1])
    assert not {each["discard_top"] for each in starts} & {"2C", "2D", "2H", "2S", "JK", "3D", "3H"}
    assert verified(api, covered[0])


def test_a_stand_in_plays_for_a_partner_who_leaves_and_the_other_is_ranked_by_the_sides_total():
    api = InMemory()
    game, players = api.table(4, "canasta", rules={"max_rounds": 1})
    players[2].act(game, "leave").ok
    ended = play_round(players[0].view(game), players)
    ranks = {each["seat"]: each["rank"] for each in ended["result"]["standings"]}
    assert (ranks[2], ranks[1] == ranks[3], ranks[0] < ranks[1]) == (4, True, gains(ended)[0] > gains(ended)[1])
    assert players[0].get(f"/v1/games/{game['id']}/rounds/1/review").ok["items"]
    assert verified(api, game)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"scores": [10, 0, 20, 0]}, "scenario.scores.2"),
        ({"melds": [{"owner": 0, "cards": ["3S", "3S", "3C"]}]}, "scenario.melds.0.cards"),
        ({"melds": [{"owner": seat, "cards": ["QC", "QD", "QH"]} for seat in (0, 2)]}, "scenario.melds.1.cards"),
        ({"stock": []}, "scenario.stock"),
    ],
)
def test_a_scenario_that_no_round_could_reach_is_refused(change, field):
    scenario = stacked("3H", *OTHERS, stock="7S", discard="JD") | change
    answer = InMemory().guest().keyed("/v1/games", {"variant": "canasta", "seat_count": 4, "scenario": scenario})
    assert answer.json["errors"][0]["field"] == field
