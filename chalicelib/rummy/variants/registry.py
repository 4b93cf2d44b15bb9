"""The variants by name, and the rules that a table chooses from one."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from chalicelib.common.refusals import invalid_field
from chalicelib.rummy.cards import Card
from chalicelib.rummy.judge import Judge
from chalicelib.rummy.rules import MIN_SEATS, SHARED_OPTIONS, Rules, options_declared_by
from chalicelib.rummy.variant import Variant
from chalicelib.rummy.variants import canasta, classic, contract, gin, indian, rummy500

REGISTRY: dict[str, Variant] = {
    variant.defaults.variant: variant
    for variant in (
        classic.Basic(),
        classic.Romme(),
        gin.Gin(),
        rummy500.Rummy500(),
        indian.Indian(),
        classic.Kalooki(),
        contract.ContractRummy(),
        canasta.Canasta(),
    )
}
OPTIONS = SHARED_OPTIONS | {
    name: option
    for variant in REGISTRY.values()
    if variant.defaults.variant_options
    for name, option in options_declared_by(type(variant.defaults.variant_options)).items()
}
"""The options of all games together, as a request may hold them."""


def variant_of(rules: Rules) -> Variant:
    return REGISTRY[rules.variant]


@lru_cache(maxsize=256)
def judge_of(rules: Rules, wild_card: Card | None = None) -> Judge:
    """Returns the variant's judge. A judge keeps no state, so tables with the same rules share one."""
    return variant_of(rules).judge(rules, wild_card)


def in_latest_edition(rules: Rules) -> Rules:
    """Returns the rules that a new table with the same options would have."""
    return rules._replace(edition=variant_of(rules).defaults.edition)


def choose_rules(name: str, changes: Mapping[str, Any], seat_count: int = MIN_SEATS) -> Rules:
    """Returns the variant's rules with these options changed, or raises a Refusal that names the one at fault."""
    variant = REGISTRY[name]
    for option in changes:
        if option not in variant.options:
            *first, last = (other for other, each in REGISTRY.items() if option in each.options)
            others = f"{', '.join(first)} and {last}" if first else last
            raise invalid_field(f"rules.{option}", f"is an option of {others}, not of {name}")
    rules = variant.defaults_for(seat_count).with_options(changes)
    for option, value in changes.items():
        needed = OPTIONS[option].about.needs
        if needed and value and not rules.options()[needed]:
            raise invalid_field(f"rules.{option}", f"needs {needed}")
    return rules.with_options({**variant.implied_options(rules), **changes})
