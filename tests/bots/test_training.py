import json
import random

import numpy as np
import pytest

from benchmarks.arena.table import PLAYERS, dealt, play_round, seed_of
from chalicelib.bots.memory import first_memory
from chalicelib.bots.rank import WEIGHTS, shipped_weights
from chalicelib.bots.stakes import Race, race_features
from chalicelib.rummy.cards import names, parse_cards
from chalicelib.rummy.rules import BASIC
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.positions import position, view_of
from training import __main__ as trainer
from training.league import LEAGUES, PAST_SELF, STYLES, practice_table
from training.learning import FastNetwork, fitted_race
from training.practice import practise
from training.styles import Holder, Knocker


@pytest.mark.slow
def test_a_run_that_is_stopped_and_resumed_on_other_cores_gives_the_same_weights(tmp_path, monkeypatch):
    def train(name, *more):
        out = tmp_path / f"{name}.json"
        trainer.main(
            ["gin", "--steps", "3", "--rounds", "8", "--work", str(tmp_path / "work"), "--out", str(out), *more]
        )
        return out.read_text()

    whole, learn, steps = train("whole", "--jobs", "1"), trainer.Run._learn, []

    def stop_in_the_last_step(run, *values):
        steps.append(run)
        if len(steps) == 3:
            raise KeyboardInterrupt
        learn(run, *values)

    monkeypatch.setattr(trainer.Run, "_learn", stop_in_the_last_step)
    with pytest.raises(KeyboardInterrupt):
        train("resumed", "--jobs", "1")
    assert train("resumed", "--jobs", "2") == whole
    assert len(steps) == 4
    assert train("other", "--seed", "1") != whole
    assert not list((tmp_path / "work").iterdir())


def test_each_shipped_file_has_a_league_and_no_league_has_a_held_out_player():
    assert {path.stem for path in WEIGHTS.iterdir()} == LEAGUES.keys()
    assert {variant for league in LEAGUES.values() for variant in league.variants} == REGISTRY.keys()
    assert PLAYERS["patient"] not in [style(random.Random(0)) for style in STYLES.values()]


@pytest.mark.parametrize("name", LEAGUES)
def test_a_leagues_styles_play_its_tables_legally(name):
    league = LEAGUES[name]
    for number, style in enumerate(sorted(league.opponents.keys() - {PAST_SELF}) * 3):
        rng = random.Random(f"{style}{number}")
        rules, seats = practice_table(league, rng)
        start = dealt(rules, seats, 0, seed_of(number))
        assert play_round(rules, start, [STYLES[style](rng) for _ in range(seats)], (0,) * seats, rng).ending


@pytest.mark.parametrize("name", LEAGUES)
def test_practice_leads_each_position_to_a_later_one_and_the_server_forecasts_it_as_training_does(name):
    weights = shipped_weights(name)
    notes = practise(LEAGUES[name], weights, weights, 0.2, 1, "test")
    assert notes.following
    assert all(notes.features[row] and row < later for row, later in notes.following.items())
    stored = json.loads((WEIGHTS / f"{name}.json").read_bytes())
    fast = FastNetwork(stored["inputs"], [np.array(layer, np.float32) for layer in stored["layers"]])
    for features in filter(None, notes.features[:20]):
        assert weights.network.forecast(features) == pytest.approx(fast.forecast(features), abs=1e-4)


def test_the_chance_of_the_match_is_recovered_from_results():
    rng, truth = np.random.default_rng(0), Race(1.0, 0.3, 0.4)
    features = np.array([race_features(*needs) for needs in rng.integers(1, 100, (20_000, 2))])
    won = rng.random(len(features)) < 1 / (1 + np.exp(-features @ truth))
    fitted = fitted_race(np.column_stack([features, won]))
    assert np.abs(features @ fitted - features @ truth).max() < 0.15


@pytest.mark.parametrize(("alarm", "expected"), [(3, ["discard"]), (4, ["meld", "discard"])])
def test_a_holder_lays_down_at_its_own_alarm(alarm, expected):
    holder = Holder(alarm, patience=100, opens_early=False, takes_pairs=False, per_point=0, caution=0)
    view = view_of(BASIC, position("KC KD KH 2S 5H 9D", rules=BASIC, other="2D 4C 6D 8C"))
    assert [action.type for action in holder(view, None, random.Random(0))] == expected


@pytest.mark.parametrize(("counts_cards", "thrown"), [(False, {"9D"}), (True, {"KC", "KH"})])
def test_a_knocker_who_counts_cards_gives_up_a_pair_whose_thirds_have_gone(counts_cards, thrown):
    gin = REGISTRY["gin"]
    state = position("2C 3C 4C 5C 5H 6H 7H 8H KC KH 9D", rules=gin.defaults, discard="KD KS")
    view = view_of(gin.defaults, gin.prepare(gin.defaults, state, 1)._replace(step="play"))
    memory = first_memory(2, None)._replace(pile=bytes(parse_cards("KD KS")))
    (action,) = Knocker(0, 0, per_card=20, hope=0.1, counts_cards=counts_cards)(view, memory, random.Random(0))
    assert names(action.cards)[0] in thrown
