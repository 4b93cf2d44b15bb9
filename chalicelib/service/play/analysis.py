"""What a hand is worth, outside any game."""

from collections import Counter
from typing import NamedTuple

from chalicelib.common.refusals import invalid_field
from chalicelib.rummy.cards import NAMES, Cards
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.arranging import Arrangement, least_deadwood, most_valuable


class Analysis(NamedTuple):
    tidiest: Arrangement
    opening: Arrangement


def analyse(rules: Rules, cards: Cards) -> Analysis:
    if surplus := Counter(cards) - Counter(rules.deck()):
        raise invalid_field("cards", f"has {NAMES[min(surplus)]} more often than the deck of these rules holds it")
    return Analysis(least_deadwood(rules, cards), most_valuable(rules, cards))
