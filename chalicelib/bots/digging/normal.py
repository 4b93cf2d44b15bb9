"""The `normal` player: digs for a meld, and lays all it can."""

from chalicelib.bots.laying.normal import discard_choices
from chalicelib.bots.planner import Plan, Position, best_plan
from chalicelib.rummy.actions import DRAW_STOCK, PASS, Actions, discard, draw_discards
from chalicelib.rummy.solver.search import fewest_cards
from chalicelib.rummy.state import SeatView


def normal_move(view: SeatView) -> Actions:
    rules = view.rules._replace(taken_discard="always")
    if view.step == "play":
        return _finish(view, best_plan(Position(rules, view.hand, view.melds, True), fewest_cards(rules)))
    digs = []
    for depth in range(1, min(len(view.discards), 10) + 1):
        taken = view.discards[-depth:]
        plan = best_plan(Position(rules, (*view.hand, *taken), view.melds, True, taken[0]), fewest_cards(rules))
        if plan.lays_cards:
            digs.append((len(plan.left), depth, plan))
    if not digs:
        return (DRAW_STOCK if view.stock_count else PASS,)
    _, depth, plan = min(digs)
    return (draw_discards(depth), *_finish(view, plan))


def _finish(view: SeatView, plan: Plan) -> Actions:
    if not plan.left:
        return plan.actions()
    return (*plan.actions(), discard(max(discard_choices(view, plan.left), key=view.rules.card_points.__getitem__)))
