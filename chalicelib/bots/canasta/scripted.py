"""The `easy` and `normal` players, who follow fixed rules and remember nothing."""

import random

from chalicelib.bots.canasta.plans import Plan, can_play_on
from chalicelib.bots.canasta.rivals import Rivals
from chalicelib.rummy.actions import DRAW_STOCK, PASS, Actions
from chalicelib.rummy.cards import JOKER, RANK, Card
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.canasta.judge import CARD_POINTS, THREE, WILDS, is_frozen
from chalicelib.rummy.variants.canasta.state import cards_drawn, must_take_pile

_NOTICES_THE_PILE = 0.6
_MINDS_ITS_PAIRS = 0.5
_PILE_FOR_A_CARD = 2
_PILE_FOR_A_WILD = 2
# What a discard costs, in cards lost to the other side with the pile.
_COST_OF_A_TWO = 7.0
_COST_OF_A_JOKER = 12.0
_COST_OF_A_PARTNER = 1.2
_COST_OF_A_LAY_OFF = 2.0
_COST_OF_A_BLACK_THREE = 0.4


def normal_move(view: SeatView) -> Actions:
    """Takes any pile that is not small, lays every natural card that it can, and spends wild cards on canastas."""
    rivals, plan = Rivals(view, None), Plan(view)
    if view.step == "draw":
        taking = next((each for each in plan.with_pile() if can_play_on(each) or way_out(each, rivals)), None)
        if taking is None or (view.stock_count and not _is_worth_taking(plan, taking)):
            return without_the_pile(view)
        plan = taking
    if out := way_out(plan, rivals):
        return finished(out)
    plan = _laying_most(plan)
    return plan.move(best_discards(plan, rivals)[0])


def easy_move(view: SeatView, rng: random.Random) -> Actions:
    """Often overlooks the pile, wastes wild cards on pairs, and gives little thought to a discard."""
    rivals, plan = Rivals(view, None), Plan(view)
    if view.step == "draw":
        taking = next(filter(can_play_on, plan.with_pile()), None)
        if taking is None or (rng.random() > _NOTICES_THE_PILE and view.stock_count):
            return without_the_pile(view)
        plan = taking
    if out := way_out(plan, rivals):
        return finished(out)
    plan = _laying_most(plan)
    plan = plan if plan.shortfall else plan.melding(fewest=2)
    naturals = [card for card in plan.discards if card not in WILDS]
    singles = [card for card in naturals if len(plan.held[RANK[card]]) == 1] if rng.random() < _MINDS_ITS_PAIRS else []
    return plan.move(rng.choice(singles or naturals or plan.discards))


def without_the_pile(view: SeatView) -> Actions:
    return (DRAW_STOCK,) if view.stock_count else (PASS,)


def may_leave_the_pile(view: SeatView) -> bool:
    return view.stock_count > 0 or not must_take_pile(view, view.seat, view.hand, view.discards)


def way_out(plan: Plan, rivals: Rivals) -> Plan | None:
    """Finds a way to go out that does not lose the game."""
    out = plan.going_out()
    return None if out is None or rivals.would_win_after(out) else out


def finished(going_out: Plan) -> Actions:
    return going_out.move(next(iter(going_out.discards), None))


def best_discards(plan: Plan, rivals: Rivals) -> list[Card]:
    """Orders the discards. A black three blocks the pile and a wild card freezes it, once it is large enough."""
    frozen, at_stake = is_frozen(plan.pile), len(plan.pile) + 1

    def cost(card: Card) -> float:
        rank = RANK[card]
        if card in WILDS:
            return (_COST_OF_A_JOKER if card == JOKER else _COST_OF_A_TWO) * (1 + frozen)
        if rank == THREE:
            return _COST_OF_A_BLACK_THREE
        use = _COST_OF_A_PARTNER * (len(plan.held[rank]) - 1) + _COST_OF_A_LAY_OFF * bool(plan.sizes[rank])
        return use + at_stake * rivals.chance_of_losing_the_pile(card, is_frozen=frozen) + CARD_POINTS[card] / 100

    return sorted(plan.discards, key=cost)


def _is_worth_taking(plan: Plan, taking: Plan) -> bool:
    """A small pile gives fewer new cards than the stock, and none that is wild."""
    wilds_spent = 0 if plan.shortfall else sum(taking.wilds_laid) - sum(plan.wilds_laid)
    least = _PILE_FOR_A_CARD * cards_drawn(len(plan.view.card_counts)) + _PILE_FOR_A_WILD * wilds_spent
    return len(plan.pile) >= least or taking.canastas > plan.canastas


def _laying_most(plan: Plan) -> Plan:
    opened = next(filter(can_play_on, plan.openings()), None) if plan.shortfall else plan
    return opened.laying_off().melding().completing() if opened else plan
