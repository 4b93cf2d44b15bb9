"""A held-out player of Gin. It plays for gin, and knocks only as the stock runs out."""

import random

from chalicelib.bots.gin.moves import earliest_knock, gin, leave_the_discard, melding
from chalicelib.bots.memory import Memory
from chalicelib.rummy.actions import DRAW_DISCARD, Actions, discard
from chalicelib.rummy.cards import Card
from chalicelib.rummy.masks import BIT, bits_of, mask_of
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.gin.deadwood import after_best_discard, deadwood, loose_cards

_LOW_STOCK = 6
# What a discard is weighed by, in loose cards.
_CARD_THAT_MAY_MELD = 0.08
_POINT = 0.02


def patient_gin_move(view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    hand, top = mask_of(view.hand), view.discard_top
    if view.step != "play":
        if view.step == "draw_stock" or top is None:
            return leave_the_discard(view)
        melds_more = after_best_discard(hand | BIT[top])[1] < loose_cards(hand).bit_count()
        return (DRAW_DISCARD,) if melds_more else leave_the_discard(view)
    gone = hand | (mask_of(memory.pile + memory.held[1 - view.seat]) if memory else 0)

    def distance(card: Card) -> float:
        kept = hand ^ BIT[card]
        loose_count = loose_cards(kept).bit_count()
        outs = bits_of(melding(kept) & ~gone)
        may_meld = sum(max(0, loose_count + 1 - loose_cards(kept | out).bit_count()) for out in outs)
        return loose_count - _CARD_THAT_MAY_MELD * may_meld + _POINT * deadwood(kept)

    going_out = earliest_knock(view) if view.stock_count <= _LOW_STOCK else gin(view)
    return going_out or (discard(min(view.discardable(), key=distance)),)
