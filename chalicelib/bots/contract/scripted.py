"""The `easy` and `normal` players, who follow fixed rules and remember nothing."""

import random

from chalicelib.bots.contract.plans import Plan, fitting, helps, plans_of, prospect
from chalicelib.bots.counting import Supply, unseen
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, PASS, Actions
from chalicelib.rummy.cards import JOKER, Card
from chalicelib.rummy.masks import BIT
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.registry import judge_of

_NOTICES_THE_DISCARD = 0.5
_NOTICES_A_BARGAIN = 0.3
_CHANCE_FOR_A_POINT = 0.0005
_CHANCE_FOR_A_LAY_OFF = 0.03
"""What these are worth in a discard, in the chance of drawing a card that helps."""


def normal_move(view: SeatView) -> Actions:
    """Takes or buys each discard that helps, and lays all it can."""
    if view.step != "play":
        assert view.discard_top is not None
        return _drawing(view, takes=helps(view, view.discard_top))
    plan = plans_of(view)[0]
    return plan.move(next(iter(best_discards(view, plan, unseen(view, None))), None))


def easy_move(view: SeatView, rng: random.Random) -> Actions:
    """Often overlooks a discard, and throws any card that it can spare."""
    if view.step != "play":
        assert view.discard_top is not None
        notices = rng.random() < (_NOTICES_A_BARGAIN if view.step == "buy" else _NOTICES_THE_DISCARD)
        return _drawing(view, takes=notices and helps(view, view.discard_top))
    plan = plans_of(view)[0]
    return plan.move(rng.choice(spare_cards(view, plan)) if plan.left else None)


def spare_cards(view: SeatView, plan: Plan) -> list[Card]:
    """Lists the discards that set the contract no further back, with a joker only if there is no other."""
    naturals = [card for card in dict.fromkeys(plan.left) if card != JOKER]
    spare = naturals if plan.has_opened else list(filter(prospect(view, plan.left).can_spare, naturals))
    return spare or naturals or list(plan.left[:1])


def best_discards(view: SeatView, plan: Plan, supply: Supply) -> list[Card]:
    """Orders the spare cards. One that fits the table is kept, to be laid off later and to deny it to the others."""
    on_table = fitting(judge_of(view.rules), plan.table)
    ahead = None if plan.has_opened else prospect(view, plan.left)

    def merit(card: Card) -> float:
        chance = supply.share(ahead.outs(without=card)) if ahead else 0
        fits = bool(BIT[card] & on_table)
        return chance + _CHANCE_FOR_A_POINT * view.rules.card_points[card] - _CHANCE_FOR_A_LAY_OFF * fits

    return sorted(spare_cards(view, plan), key=merit, reverse=True)


def _drawing(view: SeatView, *, takes: bool) -> Actions:
    return (DRAW_DISCARD,) if takes else (PASS,) if view.step == "buy" else (DRAW_STOCK,)
