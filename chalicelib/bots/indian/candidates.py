"""What `hard` weighs in Indian Rummy: ways to draw and to discard, and a drop."""

from functools import cached_property

from chalicelib.bots.indian.features import Outlook
from chalicelib.bots.indian.normal import normal_move
from chalicelib.bots.indian.routes import HAND_SIZE, Distance
from chalicelib.bots.indian.turns import can_take, declaration, naturals, round_of
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.bots.stakes import Stakes, stakes_at, standing_of
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions, discard
from chalicelib.rummy.cards import Card, Cards, without
from chalicelib.rummy.variants.indian.hands import IndianJudge
from chalicelib.rummy.variants.indian.turn import DROP, indian_options
from chalicelib.rummy.variants.registry import variant_of

_MOST_WILDS = 7
"""A hand with more is too rare to have been learned."""
_SHORTLIST = 6
# What puts a discard on the shortlist, in cards missing from a declaration.
_OUT = 2.0
_POINT = 0.02
_USUAL_PENALTY = 0.4
"""What the loser of a declaration pays, as a share of the most."""


class IndianDeliberation(Deliberation):
    @cached_property
    def stakes(self) -> Stakes:
        most = indian_options(self.view.rules).max_penalty
        return stakes_at(standing_of(self.view), self.weights.race, most_at_stake=most)

    @cached_property
    def judge(self) -> IndianJudge:
        return IndianJudge(self.view.rules, self.view.wild_card)

    def candidates(self) -> list[Candidate]:
        view = self.view
        if declaring := declaration(view, self.judge):
            return [self.describe(declaring)]
        found = self._playing_on()
        if not found:
            return [self.describe(normal_move(view))]
        return [*found, self.describe((DROP,))] if view.step == "draw" and self._may_a_drop_save() else found

    def describe(self, move: Actions) -> Candidate:
        view, last, most = self.view, move[-1], indian_options(self.view.rules).max_penalty
        if last == DROP:
            return Candidate(move, self.stakes.of_result(0, round_of(view).drop_cost(view.rules, view.seat)))
        if last.type == "declare":
            return Candidate(
                move, self.stakes.of_result(_USUAL_PENALTY * most / len(variant_of(view.rules).opponents(view)), 0)
            )
        hand = without(view.after_taking().hand if move[0] == DRAW_DISCARD else view.hand, last.cards)
        outlook = Outlook(view, self.memory, self.judge, hand)
        if self._is_usual(hand, HAND_SIZE) and (distance := outlook.routes.without(None)):
            return self.weigh(move, outlook.features(None, distance, last.cards[0] if last.cards else None))
        return Candidate(move, self.stakes.of_result(0, min(most, self.judge.points(self.judge.best(hand).deadwood))))

    def _may_a_drop_save(self) -> bool:
        """Says no if a drop costs as much as any loss could, or would lose the game."""
        view = self.view
        cost, (_, total, limit) = round_of(view).drop_cost(view.rules, view.seat), self.stakes.standing
        return cost < indian_options(view.rules).max_penalty and (limit is None or total + cost < limit)

    def _is_usual(self, hand: Cards, size: int) -> bool:
        return len(hand) == size and sum(map(self.judge.is_wild, hand)) <= _MOST_WILDS

    def _playing_on(self) -> list[Candidate]:
        """Lists the choices of a hand that cannot declare, or none if the network never saw such a hand."""
        view, judge, has_drawn = self.view, self.judge, self.view.step == "play"
        if not self._is_usual(view.hand, HAND_SIZE + has_drawn):
            return []
        if has_drawn:
            return self._discards(Outlook(view, self.memory, judge, view.hand), ())
        if not can_take(view, judge):
            return [self.describe((DRAW_STOCK,))]
        outlook, top = Outlook(view, self.memory, judge, view.after_taking().hand), view.discard_top
        found = self._discards(outlook, (DRAW_DISCARD,))
        if top in naturals(judge, outlook.hand) and (distance := outlook.routes.without(top)):
            found.append(self.weigh((DRAW_STOCK,), outlook.features(top, distance, None)))
        return found

    def _discards(self, outlook: Outlook, draw: Actions) -> list[Candidate]:
        return [
            self.weigh((*draw, discard(card)), outlook.features(card, distance, card))
            for card, distance in _shortlist(outlook, self.view.discard_top if draw else None)
        ]


def _shortlist(outlook: Outlook, taken: Card | None) -> list[tuple[Card, Distance]]:
    def promise(choice: tuple[Card, Distance]) -> float:
        card, distance = choice
        return _OUT * outlook.live.share(distance.outs) + _POINT * outlook.judge.card_points[card] - distance.missing

    cards = [card for card in dict.fromkeys(naturals(outlook.judge, outlook.hand)) if card != taken]
    choices = [(card, distance) for card in cards if (distance := outlook.routes.without(card))]
    least = min((distance.missing for _, distance in choices), default=0)
    # Stepping back from a declaration can pay only if it sheds points.
    sound = [choice for choice in choices if choice[1].missing == least or choice[0] in outlook.standing.uncounted]
    return sorted(sound, key=promise, reverse=True)[:_SHORTLIST]
