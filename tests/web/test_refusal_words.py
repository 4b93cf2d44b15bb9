"""The page words a refusal from its code and facts, so each that the server has needs words there."""

import json
import re
from typing import get_args

import pytest

from chalicelib.common.refusals import Case
from tests.support.contract import ROOT, document, listed_values
from tests.support.moves import DRAW, meld, swap
from tests.support.stacks import InMemory

SOURCE = ROOT / "clients/web/src"
ONLY_FOR_APPS = {"unknown_acting_player"}


def worded(*groups):
    """The build sees to it that every language has the keys that English has."""
    paths = [SOURCE / "net/refusals.en.json", *SOURCE.glob("variants/*/*.en.json")]
    catalogues = [json.loads(path.read_text(encoding="utf-8")) for path in paths]
    return {key for catalogue in catalogues for group in groups for key in catalogue.get(group, ())}


def server_source(*folders):
    paths = (path for folder in folders for path in (ROOT / "chalicelib" / folder).rglob("*.py"))
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def test_the_codes_and_reasons_of_the_contract_are_those_that_have_words():
    fields = document()["components"]["schemas"]["Problem"]["properties"]
    listed = {*listed_values(fields["code"]), *listed_values(fields["reason"])}
    assert worded("codes", "reasons", "faults", "refusals") == listed - ONLY_FOR_APPS | {"no_answer"}


def test_each_of_the_operators_limits_has_words():
    assert worded("limits") == set(re.findall(r'\bLimit\(\s*"(\w+)"', server_source("service")))


def test_the_server_gives_every_case_that_the_contract_lists():
    source = server_source("accounts", "clubs", "games", "rummy", "service")
    assert [case for case in get_args(Case) if f'"{case}"' not in source] == []


@pytest.mark.parametrize(
    ("rules", "action", "facts"),
    [
        ({"joker_swap": False}, swap(1, "7S"), {"reason": "swaps_disabled"}),
        ({}, swap(1, "9S"), {"reason": "no_such_joker", "card": "9S"}),
        ({"swap_from_sets": "complete"}, swap(1, "7S"), {"reason": "set_incomplete"}),
        ({"meld_jokers": "one"}, meld("9S JK JK"), {"reason": "too_many_jokers", "limit": 1}),
    ],
)
def test_a_refused_move_has_the_facts_that_its_words_need(rules, action, facts):
    hands, melds = [["7S", "9S", "JK", "JK"], ["2C"]], [{"owner": 1, "cards": ["7H", "7D", "JK"]}]
    scenario = {"hands": hands, "stock": ["3C"], "discard": ["4C"], "melds": melds, "opened": [True, True]}
    game, (ada, _) = InMemory().table(2, "romme", rules=rules, scenario=scenario)
    assert ada.move(ada.move(game, DRAW).ok["game"], action).json.items() >= facts.items()
