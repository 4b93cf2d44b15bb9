"""A held-out player of Indian Rummy. It races for a declaration whatever it holds, and drops a hopeless deal.

It keeps the hand that lacks the fewest cards and then has the most outs, and takes a discard only if one fewer is
lacking. A hopeless deal has no pure run and no wild card.
"""

import random

from chalicelib.bots.counting import unseen
from chalicelib.bots.indian.normal import normal_move
from chalicelib.bots.indian.routes import Routes
from chalicelib.bots.indian.turns import can_take, declaration, naturals, round_of, standing_of
from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions, discard
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.indian.hands import IndianJudge
from chalicelib.rummy.variants.indian.turn import DROP
from chalicelib.rummy.variants.registry import variant_of


def patient_indian_move(view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    judge = IndianJudge(view.rules, view.wild_card)
    if declaring := declaration(view, judge):
        return declaring
    if view.step == "draw":
        return _begin(view, judge)
    routes, live = Routes(judge, view.hand), unseen(view, memory)
    merits = {
        card: (-distance.missing, live.share(distance.outs), judge.card_points[card])
        for card in naturals(judge, view.hand)
        if (distance := routes.without(card))
    }
    return (discard(max(merits, key=merits.__getitem__)),) if merits else normal_move(view)


def _begin(view: SeatView, judge: IndianJudge) -> Actions:
    if can_take(view, judge):
        before, routes = Routes(judge, view.hand).without(None), Routes(judge, view.after_taking().hand)
        afters = [after.missing for card in naturals(judge, view.hand) if (after := routes.without(card))]
        if before and afters and min(afters) < before.missing:
            return (DRAW_DISCARD,)
    seats = round_of(view)
    is_hopeless = naturals(judge, view.hand) == view.hand and standing_of(judge, view.hand).runs_lacking == 2
    total = view.scores[view.seat] + seats.drop_cost(view.rules, view.seat)
    drops = is_hopeless and not seats.has_drawn[view.seat] and not variant_of(view.rules).is_out(view.rules, total)
    return (DROP,) if drops else (DRAW_STOCK,)
