"""Contract Rummy, beyond the turns in tests/cases."""

from functools import partial

import pytest

from chalicelib.games.wishes import MOST_CHANGES
from tests.support.moves import DRAW, TAKE, cards_in, discard, lay_off, meld, play_round, stacked, swap
from tests.support.stacks import InMemory
from tests.support.stores import at_once, before_write, verified

HANDS = ("2C 5D", "4C 9S", "6C 8D", "4D KD")
STOCK = "7S 9D 9C 10C 10D JS QS"


def table(*hands, api=None, rules=None, stock=STOCK, melds=(), body=(), **more):
    laid = [{"owner": owner, "cards": cards.split()} for owner, cards in melds]
    scenario = stacked(*hands or HANDS, stock=stock, discard="JD", melds=laid, **more)
    game, players = (api or InMemory()).table(
        len(scenario["hands"]), "contract", scenario=scenario, rules=rules, **dict(body)
    )
    return game, *players


def drawn(hand, **more):
    game, ada, _ = table(hand, "2H 3D", **more)
    return ada.move(game, DRAW).ok["game"], ada


def wish(player, game, cards, **more):
    return player.call("PUT", f"/v1/games/{game['id']}/wishes", {"cards": cards.split(), **more})


def buyers(outcome):
    return [event["seat"] for event in outcome["events"] if event["type"] == "bought"]


def refusal(answer):
    return answer.code, answer.json.get("reason")


def test_each_round_has_its_contract_and_its_deal_and_the_game_ends_after_the_last():
    api = InMemory()
    game, players = api.table(
        1, "contract", bots=["normal", "hard"], rules={"first_contract": 3, "last_contract": 4}, next_round="auto"
    )
    contracts = []
    while game["status"] == "playing":
        started = players[0].events(game, game["round"]["first_seq"] - 1)[0]
        contracts.append((game["round"]["contract"], started["hand_size"]))
        game = play_round(game, players)
    assert contracts == [({"number": 3, "sets": 0, "runs": 2}, 10), ({"number": 4, "sets": 3, "runs": 0}, 12)]
    scores = [each["score"] for each in game["result"]["standings"]]
    assert (game["result"]["reason"], scores) == ("last_contract", sorted(scores))
    assert players[0].get(f"/v1/games/{game['id']}/rounds/2/review").ok["items"]
    assert verified(api, game)


def test_a_table_for_five_has_three_decks():
    rules = InMemory().guest().create("contract", seat_count=5)["rules"]
    assert (rules["decks"], rules["jokers"]) == (3, 3)


def test_a_bad_meld_is_judged_before_the_contract_and_a_later_meld_is_not_allowed():
    game, ada = drawn("7H 7H 7D 9H 9H 9S KC KD KH 5C")
    sets = [meld("7H 7H 7D 7S"), meld("9H 9H 9S"), meld("KC KD KH")]
    assert ada.move(game, *sets[:2], meld("KC KD 5C")).code == "invalid_meld"
    assert refusal(ada.move(game, *sets)) == ("contract_not_met", "other_melds")
    assert refusal(ada.move(game, sets[0], discard("5C"))) == ("contract_not_met", "other_melds")
    opened = ada.move(game, *sets[:2]).ok["game"]
    assert (opened["you"]["allowed"], ada.move(opened, sets[2]).code) == (["discard"], "action_not_allowed")


def test_one_card_with_jokers_is_a_run_once_the_contract_has_its_sets():
    game, ada = drawn("9H 9H 9S 5C JK JK JK", rules={"first_contract": 2, "jokers": 3})
    melds = ada.move(game, meld("9H 9H 9S"), meld("5C JK JK JK")).ok["game"]["round"]["melds"]
    assert [each["kind"] for each in melds] == ["set", "run"]


def test_the_last_contract_takes_the_whole_hand():
    runs = [meld("AC 2C 3C 4C"), meld("JH QH KH AH"), meld("3S 4S 5S 6S")]
    game, ada = drawn("AC 2C 3C 4C JH QH KH AH 3S 4S 5S 6S", rules={"first_contract": 7})
    assert refusal(ada.move(game, *runs, discard("7S"))) == ("contract_not_met", "cards_left")
    assert ada.move(game, *runs[:2], meld("3S 4S 5S 6S 7S")).ok["game"]["result"]["reason"] == "last_contract"


def test_a_joker_leaves_a_run_but_not_a_set_and_no_run_goes_from_ace_to_ace():
    whole_suit = "AD 2D JK 4D 5D 6D 7D 8D 9D 10D JD QD KD"
    game, ada = drawn("3D 8S AD 5C", melds=[(0, whole_suit), (1, "8C 8H JK")])
    assert [each["accepts"] for each in game["round"]["melds"]] == [[], ["8C", "8D", "8H", "8S"]]
    assert ada.move(game, swap(2, "8S")).code == "invalid_swap"
    assert refusal(ada.move(game, lay_off(1, "AD"))) == ("invalid_lay_off", "run_too_long")
    assert ada.move(game, swap(1, "3D")).code == "joker_not_replayed"
    assert ada.move(game, swap(1, "3D"), lay_off(2, "JK 8S")).ok["game"]["you"]["hand"] == ["5C", "AD", "7S"]


def test_a_discard_may_be_taken_and_thrown_back():
    game, ada, *_ = table()
    assert ada.move(game, TAKE, discard("JD")).ok["game"]["round"]["turn"] == 1


def test_the_hand_is_told_what_it_lacks_and_is_sorted_and_timed_out_by_its_contract():
    api = InMemory()
    body = {"api": api, "rules": {"first_contract": 2}, "body": {"turn_seconds": 60}}
    game, ada, bob = table("KC KH 4H 5H 7H 9S 2C", "2H 3D", stock="10D 9C", **body)
    assert game["you"]["lacking"] == ["KC", "KD", "6H", "KH", "KS", "JK"]
    assert ada.get(f"/v1/games/{game['id']}?sort=melds").ok["you"]["hand"] == ["4H", "5H", "7H", "KC", "KH", "2C", "9S"]
    api.clock.advance(61)
    assert bob.view(game)["round"]["discard_top"] == "10D"


def test_the_nearest_wish_on_the_left_buys_with_a_penalty_card_that_only_the_buyer_sees():
    game, ada, bob, cy, dee = table()
    for player in (ada, cy, dee):
        wish(player, game, "jd 7♥ JD").ok
    outcome = ada.move(game, DRAW).ok
    assert (buyers(outcome), outcome["events"][1]["card"]) == ([2], "9D")
    bought = cy.view(game)
    assert (bought["you"]["hand"], bought["you"]["wishes"]) == (["6C", "8D", "JD", "7S"], ["7H"])
    assert [seat["buys_left"] for seat in bought["seats"]] == [3, 3, 2, 3]
    assert (cy.events(game)[-2]["penalty_card"], dee.view(game)["you"]["wishes"]) == ("7S", ["JD", "7H"])
    watched = ada.get(f"/v1/watch/{game['watch_token']}?after=0").ok
    seen = bob.view(game)
    assert cards_in([seen | {"you": seen["you"] | {"lacking": []}}, bob.events(game), watched]) == {"4C", "9S", "JD"}


@pytest.mark.parametrize(
    "obstacle",
    [
        {"opened": [False, True, False, False]},
        {"rules": {"max_buys": 0}},
        {"rules": {"first_contract": 7}},
        {"stock": "7S"},
    ],
)
def test_nothing_is_bought_once_opened_without_buys_in_the_last_contract_or_from_a_short_stock(obstacle):
    game, ada, bob, *_ = table(**obstacle)
    wish(bob, game, "JD").ok
    assert buyers(ada.move(game, DRAW).ok) == []


def test_nobody_buys_their_own_discard_or_more_often_than_the_table_allows():
    game, ada, bob, cy, dee = table(rules={"max_buys": 1})
    wish(ada, game, "2C 9S").ok
    wish(dee, game, "JD 2C").ok
    assert buyers(ada.play(game, DRAW).ok) == [3]
    ada.play(game, discard("2C")).ok
    assert buyers(bob.play(game, DRAW).ok) == []
    bob.play(game, discard("9S")).ok
    assert buyers(cy.play(game, DRAW).ok) == [0]


def test_a_time_out_and_a_computer_player_grant_wishes_too_and_a_computer_player_buys():
    api = InMemory()
    scenario = stacked("2C 5D", "4C 9S", "JC JH 5S 5H 8C", stock=STOCK, discard="JD")
    game, (ada, bob) = api.table(2, "contract", bots=["normal"], scenario=scenario, turn_seconds=60)
    wish(ada, game, "9S").ok
    api.clock.advance(61)
    assert bob.view(game)["seats"][2]["buys_left"] == 2
    bob.play(game, DRAW).ok
    assert buyers(bob.play(game, discard("9S")).ok) == [0]
    assert verified(api, game)


def test_a_wish_changes_nothing_that_another_viewer_is_told():
    api = InMemory()
    game, ada, bob, *_ = table(api=api)
    sockets, path = [api.listen(each) for each in (ada, bob)], f"/v1/games/{game['id']}"

    def told():
        answers = [ada.get(path), ada.get(f"{path}/hint"), ada.get(f"/v1/watch/{game['watch_token']}")]
        answers += [ada.get("/v1/games"), ada.act(game, "moves/check", {"actions": [DRAW]})]
        return [(answer.text, answer.headers.get("ETag")) for answer in answers]

    before, own = told(), bob.get(path)
    api.clock.advance(5)
    wished = wish(bob, game, "JD").ok
    assert wished == own.ok | {"you": own.ok["you"] | {"wishes": ["JD"]}}
    assert bob.get(path, {"If-None-Match": own.headers["ETag"]}).ok == wished
    assert (told(), [socket.frames() for socket in sockets]) == (before, [[], []])


def test_wishes_last_for_one_round_and_are_refused_where_they_mean_nothing():
    api = InMemory()
    game, ada, bob, cy = table("7H 7H 7D 9H 9H 9S", *HANDS[1:3], api=api)
    wish(bob, game, "KS").ok
    cy.act(game, "leave").ok
    assert refusal(wish(cy, game, "KS")) == ("not_your_turn", "left_game")
    assert "wishes" not in cy.view(game)["you"]
    ada.play(game, TAKE, meld("7H 7H 7D"), meld("9H 9H 9S"), discard("JD")).ok
    assert wish(bob, game, "KS").code == "wrong_status"
    ada.act(game, "decision", {"round_number": 1, "choice": "play_on"}).ok
    assert refusal(wish(bob, game, "KS", round_number=1)) == ("wrong_status", "other_round")
    assert (bob.view(game)["you"]["wishes"], wish(bob, game, "XX").code) == ([], "invalid_request")
    assert wish(ada, ada.create(bots=["easy"]), "KS").code == "action_not_allowed"


@pytest.mark.parametrize(("earlier", "later"), [("", "JD"), ("JD", "")])
def test_a_wish_that_lands_just_before_a_draw_decides_it(api, earlier, later):
    game, ada, bob, *_ = table(api=api)
    wish(bob, game, earlier).ok
    wishes = before_write(api.store, lambda: wish(bob, game, later).ok)
    assert buyers(ada.move(game, DRAW).ok) == [1] * bool(later)
    assert wishes[0]["round"]["phase"] == "draw"


def test_a_wish_that_lands_just_after_a_draw_buys_nothing_and_its_answer_shows_the_draw(api):
    game, ada, bob, *_ = table(api=api)
    draws = before_write(api.store, lambda: ada.move(game, DRAW).ok)
    wished = wish(bob, game, "JD").ok
    assert (buyers(draws[0]), wished["round"]["phase"], wished["you"]["wishes"]) == ([], "play", ["JD"])


def test_a_copy_of_a_wish_changes_nothing_before_or_after_it_is_granted(api):
    game, ada, bob, *_ = table(api=api)
    send = partial(wish, bob, game, "JD 9D", round_number=1, buys_left=3)
    assert send().ok == send().ok
    assert buyers(ada.move(game, DRAW).ok) == [1]
    assert (send().code, bob.view(game)["you"]["wishes"]) == ("stale_version", ["9D"])
    assert wish(bob, game, "JD", buys_left=2).ok["you"]["wishes"] == ["JD"]


def test_copies_of_a_draw_buy_once_and_each_is_told_the_purchase(api):
    game, ada, bob, *_ = table(api=api)
    wish(bob, game, "JD").ok
    outcomes = [answer.ok for answer in at_once([partial(ada.move, game, DRAW)] * 3)]
    wish(bob, game, "JD 9D").ok
    outcomes.append(ada.move(game, DRAW).ok)
    assert sorted(outcome["replayed"] for outcome in outcomes) == [False, True, True, True]
    assert all(outcome["events"] == outcomes[0]["events"] and buyers(outcome) == [1] for outcome in outcomes)
    assert bob.view(game)["seats"][1]["card_count"] == 4


def test_a_wish_that_wins_every_race_cannot_starve_a_move():
    api = InMemory()
    game, ada, bob, *_ = table(api=api)
    answers = []

    def spoil():
        answers.append(wish(bob, game, "KS" if len(answers) % 2 else "KH"))
        before_write(api.store, spoil)

    before_write(api.store, spoil)
    ada.move(game, DRAW).ok
    del api.store.write
    assert [answer.status for answer in answers] == [200] * MOST_CHANGES + [429]
    assert (answers[-1].headers["Retry-After"], wish(bob, game, "QS").status) == ("60", 200)
