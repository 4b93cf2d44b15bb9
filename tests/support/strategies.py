"""Hypothesis strategies. Options come from their declaration, so a new one is tried without a change here."""

from random import Random

from hypothesis import assume, reject
from hypothesis import strategies as st

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.cards import JOKER, RANK, SUIT, card_of, without
from chalicelib.rummy.melds import read_meld
from chalicelib.rummy.rules import VARIANTS
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.registry import OPTIONS, REGISTRY, choose_rules, variant_of

# Hypothesis also tries numbers that it finds in the modules loaded so far. None fits these, so every run is the same.
seeds = st.binary(min_size=32, max_size=32)
rngs = seeds.map(Random)

_LENGTH_OF_PLAY = {"stalemate_turns": st.sampled_from([10, 30]), "target_score": st.none(), "max_rounds": st.none()}
_SMALL_POOL = st.integers(1, 120)


def _values(option):
    if option.name == "pool":
        return _SMALL_POOL
    if option.type is int:
        return st.integers(option.about.low, option.about.high)
    return st.sampled_from(option.choices) if option.choices else st.booleans()


@st.composite
def any_rules(draw, variants=tuple(VARIANTS), **fixed):
    """A variant with about half of its options changed. It may deal too many cards for a table."""
    changes = {name: draw(values) for name, values in (_LENGTH_OF_PLAY | fixed).items()}
    variant = draw(st.sampled_from(variants))
    changes = {name: value for name, value in changes.items() if name in REGISTRY[variant].options}
    for name in REGISTRY[variant].options:
        if name not in changes and draw(st.booleans()):
            changes[name] = draw(_values(OPTIONS[name]))
    for name in list(changes):
        if changes[name] and (needed := OPTIONS[name].about.needs):
            changes[needed] = True
    return choose_rules(variant, changes)


@st.composite
def tables(draw, variants=tuple(VARIANTS), **fixed):
    """Playable rules, and a number of seats."""
    rules = draw(any_rules(variants, **fixed))
    seats = draw(st.sampled_from(variant_of(rules).seat_counts))
    try:
        variant_of(rules).require_playable(rules, seats)
    except Refusal:
        reject()
    return rules, seats


@st.composite
def crowded_cards(draw, rules):
    """The deck's cards of a few neighbouring ranks, shuffled, so that melds overlap and twins are common."""
    lowest, span, suits = (
        draw(st.integers(0, 12)),
        draw(st.integers(3, 8)),
        draw(st.sets(st.integers(0, 3), min_size=1)),
    )
    ranks = {(lowest + step) % 13 + 1 for step in range(span)}
    cards = [card for card in rules.deck() if card == JOKER or (RANK[card] in ranks and SUIT[card] in suits)]
    return draw(rngs).sample(cards, len(cards))


@st.composite
def crowded_hands(draw, most_cards, fewest_cards=3):
    """Rules, and a hand."""
    rules = draw(any_rules())
    return rules, tuple(draw(crowded_cards(rules))[: most_cards - draw(st.integers(0, most_cards - fewest_cards))])


@st.composite
def crowded_turns(draw, most_cards):
    """Rules, and a round in the draw step whose hand has much to do with the table."""
    rules, rng, table = draw(any_rules()), draw(rngs), []
    cards = draw(crowded_cards(rules))
    for _ in range(rng.randint(0, 12)):
        group = rng.sample(cards, min(len(cards), rng.randint(3, 4)))
        if len(table) < 3 and (found := read_meld(rules, group)):
            table.append(found)
            cards = list(without(cards, group))
    assume(len(cards) > 3)
    hands = (tuple(cards[3 : 3 + rng.randint(1, most_cards - 1)]), (cards[0],))
    opened = (rules.opening_points == 0 or draw(st.booleans()), True)
    return rules, Round(hands, (cards[1],), (cards[2],), tuple(table), (1,) * len(table), opened, b"", 1, 0)


@st.composite
def laid_melds(draw):
    """Rules, and a meld of any length with jokers in any places."""
    rules, suit, low = draw(any_rules()), draw(st.integers(0, 3)), draw(st.integers(1, 13))
    if draw(st.booleans()):
        cards = [card_of(rank, suit) for rank in range(low, low + draw(st.integers(3, 14)))]
    else:
        cards = [card_of(low, each) for each in draw(st.sets(st.integers(0, 3), min_size=3))]
    wild = draw(st.sets(st.integers(0, len(cards) - 1), max_size=3))
    meld = read_meld(rules, [JOKER if place in wild else card for place, card in enumerate(cards)])
    assume(meld)
    return rules, meld
