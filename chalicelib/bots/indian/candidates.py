"""What `hard` weighs in Indian Rummy: ways to draw and to discard, and a drop."""

import math

from chalicelib.bots.counting import NextPlayer, Supply
from chalicelib.bots.indian.features import Outlook
from chalicelib.bots.indian.normal import normal_move
from chalicelib.bots.indian.routes import HAND_SIZE, Distance
from chalicelib.bots.indian.turns import can_take, declaration, naturals, opponents_of, round_of
from chalicelib.bots.masks import neighbours
from chalicelib.bots.memory import Memory
from chalicelib.bots.network import Forecast, read_network
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, discard
from chalicelib.rummy.cards import SUIT, Card
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.indian.hands import IndianJudge
from chalicelib.rummy.variants.indian.turn import DROP, indian_options

_MOST_WILDS = 7
"""A hand with more is too rare to have been learned."""
_SHORTLIST = 6
# What puts a discard on the shortlist, in cards missing from a declaration.
_OUT = 2.0
_POINT = 0.02
_MARGIN = 2.0
"""In a close case it plays, which gives a person a game."""
_STAYING_IN = 20
"""What a seat with no points to spare is still worth, in points."""
# What each adds to the chance that the card is taken, as measured in rounds between normal players.
_EACH_PAIR_IT_MAY_HOLD = 0.45
_IN_A_RUN_IT_COLLECTS = 0.1
_PASSED_OVER_BEFORE = -0.12

_USUAL_PAIRS = 0.25
_POINTS_IF_TAKEN = 10


class IndianDeliberation(Deliberation):
    def worth(self, forecast: Forecast, scored: float) -> float:
        return forecast.won - forecast.lost

    def candidates(self) -> list[Candidate]:
        view = self.view
        judge = IndianJudge(view.rules, view.wild_card)
        if declaring := declaration(view, judge):
            return [Candidate(declaring, math.inf)]
        found = self._playing_on(judge)
        if not found:
            return [Candidate(normal_move(view), 0)]
        best = max(found, key=lambda candidate: candidate.worth).forecast
        assert best
        return [Candidate((DROP,), 0)] if view.step == "draw" and should_drop(view, best) else found

    def _playing_on(self, judge: IndianJudge) -> list[Candidate]:
        """Lists the choices of a hand that cannot declare, or none if the network never saw such a hand."""
        view, has_drawn = self.view, self.view.step == "play"
        if len(view.hand) - has_drawn != HAND_SIZE or sum(map(judge.is_wild, view.hand)) > _MOST_WILDS:
            return []
        if has_drawn:
            return self._discards(Outlook(view, self.memory, judge, view.hand))
        if not can_take(view, judge):
            return self._stock_draw(Outlook(view, self.memory, judge, view.hand), None)
        outlook = Outlook(view, self.memory, judge, view.after_taking().hand)
        takes = self._discards(outlook)
        if view.discard_top not in naturals(judge, outlook.hand):
            return takes
        return takes + self._stock_draw(outlook, view.discard_top)

    def _stock_draw(self, outlook: Outlook, passed_over: Card | None) -> list[Candidate]:
        distance = outlook.routes.without(passed_over)
        if distance is None:
            return []
        features = outlook.features(passed_over, distance, draws_next=True)
        return [self.weigh((DRAW_STOCK,), features, read_network("indian"))]

    def _discards(self, outlook: Outlook) -> list[Candidate]:
        view = self.view
        feeding, draw = Feeding(view, self.memory, outlook.live), () if view.step == "play" else (DRAW_DISCARD,)
        return [
            self.weigh(
                (*draw, discard(card)),
                outlook.features(card, distance),
                read_network("indian"),
                cost=feeding.cost(card),
            )
            for card, distance in _shortlist(outlook, view.discard_top if draw else None)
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


def should_drop(view: SeatView, playing_on: Forecast) -> bool:
    rules, options = view.rules, indian_options(view.rules)
    cost = round_of(view).drop_cost(rules, view.seat)
    most_lost = options.max_penalty
    limits = [limit for limit in (options.pool, rules.target_score) if limit is not None]
    if limits:
        room = min(limits) - view.scores[view.seat]
        if cost >= room:
            return False
        most_lost = min(most_lost, room + _STAYING_IN)
    # The forecast is for the usual `max_penalty`, and for a seat that has every point to lose.
    wins = min(1.0, max(0.0, playing_on.goes_out))
    lost = min(playing_on.lost, (1 - wins) * most_lost)
    won = min(playing_on.won, wins * options.max_penalty)
    return lost - max(0.0, won) > cost + _MARGIN


class Feeding:
    def __init__(self, view: SeatView, memory: Memory | None, live: Supply) -> None:
        opponents = opponents_of(view)
        # Seen from the seat just before it, so that those who sit out are skipped.
        self._next = NextPlayer(view._replace(seat=opponents[0] - 1), memory, live)
        self._points = _POINTS_IF_TAKEN / len(opponents)
        self._passed_over = 0
        if memory:
            # A lone opponent has thrown or left every card of the pile, except one that is only now being taken.
            pile = memory.pile if view.step == "play" else memory.pile[:-1]
            self._passed_over = mask_of(pile if len(opponents) == 1 else memory.shed[opponents[0]])

    def cost(self, card: Card) -> float:
        """Returns the points that this discard gives away beyond the usual one. A safe card costs less than nothing."""
        same_suit = mask_of(held for held in self._next.held if SUIT[held] == SUIT[card] and held != card)
        return self._points * (
            _EACH_PAIR_IT_MAY_HOLD * (self._next.pairs_for(card) - _USUAL_PAIRS)
            + _IN_A_RUN_IT_COLLECTS * bool(BIT[card] & neighbours(same_suit, True))
            + _PASSED_OVER_BEFORE * bool(BIT[card] & self._passed_over)
        )
