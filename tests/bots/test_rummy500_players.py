import random

import pytest

from benchmarks.arena.contest import mirrored_share, win_rate
from benchmarks.arena.large_hands import MOST_MOVES, large_position
from benchmarks.arena.options import random_table_of
from benchmarks.arena.soak import soak
from benchmarks.arena.table import PLAYERS
from chalicelib.bots import planner
from chalicelib.bots.memory import first_memory
from chalicelib.bots.players import choose_move
from chalicelib.bots.rummy500.going_out import plan_to_go_out
from chalicelib.bots.rummy500.plays import Plays
from chalicelib.rummy.actions import DRAW_STOCK, MOST_ACTIONS, PASS, discard, draw_discards
from chalicelib.rummy.cards import JOKER, RANK, SUIT, parse_card, parse_cards, without
from chalicelib.rummy.melds import read_meld
from chalicelib.rummy.moves import play
from chalicelib.rummy.solver.lay_offs import lay_offs, slots_on
from chalicelib.rummy.solver.search import Search, fewest_cards
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.registry import REGISTRY, choose_rules
from chalicelib.rummy.variants.rummy500 import RUMMY_500
from chalicelib.rummy.variants.rummy500.turn import Rummy500Turn
from tests.support import brute_force
from tests.support.positions import LEVELS, hint, position, view_of

VARIANT = REGISTRY["rummy500"]
LONG_STOCK = "3D " * 20


def table_with(hand, *, rules=RUMMY_500, step="draw", stock=LONG_STOCK, **more):
    return VARIANT.prepare(rules, position(hand, rules=rules, step=step, stock=stock, **more), 1)


def move_of(level, state, *, rules=RUMMY_500, scores=(0, 0), memory=None, seed=0):
    return choose_move(level, VARIANT.view_on_turn(rules, state, scores), memory, random.Random(seed))


def whole_turn(level, rules, state):
    """The moves, and the round after them."""
    moves = []
    while not state.ending and state.turn == 0:
        moves.append(move_of(level, state, rules=rules))
        state, _ = play(rules, state, moves[-1])
        assert len(moves) <= MOST_MOVES
    return moves, state


def crowded_table(rng):
    """A few cards of neighbouring ranks, in the hand, the pile and the melds, under random options."""
    rules, _ = random_table_of("rummy500", rng)
    lowest, suits = rng.randrange(13), rng.sample(range(4), rng.randint(1, 4))
    ranks = {(lowest + step) % 13 + 1 for step in range(10 - len(suits))}
    cards = [card for card in rules.deck() if RANK[card] in ranks and SUIT[card] in suits]
    cards += [JOKER] * min(rules.jokers, rng.choice([0, 0, 1, 3]))
    rng.shuffle(cards)
    table = []
    for _ in range(20):
        if len(table) < 2 and len(cards) > 8 and (meld := read_meld(rules, rng.sample(cards, 3))):
            table.append(meld)
            cards = list(without(cards, meld.cards))
    size = rng.randint(1, 4)
    hands, pile = (tuple(cards[:size]), (0,)), tuple(cards[size:6])
    state = Round(hands, (0,) * rng.choice([0, 9]), pile, tuple(table), (1,) * len(table), (True, True), b"", 1, 0)
    return rules, VARIANT.prepare(rules, state, 1)


def can_go_out_from_the_pile(rules, state):
    for depth in range(1, len(state.discard) + 1):
        turn = Rummy500Turn(rules, state)
        turn.do(draw_discards(depth))
        if any(len(hand) <= 1 for hand in brute_force.hands_left(rules, turn.result())):
            return True
    return False


def test_a_hint_goes_out_whenever_some_draw_from_the_pile_does():
    depths = []
    for seed in range(150):
        rules, state = crowded_table(random.Random(seed))
        move = hint(view_of(rules, state))
        goes_out = play(rules, state, move)[0].ending == "out"
        assert goes_out == can_go_out_from_the_pile(rules, state), seed
        depths.append(move[0].depth if goes_out else 0)
    assert {0, 1, 2, 3, 4} <= set(depths)


def test_a_hint_goes_out_after_the_draw_whenever_any_move_does():
    for seed in range(60):
        rules, state = crowded_table(random.Random(seed))
        drawn = state._replace(hands=(state.hands[0] + state.discard[1:], (0,)), discard=state.discard[:1], step="play")
        goes_out = play(rules, drawn, hint(view_of(rules, drawn)))[0].ending == "out"
        assert goes_out == any(len(hand) <= 1 for hand in brute_force.hands_left(rules, drawn)), seed


def test_a_hint_digs_through_a_long_pile_to_go_out():
    state = table_with("KS KD 2C 3C", discard="9H KH 4C 5D 6D 7D 8S 8H 8C JH JC JD AS 2S 3S 6H")
    move = hint(view_of(RUMMY_500, state))
    assert move[0] == draw_discards(15)
    assert play(RUMMY_500, state, move)[0].ending == "out"


def test_the_search_for_a_way_out_agrees_with_the_planner():
    found = 0
    for seed in range(400):
        rules, state = crowded_table(random.Random(seed))
        rules, pile = rules._replace(joker_swap=False), state.discard
        binding = rules._replace(taken_discard="always")
        turn = planner.Position(binding, tuple(sorted(state.hands[0] + pile)), state.melds, True, pile[0])
        plan = plan_to_go_out(turn, planner.Allowance(10_000))
        assert bool(plan) == planner.best_plan(turn, fewest_cards(rules)).goes_out, seed
        if plan:
            found += 1
            move = (draw_discards(len(pile)), *plan.actions(), *map(discard, plan.left))
            assert play(rules, state, move)[0].ending == "out"
    assert found > 20


def test_a_hint_goes_out_with_most_of_the_deck_in_the_pile():
    hand = parse_cards("JK JK KS KD")
    pile = without(RUMMY_500.deck(), (*hand, *parse_cards("KH 2C 5D 9H JS 3D 7S")))
    state = table_with("JK JK KS KD")._replace(discard=(parse_card("KH"), *random.Random(0).sample(pile, len(pile))))
    assert play(RUMMY_500, state, hint(view_of(RUMMY_500, state)))[0].ending == "out"


def test_rounds_among_mixed_levels_end_under_any_options():
    assert all(soak("rummy500", f"test:{number}") for number in range(40))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_a_scenario_with_few_cards_and_no_memory(level):
    for seed in range(60):
        whole_turn(level, *crowded_table(random.Random(seed)))


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_stock_a_player_passes_over_a_useless_pile(level):
    assert move_of(level, table_with("4S 9D KH", discard="2C 7H", stock="")) == (PASS,)


@pytest.mark.parametrize("level", ["normal", "hard"])
class TestASensiblePlayer:
    def test_takes_a_pile_that_pays_rather_than_pass(self, level):
        assert move_of(level, table_with("AS AD 4C 9H", discard="AH 2C", stock=""))[0] == draw_discards(2)

    def test_passes_rather_than_be_caught_with_the_pile(self, level):
        state = table_with("2S 2D 5C", discard="2H KS QD AH JC 10D KC 9H AS", stock="", other="4D")
        assert move_of(level, state) == (PASS,)

    def test_digs_for_a_rich_meld_early_in_the_round(self, level):
        assert move_of(level, table_with("AS AD 4C 9H 6S JD", discard="AH 2C 7D 5H"))[0] == draw_discards(4)

    def test_leaves_a_costly_pile_when_the_other_is_about_to_go_out(self, level):
        state = table_with("2S 2D 5C 7H", discard="2H KS QD AH JC 10D", other="4D")
        assert move_of(level, state) == (DRAW_STOCK,)

    def test_does_not_complete_a_meld_in_the_pile(self, level):
        state = table_with("KH QC 4S 4D", discard="KS 7C KD", step="play")
        assert move_of(level, state)[-1] != discard(parse_card("KH"))

    def test_keeps_the_single_card_that_it_took(self, level):
        card = parse_card("KH")
        state = table_with("KH 2S 2D", step="play", taken=card, barred=card)
        assert play(RUMMY_500, state, move_of(level, state))[0].hands[0].count(card) == 1


def test_easy_overlooks_what_lies_deep_in_the_pile():
    deep, shallow = (table_with("AS AD 4C 9H", discard=pile) for pile in ("AH 2C 7D JS", "JS AH 2C"))
    assert {move_of("easy", deep, seed=seed)[0] for seed in range(20)} == {DRAW_STOCK}
    assert {move_of("easy", shallow, seed=seed)[0] for seed in range(20)} == {DRAW_STOCK, draw_discards(2)}


def test_hard_goes_out_to_win_the_match_but_not_to_lose_it():
    state = table_with("4S 5S 6S 9D", table=["AH AD AC"], step="play", other="2D 3C 2H")
    endings = [
        play(RUMMY_500, state, move_of("hard", state, scores=scores))[0].ending for scores in ((490, 400), (450, 480))
    ]
    assert endings == ["out", None]


def test_hard_withholds_a_card_from_a_pair_that_it_saw_the_next_player_take():
    state = table_with("KH QS JK", discard="7C", step="play")
    for pair, safe in (("KS KD", "QS"), ("QH QD", "KH")):
        memory = first_memory(2, None)._replace(held=(b"", bytes(parse_cards(pair))))
        assert move_of("hard", state, memory=memory) == (discard(parse_card(safe)),)


def test_a_play_counts_the_points_that_the_engine_gives_for_it():
    for seed in range(100):
        rules, state = crowded_table(random.Random(seed))
        for dig in () if rules.wrap_around else Plays(view_of(rules, state)).digs():
            after, _ = play(rules, state, dig.move(None))
            assert after.variant_state.points(rules, after.melds, 2)[0] == dig.points, seed


@pytest.mark.parametrize("level", LEVELS)
def test_any_hand_and_pile_takes_bounded_work_and_moves_that_fit_a_request(level, monkeypatch):
    steps = []

    class CountedSearch(Search):
        def gain(self):
            before, gain = self.work_left, super().gain()
            steps.append(before - self.work_left)
            return gain

    monkeypatch.setattr(planner, "Search", CountedSearch)
    for number in range(12):
        steps.clear()
        moves, _ = whole_turn(level, *large_position(f"test:{number}"))
        assert sum(steps) < 150_000 * len(moves)
        assert all(len(move) <= MOST_ACTIONS and len(action.cards) <= 20 for move in moves for action in move)


def test_a_dig_too_long_for_one_request_begins_with_its_deepest_card_and_goes_on():
    rules = choose_rules("rummy500", {"decks": 3, "jokers": 0}, 2)
    runs = [" ".join(rank + suit for rank in ranks) for ranks in ("345", ("9", "10", "J")) for suit in "CDHS" * 3]
    ends = " ".join(rank + suit for rank in "268Q" for suit in "CDHS" * 3).removesuffix(" QS")
    state = table_with(ends, rules=rules, table=runs, discard="QS KC")
    pieces = lay_offs(rules, state.hands[0] + state.discard, slots_on(rules, state.melds))
    one_by_one = tuple(piece for piece in pieces if len(piece.cards) == 1)
    dig = Plays(view_of(rules, state)).following(state.discard, planner.Plan(parse_cards("KC"), pieces=one_by_one))
    move = dig.move(parse_card("KC"))
    assert (len(one_by_one), len(move), move[1].cards) == (48, MOST_ACTIONS, parse_cards("QS"))
    assert whole_turn("normal", rules, play(rules, state, move)[0])[1].ending == "out"


def test_a_large_hand_lays_all_its_jokers_in_one_turn():
    rules = choose_rules("rummy500", {"decks": 3, "jokers": 8, "meld_jokers": "one"}, 2)
    pairs = " ".join(f"{rank}S {rank}H" for rank in "2468QK" for _ in range(2))
    _, end = whole_turn("normal", rules, table_with(f"{pairs} {'JK ' * 8}", rules=rules, step="play"))
    assert JOKER not in end.hands[0] + end.discard


def test_a_spent_allowance_gives_a_plan_that_is_legal_but_not_the_best():
    state = table_with("4C 5C 6C 7C 7H 7D KS", step="play")
    turn, goal = planner.position_of(view_of(RUMMY_500, state)), fewest_cards(RUMMY_500)
    hasty, best = (planner.best_plan(turn, goal, allowance=planner.Allowance(steps)) for steps in (1, 1000))
    assert (hasty.goes_out, best.goes_out) == (False, True)
    assert sorted(play(RUMMY_500, state, hasty.actions())[0].hands[0]) == list(hasty.left)


@pytest.mark.slow
@pytest.mark.parametrize(("player", "opponent"), [("hard", "normal"), ("normal", "easy")])
def test_each_level_beats_the_one_below(player, opponent):
    shares = [mirrored_share(RUMMY_500, 2, PLAYERS[player], PLAYERS[opponent], f"test:{deal}") for deal in range(40)]
    assert win_rate(shares).low > 0.5
