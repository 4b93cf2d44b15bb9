"""Seeded tables and players for tests that drive the game without HTTP."""

from collections import Counter

from chalicelib.bots.players import family_of
from chalicelib.common.refusals import Refusal
from chalicelib.games import lobby
from chalicelib.games.game import Person, TableSettings
from chalicelib.games.setups import Setup
from chalicelib.rummy import actions
from chalicelib.rummy.cards import JOKER
from chalicelib.rummy.events import ends_turn
from chalicelib.rummy.melds import accepts, jokers_in
from chalicelib.rummy.moves import play
from chalicelib.rummy.variants.gin.turn import knock
from chalicelib.rummy.variants.indian.turn import DROP, declare
from chalicelib.rummy.variants.registry import variant_of


def seated(rules, people, moment, bots=(), **settings):
    """Opens a table and fills it. Returns the game and its events."""
    setup = Setup(rules, TableSettings(people + len(bots), **settings), tuple(bots))
    game, events, _ = lobby.open_table(setup, [Person("p0", "P0")], moment)
    for number in range(1, people):
        game, more, _ = lobby.join(game, Person(f"p{number}", f"P{number}"), moment)
        events = [*events, *more]
    return game, events


def all_cards(state):
    aside = () if state.wild_card is None else (state.wild_card,)
    piles = (*state.hands, state.stock, state.discard, aside, *(meld.cards for meld in state.melds))
    piles += getattr(state.variant_state, "red_threes", ())
    return Counter(card for pile in piles for card in pile)


def normal_move(view):
    return family_of(view.rules).normal(view)


def passive_move(view):
    return variant_of(view.rules).passive_move(view)


def late_move(view):
    return variant_of(view.rules).late_move(view)


def erratic_move(view, rng):
    """Sometimes sound, sometimes passive, and often a guess that may well be illegal."""
    roll = rng.random()
    if roll < 0.4:
        return normal_move(view)
    if roll < 0.5:
        return passive_move(view)
    return tuple(action for _ in range(rng.choice([1, 1, 2, 3])) for action in _guess(view, rng))


def any_legal_move(rules, state, rng):
    """Erratic moves, joined until they end the turn or draw from the stock."""
    whole = ()
    while True:
        move = erratic_move(variant_of(rules).view_on_turn(rules, state, (0,) * len(state.hands)), rng)
        try:
            state, events = play(rules, state, move)
        except Refusal:
            continue
        whole += move
        if state.ending or move[-1] == actions.DRAW_STOCK or ends_turn(events[-1]):
            return whole


def _guess(view, rng):
    card = rng.choice(view.hand) if rng.random() < 0.9 else rng.randrange(JOKER + 1)
    meld_id, end = rng.randint(0, len(view.melds) + 1), rng.choice(["low", "high"])
    guesses = [
        [actions.DRAW_STOCK],
        [actions.DRAW_DISCARD],
        [actions.PUT_BACK],
        [actions.discard(card)],
        [actions.meld(tuple(rng.choices(view.hand, k=3)))],
        [actions.lay_off(meld_id, (card,), end)],
        [rng.choice([actions.PASS, knock(card), knock(None), declare(card)])],
        [DROP if rng.random() < 0.2 else actions.PASS],
    ]
    for depth, deepest in enumerate(reversed(view.discards), 1):
        fits = [number for number, meld in enumerate(view.melds, 1) if deepest in accepts(view.rules, meld)]
        guesses += [[actions.draw_discards(depth), actions.lay_off(number, (deepest,))] for number in fits]
    guesses.append([actions.draw_discards(rng.randint(1, view.discard_count + 1))])
    for number, meld in enumerate(view.melds, 1):
        guesses += [[actions.lay_off(number, (fit,), end)] for fit in accepts(view.rules, meld) if fit in view.hand]
        for _, stood_for in jokers_in(meld):
            replay = actions.lay_off(meld_id, (JOKER,), end)
            guesses += [[actions.swap_joker(number, fit), replay] for fit in stood_for if fit in view.hand] * 3
    return rng.choice(guesses)
