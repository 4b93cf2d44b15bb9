"""What a hand of Contract Rummy can put on the table in this turn."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from chalicelib.rummy.actions import MOST_ACTIONS, Action, Actions, discard, lay_off, meld, swap_joker
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.judge import Judge
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.contract.grouping import lay_downs, lay_off_choices
from chalicelib.rummy.variants.contract.routes import Prospect, prospect_of
from chalicelib.rummy.variants.contract.state import contract_round
from chalicelib.rummy.variants.registry import judge_of

_MOST_LAY_OFFS = MOST_ACTIONS - 2
"""The draw and the discard are actions too."""


class Plan(NamedTuple):
    actions: Actions
    left: Cards
    """Sorted."""
    table: tuple[Meld, ...]
    has_opened: bool

    @property
    def goes_out(self) -> bool:
        return len(self.left) <= 1

    def move(self, card: Card | None) -> Actions:
        return self.actions if card is None else (*self.actions, discard(card))


def plans_of(view: SeatView) -> list[Plan]:
    """Lists the ways to lay all that can be laid, the one that leaves least first. There is at least one."""
    judge, own = judge_of(view.rules), contract_round(view)
    plan = Plan((), view.hand, view.melds, view.opened[view.seat])
    if plan.has_opened:
        return [plan if own.has_just_opened else _laying_off(judge, plan)]
    ways = [([held.meld for held in way.melds], way.deadwood) for way in lay_downs(judge, own.contract, view.hand)]
    return [
        Plan(tuple(meld(each.cards, each.kind) for each in melds), left, (*view.melds, *melds), True)
        for melds, left in ways
    ] or [plan]


def prospect(view: SeatView, hand: Cards) -> Prospect:
    return prospect_of(contract_round(view).contract, tuple(sorted(hand)))


def helps(view: SeatView, card: Card) -> bool:
    """Says whether the card brings the contract nearer or, once that is laid, has a place on the table."""
    if view.opened[view.seat]:
        return card == JOKER or bool(BIT[card] & fitting(judge_of(view.rules), view.melds))
    now = prospect(view, view.hand)
    return card == JOKER or (now.missing > 0 and bool(BIT[card] & now.outs()))


def fitting(judge: Judge, table: Iterable[Meld]) -> int:
    """Returns a mask of the cards that could be laid off, or swapped for a joker."""
    mask = 0
    for each in table:
        mask |= _fitting(judge, each)
    return mask


@lru_cache(maxsize=1024)
def _fitting(judge: Judge, target: Meld) -> int:
    return mask_of(judge.accepts(target)) | mask_of(card for _, cards in judge.wilds_in(target) for card in cards)


def _laying_off(judge: Judge, plan: Plan) -> Plan:
    """Swaps first, since each joker that it wins may lead to another card, unless such a joker would find no place."""
    unswapped = plan
    for index, target in enumerate(plan.table):
        for _, cards in judge.wilds_in(target):
            if cards and cards[0] in plan.left:
                plan = _after(plan, swap_joker(index + 1, cards[0]), judge.swapped(plan.table[index], cards[0]))
    plan = _without_swaps(judge, plan)
    return _without_swaps(judge, unswapped) if JOKER in plan.left else plan


def _without_swaps(judge: Judge, plan: Plan) -> Plan:
    while len(plan.actions) < _MOST_LAY_OFFS:
        for index, cards in lay_off_choices(judge, plan.table, plan.left):
            if isinstance(longer := judge.extended(plan.table[index], cards), Meld):
                plan = _after(plan, lay_off(index + 1, cards), longer)
                break
        else:
            break
    return plan


def _after(plan: Plan, action: Action, changed: object) -> Plan:
    assert isinstance(changed, Meld)
    left = without(plan.left, action.cards) + (JOKER,) * (action.type == "swap_joker")
    table = (*plan.table[: action.meld_id - 1], changed, *plan.table[action.meld_id :])
    return Plan((*plan.actions, action), left, table, True)
