"""What `hard` weighs in Contract Rummy: the draw, how to lay the contract, and the discard."""

from functools import cached_property

from chalicelib.bots.contract.features import Outlook
from chalicelib.bots.contract.plans import Plan, helps, plans_of
from chalicelib.bots.contract.scripted import best_discards, normal_move
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions
from chalicelib.rummy.cards import Card
from chalicelib.rummy.moves import played_out
from chalicelib.rummy.state import SeatView

_MOST_PLANS = 3
_MOST_DISCARDS = 6
_IDLE_TURNS_EACH = 3
"""After this many it no longer takes a discard only to shed points, which would keep the stock from moving."""


class ContractDeliberation(Deliberation):
    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(self.view, self.memory)

    def candidates(self) -> list[Candidate]:
        view, top = self.view, self.view.discard_top
        if view.step == "play":
            return self._finishing(view, ())
        assert top is not None
        if view.step == "buy":
            # Buying whatever helps did better than a forecast, and than any rule that was choosier or greedier.
            return [Candidate(normal_move(view), 0)]
        taking = self._finishing(view.after_taking(), (DRAW_DISCARD,)) if self._may_pay_to_take(top) else []
        return [each for each in taking if each.features is None] or [*taking, self.describe((DRAW_STOCK,))]

    def describe(self, move: Actions) -> Candidate:
        view = self.view
        if move[-1] == DRAW_STOCK:
            return self.weigh(move, self._outlook.features(self._as_it_is(), None))
        end = played_out(view, move)
        if not end.hands[view.seat]:
            return self._going_out(move)
        (card,) = move[-1].cards
        plan = Plan(move[:-1], tuple(sorted((*end.hands[view.seat], card))), end.melds, end.opened[view.seat])
        return self.weigh(move, self._outlook.features(plan, card))

    def _finishing(self, view: SeatView, draw: Actions) -> list[Candidate]:
        plans = plans_of(view)[:_MOST_PLANS]
        if plans[0].goes_out:
            return [self._going_out((*draw, *plans[0].move(next(iter(plans[0].left), None))))]
        return [
            self.weigh((*draw, *plan.move(card)), self._outlook.features(plan, card))
            for plan in plans
            for card in best_discards(view, plan, self._outlook.live)[:_MOST_DISCARDS]
            if plan.actions or card != view.taken or not draw
        ]

    def _may_pay_to_take(self, card: Card) -> bool:
        view, points = self.view, self.view.rules.card_points
        is_moving = view.idle_turns < _IDLE_TURNS_EACH * len(view.card_counts)
        return helps(view, card) or (
            is_moving and any(view.opened) and points[card] < max(map(points.__getitem__, view.hand))
        )

    def _as_it_is(self) -> Plan:
        return Plan((), self.view.hand, self.view.melds, self.view.opened[self.view.seat])

    def _going_out(self, move: Actions) -> Candidate:
        others = self._outlook.opponents
        caught = sum(map(others.points_held, others.seats)) / len(others.seats) ** 2
        return Candidate(move, self.stakes.of_result(caught, 0))
