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
from chalicelib.bots.players import choose_move
from chalicelib.common.refusals import Refusal
from chalicelib.games import coaching, play
from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.flow import apply_actions
from chalicelib.games.game import Game, Seat, TableSettings
from chalicelib.games.rounds import end_round, start_round
from chalicelib.games.setups import standard_rules
from chalicelib.games.verifying import verify
from chalicelib.rummy.events import public
from chalicelib.rummy.variants.canasta.judge import RED_THREES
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
    if rules.variant == "contract":
        options = rules.options()
        rules = rules.with_options({"last_contract": min(options["first_contract"] + 1, options["last_contract"])})
    return *seated(rules._replace(max_rounds=2), seats - len(bots), moment, bots, next_round="auto"), moment


def logged(change):
    first = change.game.event_seq - len(change.events) + 1
    return [LoggedEvent(seq, change.game.version, 0, event) for seq, event in enumerate(change.events, first)]


def attempt(game, seat, actions, moment):
    try:
        return play.make_move(game, seat, actions, moment)
    except Refusal as refusal:
        return refusal


def with_a_wish(game, rng):
    """Where discards can be bought, a seat wishes for some cards, and often for the one on offer."""
    state = game.round
    if not state.wishes:
        return game
    cards = {*rng.sample(range(53), 5), *state.discard[-1:][: rng.randrange(2)]}
    return game._replace(round=state.with_wishes(rng.randrange(len(state.hands)), tuple(sorted(cards))))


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
        game, actions = with_a_wish(game, rng), erratic_move(game.view_on_turn(), moment.rng)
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
    assert game.last_round.number == 2 or game.result.reason in ("pool", "target_score", "last_contract")


@pytest.mark.parametrize("variant", ["canasta", "contract"])
@pytest.mark.parametrize("rounds", [15, pytest.param(1000, marks=pytest.mark.slow)])
def test_the_scores_of_computer_players_agree_with_an_independent_count(variant, rounds):
    rng, endings = Random(rounds), Counter()
    while endings.total() < rounds:
        seats = rng.choice(REGISTRY[variant].seat_counts)
        bots = tuple(Seat(None, "", rng.choice(["easy", "normal", "normal"])) for _ in range(seats))
        table = Game("", standard_rules(variant, seats), TableSettings(seats), bots, "", "", 0, 0)
        draft = Draft(table, Moment(0, rng))
        while endings.total() < rounds and not table.variant.limit_reached(
            table.rules, draft.game.scores, draft.game.round_number or 1
        ):
            start_round(draft)
            play_round_out(draft)
            endings[draft.game.last_round.reason] += 1
        follower, events = Follower(variant, rules_view(table.rules)), logged(draft.commit())
        for forms in zip(*(event_views(draft.game, seat, events) for seat in range(seats)), strict=True):
            follower.follow(dict(enumerate(forms)))
        assert tuple(follower.scores[seat] for seat in range(seats)) == draft.game.scores
    assert endings["stalemate"] < 0.05 * rounds


def play_round_out(draft):
    while not (game := draft.game).round.ending:
        apply_actions(draft, choose_move(game.seats[game.round.turn].bot, game.view_on_turn(), None, draft.rng))
    end_round(draft)
    assert not draft.bot_failures


def with_hidden_cards_changed(game, viewer, rng):
    """Deals anew all that the viewer cannot see, keeping each pile's size.

    What the table would see on the next draw stays: where Canasta's red threes lie, and who wishes for the discard.
    """
    state = game.round
    fixed = RED_THREES if game.rules.variant == "canasta" else ()
    others = [hand for seat, hand in enumerate(state.hands) if seat != viewer]
    hidden = [card for cards in (*others, state.stock) for card in cards if card not in fixed]
    rng.shuffle(hidden)
    hands = tuple(
        hand if seat == viewer else tuple(hidden.pop() for _ in hand) for seat, hand in enumerate(state.hands)
    )
    stock = tuple(card if card in fixed else hidden.pop() for card in state.stock)
    wishes = tuple(
        cards if seat == viewer else tuple(card for card in cards if card == state.discard_top)
        for seat, cards in enumerate(state.wishes)
    )
    return game._replace(round=state._replace(hands=hands, stock=stock, wishes=wishes))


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
        drew = {event.seat for event in outcome.events if public(event) != event}
        others = [None, *(seat for seat in range(len(game.seats)) if seat not in drew)]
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
        game, actions = with_a_wish(game, rng), erratic_move(game.view_on_turn(), rng)
        for viewer in {game.round.turn, rng.randrange(seats)}:
            twin = with_hidden_cards_changed(game, viewer, rng)
            differed += twin != game
            assert what_comes_of(twin, viewer, actions) == what_comes_of(game, viewer, actions)
        if isinstance(change := attempt(game, game.round.turn, actions, moment), Change):
            game = change.game
    assert differed
