import random

import pytest

from benchmarks.arena.contest import mirrored_share, win_rate
from benchmarks.arena.soak import soak
from benchmarks.arena.table import PLAYERS, play_round
from chalicelib.bots.coach import judge
from chalicelib.bots.players import choose_move
from chalicelib.games.setups import standard_rules
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, discard
from chalicelib.rummy.cards import NAMES, parse_card, parse_cards, without
from chalicelib.rummy.moves import play
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.variants.canasta.judge import RED_THREES
from chalicelib.rummy.variants.registry import REGISTRY
from tests.support.positions import LEVELS

VARIANT = REGISTRY["canasta"]
RULES = standard_rules("canasta", 4)
LONG_PILE = "4C 5C 6C 7C 8C 4D 5D 6D 7D 8D 4H 5H 6H 7H 8H 4S 5S 6S"
KINGS = "KC KC KD KD KH KH KS"


def position(hand, *, ours=(), theirs=(), pile="4C", step="play", scores=(0, 0)):
    """Seat 0 is on turn at a table of four. Its partner laid `ours`."""
    melds = (*((2, parse_cards(cards)) for cards in ours), *((1, parse_cards(cards)) for cards in theirs))
    shown = [*parse_cards(hand), *parse_cards(pile), *(card for _, cards in melds for card in cards)]
    rest = [card for card in without(tuple(RULES.deck()), shown) if card not in RED_THREES]
    random.Random(0).shuffle(rest)
    hands = (parse_cards(hand), *(tuple(rest[start : start + 8]) for start in (0, 8, 16)))
    scenario = Scenario(hands, parse_cards(pile), tuple(rest[24:]), melds, scores=scores * 2)
    return VARIANT.stack(RULES, 4, scenario, b"")._replace(step=step)


def move_of(level, state, scores=(0, 0)):
    return choose_move(level, VARIANT.view_on_turn(RULES, state, scores * 2), None, random.Random(0))


def thrown_by(level, state):
    return NAMES[move_of(level, state)[-1].cards[0]]


def test_rounds_over_mixed_options_finish_without_an_illegal_move():
    assert {soak("canasta", f"test:{number}") for number in range(15)} <= {"out", "stock_out"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [1, 2, 40, 90])
def test_a_bot_plays_out_a_hand_of_any_size(level, size):
    rng = random.Random(size)
    deck = [card for card in rng.sample(RULES.deck(), 108) if card not in RED_THREES]
    scenario = Scenario((tuple(deck[:size]), tuple(deck[90:95])), tuple(deck[95:97]), tuple(deck[97:]))
    state = VARIANT.stack(RULES, 2, scenario, b"")
    assert play_round(RULES, state, [PLAYERS[level]] * 2, (0, 0), rng).ending


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_takes_a_long_pile_even_when_it_is_frozen(level):
    state = position("QC QD AC AD AH 9S JS", pile=f"2C {LONG_PILE} QH", step="draw")
    assert move_of(level, state)[0] == DRAW_DISCARD
    assert move_of(level, position("QC JK AC AD AH 9S JS", pile=f"2C {LONG_PILE} QH", step="draw")) == (DRAW_STOCK,)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_completes_its_partners_canasta(level):
    state = position("KS 9C JD 4H 6S", ours=["KC KC KD KD KH KH"])
    assert len(play(RULES, state, move_of(level, state))[0].melds[0].cards) == 7


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_blocks_a_long_pile_with_a_black_three(level):
    state = position("3S QC JD 9H", ours=["AC AD AH"], theirs=["QD QH QS", "JC JH JS", "9C 9D 9S"], pile=LONG_PILE)
    assert thrown_by(level, state) == "3S"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_freezes_a_long_pile_that_any_other_discard_would_give_away(level):
    state = position("2S QC JD 9H", ours=["AC AD AH"], theirs=["QD QH QS", "JC JH JS", "9C 9D 9S"], pile=LONG_PILE)
    assert thrown_by(level, state) == "2S"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_goes_out_to_win_the_game_but_not_to_lose_it(level):
    def ending(scores):
        state = position("9C 9D 9H 5S", ours=[KINGS], theirs=["QC QC QD QD QH QH QS"], scores=scores)
        return play(RULES, state, move_of(level, state, scores))[0].ending

    assert (ending((4900, 1000)), ending((1000, 4900))) == ("out", None)


def test_the_coach_names_a_pile_that_was_given_away():
    state = position("3S QC JD 9H", ours=["AC AD AH"], theirs=["QD QH QS"], pile=LONG_PILE)
    judged = judge(VARIANT.view_on_turn(RULES, state, (0,) * 4), None, (discard(parse_card("QC")),))
    assert (judged.verdict, judged.reason.code) == ("blunder", "fed_their_meld")


@pytest.mark.slow
@pytest.mark.parametrize(("player", "opponent"), [("hard", "normal"), ("normal", "easy")])
def test_each_level_beats_the_one_below(player, opponent):
    shares = [mirrored_share(RULES, 2, PLAYERS[player], PLAYERS[opponent], f"test:{n}") for n in range(12)]
    assert win_rate(shares).low > 0.5
