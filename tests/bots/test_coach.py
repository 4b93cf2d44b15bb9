import json
import random
from statistics import fmean

import pytest

from benchmarks.arena.coaching import blunder_played_out, judged_round, loss_in_a_round
from benchmarks.arena.options import random_table_of
from chalicelib.api.play.coaching import DETAILS, FAULTS, MERITS, reason_view
from chalicelib.bots.coach import advise, judge
from chalicelib.bots.memory import first_memory
from chalicelib.bots.players import family_of
from chalicelib.bots.reasons import Explainer, Reason
from chalicelib.games.game import Game, Seat
from chalicelib.games.setups import standard_rules
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, discard, lay_off, meld
from chalicelib.rummy.cards import JOKER, parse_card, parse_cards
from chalicelib.rummy.moves import play
from chalicelib.rummy.rules import BASIC, ROMME
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.rummy.variants.rummy500 import RUMMY_500
from tests.support.contract import ROOT
from tests.support.players import any_legal_move
from tests.support.positions import played_positions, position, view_of, with_hidden_cards_shuffled

SEATED = Game("", BASIC, None, tuple(Seat(None, "Bo") for _ in range(6)), "", "", 0, 0)
WITH_A_JOKER_TO_WIN = {"rules": ROMME, "table": ["5H JK 7H"]}


def throw(name):
    return discard(parse_card(name))


def judged(hand, *move, held="", rules=BASIC, **more):
    state = position(hand, rules=rules, **more)
    if rules is RUMMY_500:
        state = REGISTRY["rummy500"].prepare(rules, state, 1)
    memory = first_memory(2, None)._replace(pile=bytes(state.discard), held=(b"", bytes(parse_cards(held))))
    return judge(view_of(rules, state), memory, move)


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
            assert 0 <= judgement.loss < 1000 * family_of(rules).hard.unit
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
        ("6H QC 2S 9D", [throw("6H")], WITH_A_JOKER_TO_WIN, Reason("fed_joker", parse_card("6H"))),
        (
            "6H AC AD QS 2S",
            [throw("QS")],
            WITH_A_JOKER_TO_WIN | {"other": "2D", "table": ["5H JK 7H", "5C 6C 7C", "8D 9D 10D", "7S 8S 9S"]},
            Reason("missed_swap", parse_card("6H")),
        ),
        (
            "JK 9H JH 2S 6D KC",
            [meld(parse_cards("9H JK JH")), throw("KC")],
            {"rules": ROMME, "other": "2D 4C 6D 8C 10C QC KD AS 3S 5H"},
            Reason("spent_joker"),
        ),
        (
            "KC 2S 5D 7H",
            [throw("KC")],
            {"rules": RUMMY_500, "discard": "KS KD 4C", "stock": "3D " * 20},
            Reason("fed_pile", parse_card("KC"), parse_cards("KS KD")),
        ),
    ],
)
def test_a_plain_error_is_named(hand, move, more, reason):
    judgement = judged(hand, *move, **more)
    assert judgement.verdict in ("mistake", "blunder")
    assert judgement.reason == reason


@pytest.mark.parametrize(("blames_discard", "code"), [(True, "broke_pair"), (False, "laid_too_soon")])
def test_a_move_with_two_faults_is_explained_by_the_costlier(blames_discard, code):
    explainer = Explainer(view_of(BASIC, position("KC KD KH 5S 6S 2H 9D", rules=BASIC)), None)
    played = (meld(parse_cards("KC KD KH")), throw("5S"))
    assert explainer.fault(played, (throw("9D"),), blames_discard=blames_discard).code == code


def test_several_cards_are_listed_as_in_a_sentence():
    detail = reason_view(SEATED, Reason("fed_opponent", parse_card("6D"), parse_cards("6H 5D 4D"), 1))["detail"]
    assert detail == "Bo had taken 6H, 5D and 4D, so 6D was likely to feed them."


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
    guides = [json.loads(path.read_bytes()) for path in ROOT.glob(f"clients/web/src/variants/*/guide.{language}.json")]
    assert {*words["merits"], *words["faults"], *(code for each in guides for code in each.get("coach", ()))} == {
        *DETAILS
    }
