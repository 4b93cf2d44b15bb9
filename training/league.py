"""The tables at which each game is practised, and the opponents there. The arena's `patient` players are held out."""

import random
from collections.abc import Callable, Mapping
from typing import NamedTuple

from benchmarks.arena.baseline import baseline_move
from benchmarks.arena.options import random_table_of
from benchmarks.arena.table import PLAYERS, Player
from chalicelib.games.setups import standard_rules
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.variants.contract.state import CONTRACTS
from chalicelib.rummy.variants.registry import REGISTRY
from training.styles import random_collector, random_holder, random_knocker

PAST_SELF = "past"
STYLES: Mapping[str, Callable[[random.Random], Player]] = {
    "easy": lambda _: PLAYERS["easy"],
    "normal": lambda _: PLAYERS["normal"],
    "baseline": lambda _: baseline_move,
    "holder": random_holder,
    "collector": random_collector,
    "knocker": random_knocker,
}
_LONGEST_IDLING = 60
"""In turns. An untrained player would otherwise spend most of its time in rounds that go nowhere."""
_LARGEST_JOKER = 30


class League(NamedTuple):
    steps: int
    opponents: Mapping[str, float]
    """The share of each style, and of `PAST_SELF`."""
    variants: tuple[str, ...]
    """The games that the weights serve. One is drawn for each table."""
    rounds: int = 600
    """In each step. Every step learns from the earlier ones too, so a long run is quicker in larger steps."""
    crowd_rounds: int = 1
    """How many rounds a table of three or more plays. A table of two plays a whole match."""


LEAGUES = {
    "basic": League(
        85, {"holder": 0.58, "baseline": 0.24, "collector": 0.06, "normal": 0.08, PAST_SELF: 0.04}, ("basic",), 1200
    ),
    "romme": League(
        100,
        {"holder": 0.5, "baseline": 0.32, "normal": 0.13, PAST_SELF: 0.05},
        (*["romme"] * 5, "kalooki"),
        crowd_rounds=4,
    ),
    "gin": League(100, {"knocker": 0.9, "normal": 0.05, PAST_SELF: 0.05}, ("gin",), 1200),
    "rummy500": League(40, {"normal": 0.6, "easy": 0.1, PAST_SELF: 0.3}, ("rummy500",), crowd_rounds=6),
    "indian": League(80, {"normal": 0.65, "easy": 0.05, PAST_SELF: 0.3}, ("indian",)),
    "canasta": League(40, {"normal": 0.5, "easy": 0.05, PAST_SELF: 0.45}, ("canasta",), crowd_rounds=3),
    "contract": League(70, {"normal": 0.9, "easy": 0.05, PAST_SELF: 0.05}, ("contract",), 1600, crowd_rounds=6),
}
"""By the name of the weights."""


def practice_table(league: League, rng: random.Random) -> tuple[Rules, int]:
    """Mostly a quick match for two, but other seats and options too, since the weights serve every table."""
    name, luck = rng.choice(league.variants), rng.random()
    variant = REGISTRY[name]
    if luck < 0.1:
        rules, seats = random_table_of(name, rng)
        rules = rules._replace(joker_points=min(rules.joker_points, _LARGEST_JOKER))
        if name == "indian":  # Its stakes follow from the options, so the forecast is always of the usual penalties.
            rules = rules._replace(variant_options=variant.defaults.variant_options)
    else:
        seats = variant.seats_for(min(rng.choice([3, 4, 4, 5, 6]), variant.seat_counts[-1])) if luck < 0.3 else 2
        rules = standard_rules(name, seats)
        if luck > 0.92 and "all_at_once_multiplier" in variant.options:
            rules = rules._replace(all_at_once_multiplier=2)
    if name == "contract":  # A table plays one round, and its longest contracts idle for many turns.
        number = rng.randint(1, len(CONTRACTS))
        options = {"first_contract": number, "last_contract": number, "stalemate_turns": 40 * seats}
        return rules._replace(decks=max(rules.decks, 2)).with_options(options), seats
    return rules._replace(stalemate_turns=min(rules.stalemate_turns, _LONGEST_IDLING)), seats
