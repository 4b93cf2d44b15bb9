"""Random tables from the whole range of legal options."""

import random
from collections.abc import Sequence

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.rules import HOUSE_RULES, MAX_SEATS, MIN_SEATS, Option, Rules
from chalicelib.rummy.variants.registry import OPTIONS, REGISTRY, choose_rules, variant_of


def random_table_of(name: str, rng: random.Random) -> tuple[Rules, int]:
    """Playable rules of this variant, a third of the time its defaults, and a number of seats."""
    variant, share = REGISTRY[name], rng.choice([0, 0.3, 0.7])
    while True:
        seats = rng.choice(variant.seat_counts)
        changes = {option: rng.choice(_values(OPTIONS[option])) for option in variant.options if rng.random() < share}
        try:
            rules = choose_rules(name, changes, seats)
            variant.require_playable(rules, seats)
        except Refusal:
            continue
        return rules, seats


def random_table(rng: random.Random) -> tuple[Rules, int]:
    """Playable rules of Basic or Rommé with every first option drawn anew, and a number of seats."""
    while True:
        seats = rng.randint(MIN_SEATS, MAX_SEATS)
        rules = Rules(
            decks=rng.randint(1, 3),
            jokers=rng.randint(0, 8),
            hand_size=rng.choice([None, rng.randint(3, 15), rng.randint(3, 15)]),
            opening_points=rng.choice([0, 30, rng.randint(1, 60)]),
            ace_high=rng.random() < 0.5,
            ace_points=rng.choice([1, 11, rng.randint(1, 25)]),
            joker_points=rng.choice([15, 20, rng.randint(0, 100)]),
            joker_swap=rng.random() < 0.5,
            rediscard=rng.random() < 0.5,
            empty_stock="turn_over" if rng.random() < 0.5 else "reshuffle",
            scoring="bounty" if rng.random() < 0.5 else "penalty",
            stalemate_turns=rng.choice([100, rng.randint(10, 500)]),
            target_score=rng.choice([None, 100, rng.randint(1, 10_000)]),
        )
        try:
            rules = with_random_house_rules(rules, rng)
            variant_of(rules).require_playable(rules, seats)
        except Refusal:
            continue
        return rules, seats


def with_random_house_rules(rules: Rules, rng: random.Random) -> Rules:
    """None in a third of all cases. They come from the declaration, so a new one is tried too. Raises a Refusal."""
    share = rng.choice([0, 0.3, 0.7])
    changes = {name: rng.choice(_values(OPTIONS[name])) for name in HOUSE_RULES if rng.random() < share}
    chosen = {name: getattr(rules, name) for name in variant_of(rules).options}
    return choose_rules(rules.variant, chosen | changes)


def _values(option: Option) -> Sequence[object]:
    low, high = option.about.low, option.about.high
    return range(low, high + 1) if low is not None and high is not None else option.choices or (False, True)
