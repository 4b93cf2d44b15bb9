"""In Rummy 500, `allowed` names a way of laying cards only if some legal move begins with it."""

from collections import Counter
from random import Random

from benchmarks.arena.options import random_table_of
from chalicelib.rummy.cards import JOKER, RANK, without
from chalicelib.rummy.melds import read_meld
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.variants.rummy500 import Rummy500
from tests.support.brute_force import first_actions


def crowded_position(rng):
    rules = random_table_of("rummy500", rng)[0]._replace(joker_swap=True, jokers=6)
    lowest = rng.randrange(13)
    cards = [card for card in rules.deck() if card == JOKER or (RANK[card] - lowest) % 13 < 5]
    table = []
    for _ in range(rng.randint(0, 40)):
        group = tuple(rng.sample(cards, rng.randint(3, 4)))
        if len(table) < 3 and read_meld(rules, group):
            table.append((1, group))
            cards = list(without(cards, group))
    rng.shuffle(cards)
    scenario = Scenario((tuple(cards[2 : 2 + rng.randint(1, 5)]), (cards[0],)), (cards[1],), melds=tuple(table))
    return rules, Rummy500().stack(rules, 2, scenario, b"")._replace(step="play")


def test_allowed_agrees_with_brute_force():
    rng, seen = Random(1), Counter()
    for _ in range(400):
        rules, state = crowded_position(rng)
        allowed = Rummy500().allowed(rules, state)
        assert set(allowed) == {"discard", *first_actions(Rummy500.turn(rules, state))}, (rules, state)
        seen.update(allowed)
    assert all(40 < seen[kind] < 360 for kind in ("meld", "lay_off", "swap_joker"))
