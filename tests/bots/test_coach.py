import json
import random
from statistics import fmean

import pytest

from benchmarks.arena.coaching import blunder_played_out, judged_round, loss_in_a_round
from benchmarks.arena.options import random_table_of
from chalicelib.api.play.coaching import DETAILS, FAULTS, MERITS, reason_view
from chalicelib.bots.coach import advise, judge
from chalicelib.bots.memory import first_memory
from chalicelib.bots.reasons import Reason
from chalicelib.games.game import Game, Seat
from chalicelib.games.setups import standard_rules
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, discard, lay_off, meld
from chalicelib.rummy.cards import JOKER, parse_card, parse_cards
from chalicelib.rummy.moves import play
from chalicelib.rummy.rules import BASIC
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.contract import ROOT
from tests.support.players import any_legal_move
from tests.support.positions import played_positions, position, view_of, with_hidden_cards_shuffled

SEATED = Game("", BASIC, None, tuple(Seat(None, "Bo") for _ in range(6)), "", "", 0, 0)


def throw(name):
    return discard(parse_card(name))


def judged(hand, *move, held="", **more):
    state = position(hand, rules=BASIC, **more)
    memory = first_memory(2, state.discard[-1])._replace(held=(b"", bytes(parse_cards(held))))
    return judge(view_of(BASIC, state), memory, move)


@pytest.mark.parametrize("variant", REGISTRY)
def test_hards_own_rounds_have_no_mistakes_and_loss_orders_the_levels(variant):
    rules = standard_rules(variant, 2)
    assert {each.judgement.verdict for each in judged_round(rules, "hard", "test")} == {"best"}
    easy, normal = (sum(loss_in_a_round(rules, level, f"test:{n}") for n in range(10)) for level in ("easy", "normal"))
    assert easy > normal > 0


@pytest.mark.parametrize("variant", REGISTRY)
@pytest.mark.parametrize("rounds", [3, pytest.param(25, marks=pytest.mark.slow)])
def test_any_legal_move_gets_a_verdict_in_words_which_hidden_cards_do_not_change(variant, rounds):
    verdicts = set()
    for number in range(rounds):
        rng = random.Random(f"{rounds}:{number}")
        rules, seats = random_table_of(variant, rng)
        for state, memory in played_positions(rules, seats, rng)[:24]:
            move = any_legal_move(rules, state, rng)
            judgement = judge(view_of(rules, state), memory, move)
            assert judge(view_of(rules, with_hidden_cards_shuffled(state, memory, rng)), memory, move) == judgement
            play(rules, state, judgement.best)
            assert judgement.reason.code in (MERITS if judgement.verdict == "best" else FAULTS)
            assert "None" not in reason_view(SEATED, judgement.reason)["detail"]
            assert 0 <= judgement.loss < 1000
            verdicts.add(judgement.verdict)
    assert len(verdicts) >= 3


@pytest.mark.slow
@pytest.mark.parametrize("variant", REGISTRY)
def test_playing_blunders_out_both_ways_bears_the_coach_out(variant):
    rules = standard_rules(variant, 2)
    assert fmean(blunder_played_out(rules, f"test:{number}")[1] for number in range(60)) > 0


def test_the_same_move_in_other_actions_is_still_best():
    one_by_one = (meld(parse_cards("7S 5S 6S")), lay_off(1, parse_cards("8S")), throw("KD"))
    assert judged("5S 6S 7S 8S KD", *one_by_one)[:3] == (one_by_one, 0, "best")


@pytest.mark.parametrize(
    ("hand", "move", "more", "reason"),
    [
        ("5S 6S 7S KD", [throw("KD")], {}, Reason("missed_going_out")),
        ("5S 6S 7S KD 2H 9C", [throw("6S")], {}, Reason("broke_meld", parse_card("6S"), kind="run")),
        ("5S JK 7D KD 2H 9C", [throw("JK")], {}, Reason("threw_wild", JOKER)),
        ("5S 6S KD 2H 9C", [DRAW_STOCK], {"step": "draw", "discard": "7S"}, Reason("missed_discard", parse_card("7S"))),
        (
            "5S 6S 2H 2D",
            [DRAW_DISCARD, throw("2H")],
            {"step": "draw", "discard": "KD"},
            Reason("needless_take", parse_card("KD")),
        ),
        (
            "9H QD 4S 5S",
            [throw("9H")],
            {"held": "7H 8H", "other": "7H 8H 2C"},
            Reason("fed_opponent", parse_card("9H"), parse_cards("7H 8H"), 1),
        ),
    ],
)
def test_a_plain_error_is_named(hand, move, more, reason):
    judgement = judged(hand, *move, **more)
    assert judgement.verdict in ("mistake", "blunder")
    assert judgement.reason == reason


@pytest.mark.parametrize(
    ("hand", "more", "reason"),
    [
        ("5S 6S 7S KD", {}, Reason("goes_out")),
        ("8D 9D KH 2S 2H", {}, Reason("sheds_points", parse_card("KH"))),
        ("5S 6S 2H 2D", {"step": "draw", "discard": "KD"}, Reason("leaves_discard", parse_card("KD"))),
        ("5S 6S KD 2H 9C", {"step": "draw", "discard": "7S"}, Reason("takes_to_meld", parse_card("7S"))),
        ("KC KD KH 2S 5H 9D", {"other": "AC"}, Reason("lays_down")),
    ],
)
def test_a_hint_says_why(hand, more, reason):
    assert advise(view_of(BASIC, position(hand, rules=BASIC, **more)), None).reason == reason


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_page_has_words_for_every_reason(language):
    words = json.loads((ROOT / f"clients/web/src/coach/reasons.{language}.json").read_bytes())
    assert (words["merits"] | words["faults"]).keys() == DETAILS.keys()
