import random

import pytest

from benchmarks.arena.contest import mirrored_share, win_rate
from benchmarks.arena.options import random_table_of
from benchmarks.arena.patient_gin import patient_gin_move
from benchmarks.arena.soak import soak
from benchmarks.arena.table import PLAYERS, play_round
from chalicelib.bots.gin.opponent import Opponent
from chalicelib.bots.memory import Memory
from chalicelib.bots.players import choose_move
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, PASS, discard
from chalicelib.rummy.cards import JOKER, RANK, parse_card, parse_cards, without
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.moves import play
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.solver.arranging import least_deadwood
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.gin import GIN
from chalicelib.rummy.variants.gin.deadwood import after_best_discard, deadwood
from chalicelib.rummy.variants.gin.turn import GinRound, knock
from chalicelib.rummy.variants.registry import variant_of
from tests.support.positions import LEVELS, hint, played_positions, view_of

THREE_MELDS = "2C 3C 4C 7D 7H 7S 9H 10H JH"


def view_with(hand, *, step="play", top="KD", turn=0, stock_count=None, rules=GIN, scores=(0, 0)):
    """Seat 0 is on turn, after `turn` turns of the round. The hidden cards mean nothing."""
    stock = (0,) * (31 - turn if stock_count is None else stock_count)
    hands = (parse_cards(hand), (0,) * 10)
    state = Round(hands, stock, parse_cards(top), (), (), (True, True), b"", 1, 0, step, idle_turns=turn)
    return variant_of(rules).view_on_turn(
        rules, state._replace(variant_state=GinRound(rules.variant_options.knock_limit)), scores
    )


def memory_with(*, pile="KD", taken="", shed=""):
    """Of what seat 1 took and threw."""
    pile, taken, shed = (bytes(parse_cards(cards)) for cards in (pile, taken, shed))
    return Memory(pile, b"", (b"", taken), (b"", shed))


def move_of(level, view, memory=None):
    return choose_move(level, view, memory, random.Random(0))


def bit(name):
    return BIT[parse_card(name)]


def crowded_cards(rng, count):
    """From a few ranks in a row, so that sets and runs compete for them."""
    lowest, ranks = rng.randint(1, 9), rng.choice([4, 5])
    return tuple(rng.sample([card for card in range(JOKER) if 0 <= RANK[card] - lowest < ranks], count))


def solved(cards):
    return GIN.hand_points(least_deadwood(GIN, cards).deadwood)


def test_deadwood_by_masks_agrees_with_the_solver_before_and_after_the_best_discard():
    rng = random.Random(1)
    for _ in range(150):
        hand = crowded_cards(rng, 11) if rng.random() < 0.8 else tuple(rng.sample(range(JOKER), 11))
        assert deadwood(mask_of(hand)) == solved(hand)
        assert after_best_discard(mask_of(hand))[0] == min(solved(without(hand, (card,))) for card in hand)


def test_rounds_over_mixed_options_finish_without_an_illegal_move():
    assert {"knock", "gin"} <= {soak("gin", f"test:{number}") for number in range(30)}


@pytest.mark.parametrize("level", LEVELS)
def test_scenarios_with_small_hands_and_few_cards_are_played_out_with_or_without_a_memory(level):
    rng, endings = random.Random(level), set()
    for number in range(60):
        rules, _ = random_table_of("gin", rng)
        own, other, stock = number % 10 + 1, rng.randint(1, 3), rng.randint(1, 8)
        cards = crowded_cards(rng, own + other + 2)
        rest = tuple(rng.sample(without(range(JOKER), cards), stock))
        scenario = Scenario((cards[:own], cards[own:-2]), cards[-2:], rest, turn=rng.randrange(2))
        players = [PLAYERS[level], lambda view, _, rng: PLAYERS[level](view, None, rng)]
        rng.shuffle(players)
        endings.add(play_round(rules, variant_of(rules).stack(rules, 2, scenario, b""), players, (0, 0), rng).ending)
    assert {"knock", "gin", "stock_out"} <= endings


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_can_finish_a_turn_that_a_person_began_by_taking_any_discard(level):
    for state, memory in played_positions(GIN, 2, random.Random(2)):
        if state.step in ("offer", "draw"):
            taken, _ = play(GIN, state, (DRAW_DISCARD,))
            after, _ = play(GIN, taken, move_of(level, view_of(GIN, taken), memory))
            assert after.ending or after.turn != state.turn


@pytest.mark.parametrize("level", LEVELS)
def test_after_two_passes_a_player_draws_from_the_stock_however_good_the_discard(level):
    assert move_of(level, view_with(f"{THREE_MELDS} KS", step="draw_stock", top="5C")) == (DRAW_STOCK,)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("step", "action"), [("offer", PASS), ("draw", DRAW_STOCK)])
def test_a_useless_discard_is_left(level, step, action):
    assert move_of(level, view_with("AC 3D 4D 5H 5S 7C 8C 9H 10S 2S", step=step)) == (action,)


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_goes_gin_or_big_gin_when_it_holds_one(level):
    assert move_of(level, view_with(f"{THREE_MELDS} 5C KS")) == (knock(parse_card("KS")),)
    assert move_of(level, view_with(f"{THREE_MELDS} 5C QH")) == (knock(None),)


def test_a_hint_is_plain_gin_where_that_pays_more_than_big_gin():
    (action,) = hint(view_with(f"{THREE_MELDS} 5C QH", rules=GIN.with_options({"big_gin_bonus": 10})))
    assert action.type == "knock"
    assert solved(without(parse_cards(f"{THREE_MELDS} 5C QH"), action.cards)) == 0 < len(action.cards)


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("step", ["offer", "draw"])
@pytest.mark.parametrize(("tenth", "top", "put_down"), [("KS", "5C", "KS"), ("QH", "5C", None), ("5C", "KD", "KD")])
def test_the_discard_is_taken_to_go_gin_even_if_only_to_put_it_down(level, step, tenth, top, put_down):
    move = move_of(level, view_with(f"{THREE_MELDS} {tenth}", step=step, top=top))
    assert move == (DRAW_DISCARD, knock(put_down and parse_card(put_down)))


def test_a_hint_goes_gin_exactly_when_the_solver_finds_that_the_hand_can():
    rng, gins = random.Random(3), 0
    for _ in range(120):
        top, *hand = cards = crowded_cards(rng, rng.randint(3, 11))
        view = view_with("", step="draw")._replace(hand=tuple(sorted(hand)), discard_top=top)
        can = any(solved(without(cards, down)) == 0 for down in [(), *zip(cards)])
        last = hint(view)[-1]
        assert (last.type == "knock" and solved(without(cards, last.cards)) == 0) == can
        gins += can
    assert gins > 10


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_lower_levels_knock_as_soon_as_the_limit_allows(level):
    hand = f"{THREE_MELDS} 6S KS"
    assert move_of(level, view_with(hand, rules=GIN.with_options({"knock_limit": 6}))) == (knock(parse_card("KS")),)
    assert move_of(level, view_with(hand, rules=GIN.with_options({"knock_limit": 5})))[0].type == "discard"


@pytest.mark.parametrize("level", LEVELS)
def test_of_two_knocks_with_equal_deadwood_it_makes_the_one_that_accepts_fewer_cards(level):
    # Either 5D or 6H leaves 3. Without 6H, the fives make a set, and the runs are closed at their high ends.
    view = view_with("2C 3C 4C 5C 2H 3H 4H 5H 6H 3D 5D", stock_count=2)
    assert move_of(level, view) == (knock(parse_card("6H")),)


def test_normal_keeps_a_high_pair_and_throws_a_lower_lone_card():
    assert move_of("normal", view_with("2C 3C 4C 5D 5H 5S JH QH 9C AD 2S")) == (discard(parse_card("9C")),)


def test_hard_knocks_early_in_a_round_but_holds_on_late_when_it_could_be_undercut():
    hand = "2C 3C 4C 5C 7D 7H 7S AD 3H 5S KS"
    late = memory_with(pile="KD QD QS JC 10S 9D 9C 8S 6D 6H 4S KC QC JD", taken="10H", shed="9C 8S 6D 4S")
    assert move_of("hard", view_with(hand, turn=1), memory_with()) == (knock(parse_card("KS")),)
    assert move_of("hard", view_with(hand, turn=14), late)[0].type == "discard"


def test_hard_holds_on_for_a_likely_gin_unless_a_knock_would_win_the_match():
    hand, memory = f"{THREE_MELDS} 5S KS", memory_with(pile="KD QD QS JC 10S 9D", shed="QD JC 9D")
    assert move_of("hard", view_with(hand, turn=6), memory)[0].type == "discard"
    assert move_of("hard", view_with(hand, turn=6, scores=(97, 97)), memory)[0].type == "knock"


@pytest.mark.parametrize("ending", [{"stock_count": 2}, {"rules": GIN._replace(stalemate_turns=21)}])
def test_hard_knocks_with_a_good_hand_when_a_discard_would_end_the_round(ending):
    assert move_of("hard", view_with(f"{THREE_MELDS} AS KS", turn=20, **ending)) == (knock(parse_card("KS")),)


@pytest.mark.parametrize(("taken", "safe"), [("QD QC", "KS"), ("KC KH", "QS")])
def test_hard_does_not_throw_a_card_that_the_other_player_is_seen_to_collect(taken, safe):
    view = view_with("2C 3C 4C 7D 7H 7S AD 3H 5S QS KS", top="JS", turn=6)
    assert move_of("hard", view, memory_with(pile="JS", taken=taken)) == (discard(parse_card(safe)),)


def test_a_card_taken_points_to_the_melds_that_are_still_possible_with_it():
    view = view_with("9C 9D AC 2C 3C 4D 5D KS KH QC", step="draw", turn=4)
    holds = Opponent(view, memory_with(taken="9H")).holds
    assert holds[bit("9H")] == 1
    assert holds[bit("8H")] > 2 * holds[bit("9S")]


def test_a_card_thrown_makes_its_neighbours_less_likely():
    view = view_with(f"{THREE_MELDS} AS", step="draw", top="QS", turn=4)
    before, after = (Opponent(view, memory_with(pile="QS", shed=shed)).holds[bit("QD")] for shed in ("", "QS"))
    assert after < before


@pytest.mark.slow
@pytest.mark.parametrize(("player", "opponent"), [("hard", "simple"), ("hard", "normal"), ("normal", "easy")])
def test_the_stronger_player_wins_a_small_sample(player, opponent):
    shares = [mirrored_share(GIN, 2, PLAYERS[player], PLAYERS[opponent], f"test:{number}") for number in range(25)]
    assert win_rate(shares).low > 0.5


@pytest.mark.slow
def test_hard_holds_its_own_against_a_player_who_waits_for_gin():
    shares = [mirrored_share(GIN, 2, PLAYERS["hard"], patient_gin_move, f"test:{number}") for number in range(30)]
    assert win_rate(shares).rate > 0.5
