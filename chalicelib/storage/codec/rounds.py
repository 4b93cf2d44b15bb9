"""The stored form of rules, and of a round of cards."""

from functools import lru_cache
from typing import Any

from chalicelib.rummy.judge import Showdown
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.state import Round
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.storage.codec.layout import Each, Layout, OneOf
from chalicelib.storage.codec.variants import CODECS
from chalicelib.storage.codec.variants.base import GROUPING, MELD

SCENARIO = Layout(Scenario, "hands discard stock melds opened scores turn", added=["wild_card"])
VARIANT_RECORD = OneOf(
    {3: Layout(Showdown, "hands dropped", nested={"hands": Each(GROUPING)})}, *(codec.records for codec in CODECS)
)
ROUND = Layout(
    Round,
    "hands stock discard melds owners opened seed dealer turn step taken barred idle_turns shuffles ending",
    added=["variant_state", "wild_card", "wishes"],
    stored_as={"variant_state": "own"},
    nested={"melds": Each(MELD), "variant_state": VARIANT_RECORD},
)

_BY_POSITION = (
    *("decks", "jokers", "hand_size", "opening_points", "ace_high", "ace_points", "joker_points", "joker_swap"),
    *("rediscard", "empty_stock", "scoring", "stalemate_turns", "target_score", "max_rounds"),
)


@lru_cache(maxsize=64)
def write_rules(rules: Rules) -> tuple[Any, ...]:
    """Stores the other options by name, and only while they differ from their declared defaults, as a `Layout` does."""
    values, defaults = rules.options() | {"edition": rules.edition}, _declared_defaults(rules.variant)
    by_position = [values.pop(name) for name in _BY_POSITION]
    by_name = tuple((name, value) for name, value in values.items() if value != defaults[name])
    return (*by_position, by_name) if by_name else tuple(by_position)


@lru_cache(maxsize=64)
def read_rules(variant: str, stored: tuple[Any, ...]) -> Rules:
    by_name = dict(*stored[len(_BY_POSITION) :])
    values = _declared_defaults(variant) | dict(zip(_BY_POSITION, stored, strict=False)) | by_name
    return REGISTRY[variant].defaults.with_options(values)


def _declared_defaults(variant: str) -> dict[str, Any]:
    """A variant's defaults may change in a later release, so what is stored never depends on them."""
    rules = REGISTRY[variant].defaults
    declared = Rules._field_defaults | getattr(rules.variant_options, "_field_defaults", {})
    return {name: declared.get(name) for name in (*rules.options(), "edition")}
