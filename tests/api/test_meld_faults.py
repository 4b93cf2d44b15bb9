"""A refused meld or lay-off says why."""

from random import Random
from typing import get_args

import pytest

from chalicelib.rummy.cards import JOKER, RANK, SUIT
from chalicelib.rummy.meld_faults import Reason, lay_off_fault, meld_fault
from chalicelib.rummy.melds import extended, read_meld
from chalicelib.rummy.rules import BASIC, ROMME
from tests.support.moves import DRAW, lay_off, meld
from tests.support.stacks import InMemory

HEARTS = "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"
MELDS = [
    ("romme", "7H 7D", None, "too_few_cards", "at least three"),
    ("romme", "JK JK JK", None, "no_real_card", "not a joker"),
    ("romme", "7H 7H 7S", None, "duplicate_suit", "same suit twice, as with 7H"),
    ("romme", "7H 7H JK", None, "duplicate_suit", "same suit twice"),
    ("romme", "7H 7D 7C 7S JK", None, "set_too_large", "at most four"),
    ("romme", "7H 7D 8C", None, "mixed_ranks", "same rank"),
    ("romme", "5H 6H 7H", "set", "mixed_ranks", "is not a set: "),
    ("romme", "5H 6H 7S", None, "mixed_suits", "same suit"),
    ("romme", "7H 7D 7S", "run", "mixed_suits", "is not a run: "),
    ("romme", "5H 6H 6H 7H", None, "duplicate_card", "6H twice"),
    ("romme", "5H 6H 8H", None, "gap", "gap"),
    ("romme", "5H JK 9H", None, "gap", "gap"),
    ("romme", "KS AS 2S", None, "turns_the_corner", "corner"),
    ("romme", "KS JK 2S", None, "turns_the_corner", "corner"),
    ("basic", "KS AS 2S", None, "turns_the_corner", "corner"),
    ("basic", "QS KS AS", None, "ace_is_low", "ace is low"),
    ("basic", "JS KS AS", None, "gap", "gap"),
    ("romme", f"{HEARTS} JK JK", None, "run_too_long", "at most 14"),
]
LAY_OFFS = [
    ("romme", "7H 7D 7S", "7H", "duplicate_suit", "same suit twice"),
    ("romme", "7H 7D 7S JK", "7C", "set_too_large", "at most four"),
    ("romme", "7H 7D 7S", "8H", "mixed_ranks", "same rank"),
    ("romme", "5H 6H 7H", "8S", "mixed_suits", "same suit"),
    ("romme", "5H 6H 7H", "9H", "gap", "gap"),
    ("romme", "5H 6H JK", "3H", "gap", "gap"),
    ("romme", "5H 6H 7H", "7H", "duplicate_card", "7H twice"),
    ("romme", "5H JK 7H", "6H", "duplicate_card", "a joker already stands for 6H"),
    ("romme", "QH KH AH", "2H", "turns_the_corner", "corner"),
    ("romme", "AH 2H 3H", "KH", "turns_the_corner", "corner"),
    ("basic", "JH QH KH", "AH", "ace_is_low", "ace is low"),
    ("romme", f"{HEARTS} AH", "JK", "run_too_long", "at most 14"),
]


def problem_with(variant, action, table=None):
    melds = [{"owner": 1, "cards": table.split()}] if table else []
    scenario = {"hands": [action["cards"], ["2C"]], "stock": ["3C"], "discard": ["4C"], "melds": melds}
    game, (ada, _) = InMemory().table(2, variant, scenario=scenario | {"opened": [True, True]})
    game = ada.move(game, DRAW).ok["game"]
    problem = ada.move(game, action).json
    assert ada.act(game, "moves/check", {"actions": [action]}).ok["problem"] == problem
    return problem


@pytest.mark.parametrize(("variant", "cards", "kind", "reason", "words"), MELDS)
def test_a_refused_meld_says_why(variant, cards, kind, reason, words):
    problem = problem_with(variant, meld(cards, kind=kind))
    assert (problem["code"], problem["reason"]) == ("invalid_meld", reason)
    assert words in problem["detail"]


@pytest.mark.parametrize(("variant", "table", "cards", "reason", "words"), LAY_OFFS)
def test_a_refused_lay_off_says_why(variant, table, cards, reason, words):
    problem = problem_with(variant, lay_off(1, cards), table)
    assert (problem["code"], problem["reason"]) == ("invalid_lay_off", reason)
    assert words in problem["detail"]


def test_every_reason_is_tried():
    assert {case[3] for case in MELDS} == set(get_args(Reason))


def test_a_scenario_says_why_one_of_its_melds_is_refused():
    scenario = {
        "hands": [["2C"], ["3C"]],
        "discard": ["4C", "5C"],
        "melds": [{"owner": 0, "cards": ["5H", "6H", "8H"]}],
    }
    answer = InMemory().guest().keyed("/v1/games", {"variant": "basic", "scenario": scenario})
    assert answer.json["errors"][0]["message"] == "not a set or a run: a run cannot have a gap"


@pytest.mark.parametrize("rules", [BASIC, ROMME])
def test_a_run_that_is_said_to_have_a_gap_is_mended_by_jokers_and_one_that_turns_the_corner_has_both_ends(rules):
    rng, seen = Random(1), set()
    clubs = [card for card in range(JOKER) if SUIT[card] == 0]
    for _ in range(3000):
        target = read_meld(rules, clubs[(low := rng.randrange(11)) : low + 3])
        cards = tuple(rng.choices([*clubs, JOKER], k=rng.randint(1, 4)))
        if read_meld(rules, cards) is None:
            seen.add(reason := meld_fault(rules, cards).reason)
            if reason == "gap":
                assert any(read_meld(rules, cards + (JOKER,) * more) for more in range(1, 11))
            if reason == "turns_the_corner":
                ranks = {RANK[card] for card in cards}
                assert ranks & {1, 2, 3}
                assert ranks & {12, 13}
        if extended(rules, target, cards) is None and lay_off_fault(rules, target, cards).reason == "gap":
            assert any(extended(rules, target, cards + (JOKER,) * more) for more in range(1, 11))
    assert {"gap", "turns_the_corner"} <= seen
