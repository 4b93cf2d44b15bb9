"""Seeded games over every variant, 2 to 6 seats and mixed options, played by erratic people and by bots."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalicelib.api.games.event_views import event_views
from chalicelib.api.games.rule_options import rules_view
from chalicelib.api.games.views import player_view, watcher_view
from chalicelib.api.play.routes import check_view
from chalicelib.common.refusals import Refusal
from chalicelib.games import coaching, play
from chalicelib.games.change import Change, Moment
from chalicelib.games.verifying import verify
from chalicelib.rummy.actions import DRAW_STOCK
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.storage.codec.games import read_game, write_game
from chalicelib.storage.codec.history import Commit, pack_events
from chalicelib.storage.codec.packing import pack, unpack
from chalicelib.storage.history import LoggedEvent
from tests.support.follower import Follower
from tests.support.players import all_cards, erratic_move, passive_move, seated
from tests.support.strategies import rngs, tables

MOST_ATTEMPTS = 20_000


def new_game(table, rng, bots=()):
    (rules, seats), moment = table, Moment(0, rng)
    return *seated(rules._replace(max_rounds=2), seats - len(bots), moment, bots, next_round="auto"), moment


def logged(change):
    first = change.game.event_seq - len(change.events) + 1
    return [LoggedEvent(seq, change.game.version, 0, event) for seq, event in enumerate(change.events, first)]


def attempt(game, seat, actions, moment):
    try:
        return play.make_move(game, seat, actions, moment)
    except Refusal as refusal:
        return refusal


def typed(events):
    return [(type(event), *event) for event in events]


@pytest.mark.parametrize("variant", REGISTRY)
@pytest.mark.parametrize(
    "bots", [(), ("hard",), *(pytest.param((level,), marks=pytest.mark.slow) for level in ("easy", "normal"))]
)
@settings(max_examples=10)
@given(st.data(), rngs)
def test_the_invariants_hold_through_a_whole_game(variant, bots, data, rng):
    game, events, moment = new_game(data.draw(tables([variant])), rng, bots)
    seats = len(game.seats)
    follower, change = Follower(variant, rules_view(game.rules)), Change(game, events)
    history = []
    for _ in range(MOST_ATTEMPTS):
        if isinstance(change, Change):
            game = change.game
            history += change.events
            assert not change.bot_failures
            assert typed(Commit(0, 0, 0, pack_events(change.events), None, None).events()) == typed(change.events)
            assert read_game(unpack(pack(write_game(game)))) == game
            for forms in zip(*(event_views(game, seat, logged(change)) for seat in range(seats)), strict=True):
                follower.follow(dict(enumerate(forms)))
            follower.assert_matches(player_view(game, "p0"))
            if game.is_over:
                break
            assert all_cards(game.round) == Counter(game.rules.deck())
            assert isinstance(attempt(game, game.round.turn, passive_move(game.view_on_turn()), moment), Change)
        actions = erratic_move(game.view_on_turn(), moment.rng)
        change = attempt(game, game.round.turn, actions, moment)
        check = play.check_move(game, game.round.turn, actions)
        if isinstance(change, Change):
            assert check.problem is None
            assert actions[0].type in game.variant.allowed(game.rules, game.round)
            assert change.game.version == game.version + 1
        else:
            assert (check.problem.code, check.problem.facts) == (change.code, change.facts)
    assert game.status == "finished"
    verify(game, history)
    assert game.last_round.number == 2 or game.result.reason in ("pool", "target_score")


def with_hidden_cards_changed(game, viewer, rng):
    """Deals anew all that the viewer cannot see, keeping each pile's size."""
    state = game.round
    hidden = [card for seat, hand in enumerate(state.hands) if seat != viewer for card in hand] + list(state.stock)
    rng.shuffle(hidden)
    hands = tuple(
        hand if seat == viewer else tuple(hidden.pop() for _ in hand) for seat, hand in enumerate(state.hands)
    )
    return game._replace(round=state._replace(hands=hands, stock=tuple(hidden)))


def what_comes_of(game, viewer, actions):
    """All that the viewer is told on trying these actions, short of cards that the rules then show them."""
    told = [player_view(game, f"p{viewer}", sort) for sort in ("suit", "rank", "melds")]
    told += [watcher_view(game), check_view(game.rules, play.check_move(game, viewer, actions))]
    if game.round.turn == viewer:
        told.append(coaching.hint(game, ()))
    outcome = attempt(game, viewer, actions, Moment(0, Random(0)))
    if isinstance(outcome, Refusal):
        return [*told, outcome.code, outcome.detail, outcome.facts]
    if outcome.game.last_round == game.last_round:
        others = [None, *(seat for seat in range(len(game.seats)) if seat != viewer or actions[-1] != DRAW_STOCK)]
        told += [event_views(outcome.game, seat, logged(outcome)) for seat in others]
        told.append(watcher_view(outcome.game))
    return told


@pytest.mark.parametrize("variant", REGISTRY)
@pytest.mark.parametrize("attempts", [80, pytest.param(250, marks=pytest.mark.slow)])
@settings(max_examples=8)
@given(st.data(), rngs)
def test_cards_hidden_from_a_viewer_change_nothing_that_the_viewer_is_told(variant, attempts, data, rng):
    game, _, moment = new_game(data.draw(tables([variant])), rng)
    seats, differed = len(game.seats), 0
    for _ in range(attempts):
        if game.is_over:
            break
        actions = erratic_move(game.view_on_turn(), rng)
        for viewer in {game.round.turn, rng.randrange(seats)}:
            twin = with_hidden_cards_changed(game, viewer, rng)
            differed += twin != game
            assert what_comes_of(twin, viewer, actions) == what_comes_of(game, viewer, actions)
        if isinstance(change := attempt(game, game.round.turn, actions, moment), Change):
            game = change.game
    assert differed
