"""Melds on the wire: on the table, and in a hand that is shown."""

from collections.abc import Mapping
from functools import lru_cache
from typing import cast

from chalicelib.api.games import result_shapes as wire
from chalicelib.rummy.cards import names
from chalicelib.rummy.judge import Grouping, Judge
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.variants.registry import judge_of


def meld_view(rules: Rules, meld_id: int, owner: int, meld: Meld) -> wire.Meld:
    return {**_cached_view(judge_of(rules), meld), "id": meld_id, "owner": owner}


def melds_view(rules: Rules, owners: tuple[int, ...], melds: tuple[Meld, ...]) -> list[wire.Meld]:
    judge = judge_of(rules)
    return [{**_cached_view(judge, meld), "id": index + 1, "owner": owners[index]} for index, meld in enumerate(melds)]


def held_melds_view(judge: Judge, grouping: Grouping) -> list[wire.HandMeld]:
    return [{**_view(judge, held.meld), "cards": names(held.cards)} for held in grouping.melds]


def showdown_view(judge: Judge, hand: Grouping) -> Mapping[str, object]:
    """Returns the fields of a `RoundSeat` in a game where melds stay in the hand."""
    return {
        "melds": held_melds_view(judge, hand),
        "laid_off": names(hand.laid_off),
        "deadwood": names(hand.deadwood),
        "deadwood_points": judge.points(hand.deadwood),
    }


def _view(judge: Judge, meld: Meld) -> wire.HandMeld:
    view: wire.HandMeld = {
        "kind": meld.kind,
        "cards": names(meld.cards),
        "points": judge.meld_points(meld),
        "jokers": [{"index": index, "stands_for": names(cards)} for index, cards in judge.wilds_in(meld)],
        "accepts": names(judge.accepts(meld)),
    }
    return cast(wire.HandMeld, {**view, **judge.meld_facts(meld)})


_cached_view = lru_cache(maxsize=4096)(_view)
"""Every answer repeats the whole table. Callers must not change the result."""
