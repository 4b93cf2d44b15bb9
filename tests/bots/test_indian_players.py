import random

import pytest

from benchmarks.arena.contest import mirrored_share, win_rate
from benchmarks.arena.options import random_table_of
from benchmarks.arena.soak import soak
from benchmarks.arena.table import PLAYERS, play_round, positions, seed_of
from chalicelib.bots.indian.routes import Routes
from chalicelib.bots.memory import first_memory
from chalicelib.bots.players import choose_move
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, discard
from chalicelib.rummy.cards import NAMES, parse_card, parse_cards
from chalicelib.rummy.masks import mask_of
from chalicelib.rummy.moves import play
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.indian import INDIAN
from chalicelib.rummy.variants.indian.hands import IndianJudge, card_to_declare
from chalicelib.rummy.variants.indian.turn import DROP, IndianRound
from chalicelib.rummy.variants.registry import variant_of
from tests.support.positions import LEVELS, hint

VARIANT = variant_of(INDIAN)
WILD = parse_card("2C")
JUDGE = IndianJudge(INDIAN, WILD)

ONE_AWAY = "4S 5S 6S 9H 10H JH KC KD KS 6D 7D 8D AC"
HOPELESS = "AC 5C 9C KD 4D 8D QH 7H 3H JS 6S 10S 10S"


def position(hand, *, top="3C", seats=2, turns=1, has_drawn=True, dropped=()):
    """Seat 0 is on turn, and has drawn if it holds fourteen cards. Twos are wild."""
    cards = parse_cards(hand)
    own = IndianRound((has_drawn, *[turns > 0] * (seats - 1)), tuple(seat in dropped for seat in range(seats)))
    hands = (cards, *[parse_cards(HOPELESS)] * (seats - 1))
    state = Round(hands, parse_cards("4H") * 40, parse_cards(top), (), (), (True,) * seats, b"", seats - 1, 0)
    return state._replace(
        step="play" if len(cards) == 14 else "draw", idle_turns=turns, variant_state=own, wild_card=WILD
    )


def move_of(level, state, *, memory=None, score=0, seed=0, **options):
    view = VARIANT.view_on_turn(INDIAN.with_options(options), state, (score, *[0] * (len(state.hands) - 1)))
    return choose_move(level, view, memory, random.Random(seed))


def thrown_by(level, state, memory=None):
    return NAMES[move_of(level, state, memory=memory)[-1].cards[0]]


def memory_of(state, *, pile="", held=None):
    by_seat = tuple(bytes(parse_cards((held or {}).get(seat, ""))) for seat in range(len(state.hands)))
    return first_memory(len(state.hands), None)._replace(pile=bytes(parse_cards(pile) + state.discard), held=by_seat)


def test_rounds_over_mixed_options_finish_without_an_illegal_move_and_seldom_in_stalemate():
    assert [soak("indian", f"test:{number}") for number in range(15)].count("stalemate") <= 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_with_no_memory_plays_out_hands_of_any_size_from_part_of_the_deck(level):
    def forgetful(view, _, rng):
        return choose_move(level, view, None, rng)

    for size in range(1, 14):
        rng = random.Random(size)
        rules = random_table_of("indian", rng)[0]._replace(stalemate_turns=10)
        deck = tuple(rng.sample(rules.deck(), 30))
        hands, stock = (deck[:size], deck[13:26]), deck[28 : 29 + size % 2]
        state = VARIANT.stack(rules, 2, Scenario(hands, deck[26:27], stock, wild_card=deck[27]), b"")
        assert play_round(rules, state, [forgetful] * 2, (0, 0), rng).ending


@pytest.mark.parametrize("level", LEVELS)
def test_bots_play_on_around_seats_that_are_out_of_the_pool(level):
    rules = INDIAN.with_options({"pool": 101})
    state = VARIANT.deal(rules, 6, 0, seed_of("out"), scores=(0, 101, 120, 90, 40, 101))
    end = play_round(rules, state, [PLAYERS[level]] * 6, (0, 101, 120, 90, 40, 101), random.Random(0))
    assert end.ending in ("declared", "dropped")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_declares_a_hand_that_has_drawn_its_last_card(level):
    state = position(f"{ONE_AWAY} 7S")
    assert play(INDIAN, state, move_of(level, state))[0].ending == "declared"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_takes_the_discard_to_declare_even_when_a_drop_is_free(level):
    state = position(ONE_AWAY, top="7S")
    assert play(INDIAN, state, move_of(level, state, middle_drop=0))[0].ending == "declared"


def test_a_hint_declares_exactly_when_the_hand_can():
    declared = 0
    for number in range(8):
        dealt = VARIANT.deal(INDIAN, 2, 0, seed_of("hints", number))
        for state, _ in positions(INDIAN, dealt, [PLAYERS["normal"]] * 2, (0, 0), random.Random(0)):
            if not state.ending:
                may_take = "draw_discard" in VARIANT.allowed(INDIAN, state)
                drawn = play(INDIAN, state, (DRAW_DISCARD,))[0] if may_take else state
                move = hint(VARIANT.view_on_turn(INDIAN, state, (0, 0)))
                assert (move[-1].type == "declare") == ("declare" in VARIANT.allowed(INDIAN, drawn))
                declared += move[-1].type == "declare"
    assert declared == 8


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("wild", ["JK", "2H"])
def test_a_wild_discard_is_taken_on_the_first_turn_and_left_later(level, wild):
    hand = "4S 5S 6S 9H 10H KC KD 6D 7D AC 8C QS 3H"
    assert move_of(level, position(hand, top=wild, turns=0, has_drawn=False))[0] == DRAW_DISCARD
    assert move_of(level, position(ONE_AWAY, top=wild)) == (DRAW_STOCK,)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_takes_the_discard_that_makes_its_pure_run_and_leaves_one_of_no_use(level):
    hand = "4S 5S 9H 9D 9C KC KD JK 6D 7C AH QS 3H"
    assert move_of(level, position(hand, top="6S"))[0] == DRAW_DISCARD
    assert move_of(level, position(hand, top="JD")) == (DRAW_STOCK,)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_with_no_pure_run_gives_up_a_set_before_the_start_of_a_run(level):
    assert thrown_by(level, position("9S 10S 4H 4D 4C 7C 7D 7H KC KD KH AS AD JK")) not in ("9S", "10S", "JK")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_throws_a_wild_card_only_when_it_has_no_room_for_a_pure_run(level):
    wilds = "JK JK 2C 2D 2D 2H 2H 2S 2S JK"
    assert thrown_by(level, position(f"{wilds} 6C 9D QH 7S")) in ("6C", "9D", "QH", "7S")
    assert thrown_by(level, position(f"{wilds} JK 6C 9D QH")) == "JK"


def test_easy_sometimes_overlooks_a_discard_that_it_needs():
    state = position(ONE_AWAY, top="7S")
    assert {move_of("easy", state, seed=seed)[0] for seed in range(12)} == {DRAW_STOCK, DRAW_DISCARD}


def test_hard_drops_a_hopeless_hand_and_plays_a_good_one():
    assert move_of("hard", position(HOPELESS, has_drawn=False)) == (DROP,)
    assert move_of("hard", position(ONE_AWAY, has_drawn=False, seats=6)) != (DROP,)


def test_hard_drops_a_middling_hand_against_five_but_not_once_four_of_them_have_dropped():
    hand = "4S 5S 9H 10H KC KD JK 6D 7D AH QS 8C JC"
    assert move_of("hard", position(hand, has_drawn=False, seats=6)) == (DROP,)
    assert move_of("hard", position(hand, has_drawn=False, seats=6, dropped=(1, 2, 3, 4))) != (DROP,)


@pytest.mark.parametrize("options", [{"first_drop": 70}, {"max_penalty": 20}])
def test_hard_plays_a_hopeless_hand_when_a_drop_saves_nothing(options):
    assert move_of("hard", position(HOPELESS, has_drawn=False, seats=4), **options) != (DROP,)


@pytest.mark.parametrize("limit", ["pool", "target_score"])
def test_hard_never_pays_for_a_drop_that_would_reach_the_limit(limit):
    state = position(HOPELESS, has_drawn=False, seats=4)
    assert move_of("hard", state, score=80, **{limit: 101}) == (DROP,)
    assert move_of("hard", state, score=81, **{limit: 101}) != (DROP,)


def test_hard_gives_up_the_pair_whose_outs_it_has_seen_discarded():
    state = position("4S 5S 6S 9H 10H JH KC KD KS KH 5D 6D 7C 8C", top="AD")
    assert thrown_by("hard", state, memory_of(state, pile="4D 4D 7D 7D")) in ("5D", "6D")
    assert thrown_by("hard", state, memory_of(state, pile="6C 6C 9C 9C")) in ("7C", "8C")


def test_hard_breaks_up_its_high_pair_when_it_is_likely_to_be_caught():
    state = position("4S 5S 6S 9H 10H JH QC KC 3D 4D 7C 7D 3H 5C", seats=5, turns=35)
    assert thrown_by("hard", state) in ("QC", "KC")


@pytest.mark.parametrize(("pair", "safe"), [("JH QH", "QD"), ("JD KD", "KH"), ("KC KS", "QD"), ("QC QS", "KH")])
def test_hard_does_not_feed_the_next_player_who_is_still_in(pair, safe):
    state = position("4S 5S 6S 7C 8C 9C 3D 3H 3S 6H 7H 5D KH QD", seats=3, dropped=(1,))
    assert move_of("hard", state, memory=memory_of(state, held={2: pair})) == (discard(parse_card(safe)),)


@pytest.mark.parametrize(
    ("hand", "missing", "outs"),
    [
        (ONE_AWAY, 1, "3S 7S 8H QH KH 5D 9D"),
        ("4S 5S 6S 9H 10H JH QH KC KD KS 6D 7D AC", 1, "5D 8D"),
        ("4S 5S JK 9H 9D 9C 9S KC KD KS 7D 7C 7H", 2, None),
        ("3S 4S 2S 9H JK JH QH KC KD KS 6D 6C AC", 1, "2S 5S 10H 6H 6S"),
    ],
)
def test_routes_count_the_missing_cards_and_name_those_that_help(hand, missing, outs):
    distance = Routes(JUDGE, parse_cards(hand)).without(None)
    assert distance.missing == missing
    assert outs is None or distance.outs == mask_of(parse_cards(outs))


def test_routes_find_a_hand_one_card_away_exactly_when_the_engine_does():
    near = 0
    for number in range(4):
        dealt = VARIANT.deal(INDIAN, 2, 0, seed_of("routes", number))
        judge = IndianJudge(INDIAN, dealt.wild_card)
        for state, _ in list(positions(INDIAN, dealt, [PLAYERS["normal"]] * 2, (0, 0), random.Random(0)))[-6:-1]:
            if state.step == "draw":
                hand = state.hands[state.turn]
                is_near = any(card_to_declare(judge, (*hand, card)) is not None for card in range(len(NAMES)))
                assert (Routes(judge, hand).without(None).missing <= 1) == is_near
                near += is_near
    assert near


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player", "opponent", "seats", "deals"),
    [("hard", "normal", 4, 20), ("normal", "easy", 2, 25)],
)
def test_the_stronger_player_wins_a_small_sample(player, opponent, seats, deals):
    """Catches weights that no longer fit the features."""
    rules, players = INDIAN.with_options({"pool": 101}), (PLAYERS[player], PLAYERS[opponent])
    shares = [mirrored_share(rules, seats, *players, f"test:{number}") for number in range(deals)]
    assert win_rate(shares).low > 1 / seats
