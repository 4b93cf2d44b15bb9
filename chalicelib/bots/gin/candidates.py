"""What `hard` weighs in Gin: ways to draw, to discard and to knock."""

from functools import cached_property

from chalicelib.bots.gin.features import Outlook, turns_left
from chalicelib.bots.gin.moves import best_knock, gin, knock_limit, leave_the_discard, loose_discards, melding
from chalicelib.bots.rank import Candidate, Deliberation
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions, discard
from chalicelib.rummy.cards import Card, Cards
from chalicelib.rummy.judge import Grouping
from chalicelib.rummy.masks import BIT, mask_of
from chalicelib.rummy.moves import played_out
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.gin import gin_options
from chalicelib.rummy.variants.gin.deadwood import after_best_discard, deadwood, loose_cards
from chalicelib.rummy.variants.gin.turn import GinRound, knock

_NEAR_GIN = 4
"""With no more loose cards than this, it also weighs small savings, and throwing a card out of a meld."""
_LARGE_SAVING = 6


class GinDeliberation(Deliberation):
    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.view, self.memory)

    def candidates(self) -> list[Candidate]:
        view = self.view
        if view.step == "draw_stock":
            return [Candidate((DRAW_STOCK,), 0)]
        has_drawn = view.step == "play"
        drawn, draw = (view, ()) if has_drawn else (view.after_taking(), (DRAW_DISCARD,))
        if going_gin := gin(drawn):
            return [self.describe((*draw, *going_gin))]
        found = [] if has_drawn else [self.describe(leave_the_discard(view))]
        if has_drawn or _may_help(view, drawn):
            hand = mask_of(drawn.hand)
            found += [self._discarding(drawn, draw, card) for card in _discards(drawn, hand)]
            if best := best_knock(drawn):
                found.append(self.describe((*draw, knock(best[0]))))
        return found

    def describe(self, move: Actions) -> Candidate:
        view, last = self.view, move[-1]
        if last.type == "discard":
            return self._discarding(view if view.step == "play" else view.after_taking(), move[:-1], last.cards[0])
        if last.type != "knock":
            return self.weigh(move, self.outlook.playing_on(view))
        ended = played_out(view, move).variant_state
        assert isinstance(ended, GinRound)
        assert ended.shown
        return self._knocking(move, ended.shown)

    def _discarding(self, drawn: SeatView, draw: Actions, card: Card) -> Candidate:
        move = (*draw, discard(card))
        return self.weigh(move, self.outlook.playing_on(drawn, card)) if turns_left(drawn) else Candidate(move, 0)

    def _knocking(self, move: Actions, shown: Grouping) -> Candidate:
        melded = mask_of(card for held in shown.melds for card in held.cards)
        if shown.deadwood:
            return self.weigh(move, self.outlook.knocking(melded, mask_of(shown.deadwood)))
        options = gin_options(self.view.rules)
        bonus = options.gin_bonus if move[-1].cards else options.big_gin_bonus
        return Candidate(move, self.stakes.of_result(bonus + self.outlook.opponent_deadwood, 0))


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
