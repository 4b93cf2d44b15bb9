"""The pipeline that every game's hard player shares."""

import random
from itertools import pairwise

import pytest

from benchmarks.arena.options import random_table_of
from chalicelib.bots.masks import completers, neighbours
from chalicelib.bots.network import Network
from chalicelib.bots.players import family_of
from chalicelib.bots.rank import shipped_weights
from chalicelib.bots.stakes import Race, Stakes, Standing, forecast_of, standing_of
from chalicelib.rummy.actions import DRAW_STOCK
from chalicelib.rummy.cards import JOKER
from chalicelib.rummy.masks import BIT
from chalicelib.rummy.melds import read_meld
from chalicelib.rummy.moves import is_legal
from chalicelib.rummy.rules import BASIC, ROMME
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.positions import played_positions, position, view_of
from training.league import LEAGUES

RACE = Race(1.5, 0, 0.2)


@pytest.mark.parametrize("variant", REGISTRY)
def test_every_candidate_is_legal_and_the_weights_know_just_the_features_that_the_game_gives(variant):
    seen = set()
    for number in range(6):
        rng = random.Random(number)
        rules, seats = (REGISTRY[variant].defaults, 2) if number % 3 else random_table_of(variant, rng)
        for state, memory in played_positions(rules, seats, rng)[:40]:
            deliberation = family_of(rules).hard(view_of(rules, state), memory)
            for candidate in deliberation.rank():
                assert candidate.move[-1] == DRAW_STOCK or is_legal(deliberation.view, candidate.move)
                seen.update(candidate.features or ())
    inputs = set(deliberation.weights.network.inputs)
    assert seen <= inputs
    assert inputs - seen <= {"unopened", "cannot_open", "short_of_opening", "draw_opens"}


def test_a_network_reads_its_features_by_name_and_one_that_is_missing_as_zero():
    network = Network(["a", "b"], [[[1, 2, -1], [0, -1, 0]], [[0.5, 1, 10]]])
    assert network.forecast({"b": 1, "a": 3}) == pytest.approx([6.5])
    assert network.forecast({"a": -1}) == pytest.approx([10.5])


@pytest.mark.parametrize("margin", [-150, -30, -1, 0, 7, 64])
def test_with_no_target_a_result_is_worth_its_points(margin):
    stakes = Stakes(Standing(40, 10, None), RACE)
    assert stakes.of_forecast(forecast_of(margin)) == pytest.approx(margin)


def test_at_match_point_only_winning_the_round_counts():
    stakes = Stakes(Standing(99, 99, 100), RACE)
    assert stakes.of_forecast(forecast_of(1)) == pytest.approx(stakes.of_forecast(forecast_of(80)))
    assert stakes.of_result(1, 0) - stakes.of_result(0, 1) == pytest.approx(50)


def test_under_penalties_a_seat_races_towards_its_best_opponents_limit():
    view = view_of(BASIC, position("4S", rules=BASIC))._replace(scores=(30, 10, 50))
    assert standing_of(view._replace(rules=BASIC._replace(target_score=100))) == (30, 50, 100)
    assert standing_of(view._replace(rules=ROMME._replace(target_score=100))) == (10, 30, 100)


@pytest.mark.parametrize("name", LEAGUES)
@pytest.mark.parametrize("target", [20, 100, 500, 10_000])
def test_under_the_shipped_weights_more_points_are_never_worth_less(name, target):
    totals = (0, target // 2, target - 10, target - 1)
    for stakes in (
        Stakes(Standing(own, rival, target), shipped_weights(name).race) for own in totals for rival in totals
    ):
        worths = [stakes.of_result(max(margin, 0), max(-margin, 0)) for margin in range(-100, 101, 5)]
        assert all(more >= less - 1e-9 for less, more in pairwise(worths))


@pytest.mark.parametrize("rules", [BASIC, ROMME, ROMME._replace(wrap_around=True)], ids=["low", "high", "corner"])
def test_the_masks_see_just_the_melds_that_the_rules_allow(rules):
    for first in range(13):
        near = 0
        for second in set(range(26)) - {first}:
            thirds = [card for card in range(JOKER) if read_meld(rules, (first, second, card))]
            assert completers(BIT[first], BIT[second], rules.past_king) == sum(BIT[card] for card in thirds)
            near |= BIT[second] * bool(thirds)
        assert neighbours(BIT[first], rules.past_king) & sum(BIT[:26]) == near
