"""What `hard` weighs in Gin: ways to draw, to discard and to knock."""

from functools import cached_property

from chalicelib.bots.gin.features import Outlook, turns_left
from chalicelib.bots.gin.moves import best_knock, gin, knock_limit, leave_the_discard, loose_discards, melding
from chalicelib.bots.gin.stakes import stakes_of
from chalicelib.bots.network import Forecast, read_network
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions, discard
from chalicelib.rummy.cards import Cards
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.gin.deadwood import after_best_discard, deadwood, loose_cards
from chalicelib.rummy.variants.gin.turn import knock

_NOBODY_SCORES = Forecast(0.5, 0.0, 0.0)
_NEAR_GIN = 4
"""With no more loose cards than this, it also weighs small savings, and throwing a card out of a meld."""
_LARGE_SAVING = 6


class GinDeliberation(Deliberation):
    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.view, self.memory)

    def worth(self, forecast: Forecast, scored: float) -> float:
        return stakes_of(self.view).worth(forecast)

    def candidates(self) -> list[Candidate]:
        view = self.view
        if view.step == "draw_stock":
            return [Candidate((DRAW_STOCK,), 0)]
        has_drawn = view.step == "play"
        drawn, draw = (view, ()) if has_drawn else (view.after_taking(), (DRAW_DISCARD,))
        if going_gin := gin(drawn):
            return [Candidate((*draw, *going_gin), 0)]
        if has_drawn:
            return self._endings(view, draw)
        features = self.outlook.features(view, mask_of(view.hand))
        leaving = self.weigh(leave_the_discard(view), features, read_network("playing_on"))
        return [leaving, *(self._endings(drawn, draw) if _may_help(view, drawn) else ())]

    def _endings(self, view: SeatView, draw: Actions) -> list[Candidate]:
        """Lists the ways in which a hand that has drawn can end its turn."""
        hand, found = mask_of(view.hand), []
        for card in _discards(view, hand):
            if turns_left(view):
                features = self.outlook.features(view, hand ^ BIT[card], BIT[card])
                found.append(self.weigh((*draw, discard(card)), features, read_network("playing_on")))
            else:
                found.append(Candidate((*draw, discard(card)), self.worth(_NOBODY_SCORES, 0)))
        if best := best_knock(view):
            features = self.outlook.features(view, hand ^ BIT[best[0]])
            found.append(self.weigh((*draw, knock(best[0])), features, read_network("knocking")))
        return found


def _may_help(view: SeatView, taking: SeatView) -> bool:
    """Says whether the discard melds or saves enough points. Most do neither, and need no forecast."""
    before, after = mask_of(view.hand), mask_of(taking.hand)
    left, loose_count = after_best_discard(after)
    enough = 1 if left <= knock_limit(view) or loose_count <= _NEAR_GIN else _LARGE_SAVING
    return bool(melding(before) & after) or deadwood(before) - left >= enough


def _discards(view: SeatView, hand: int) -> Cards:
    """Picks the discards that are worth a forecast."""
    loose, loose_count = loose_discards(view), loose_cards(hand).bit_count()
    if loose_count > _NEAR_GIN:
        return loose
    return tuple(
        card for card in view.discardable() if card in loose or loose_cards(hand ^ BIT[card]).bit_count() <= loose_count
    )
