"""A held-out player of Rummy 500. It takes the pile as deep as it can, and keeps its melds in hand while it dares.

Once it can go out, an opponent is down to three cards or the stock is nearly gone, it plays as `normal` does.
"""

import random

from chalicelib.bots.counting import fewest_held_by_others, is_last_turn
from chalicelib.bots.memory import Memory
from chalicelib.bots.rummy500.discards import best_discards, out_of_sight
from chalicelib.bots.rummy500.normal import normal_move
from chalicelib.bots.rummy500.plays import Plays
from chalicelib.rummy.actions import DRAW_STOCK, Actions
from chalicelib.rummy.cards import without
from chalicelib.rummy.state import SeatView

_CLOSE_TO_OUT = 3
_LAST_TURNS = 3


def patient_500_move(view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    is_stock_low = view.stock_count <= _LAST_TURNS * len(view.card_counts)
    if is_stock_low or fewest_held_by_others(view) <= _CLOSE_TO_OUT or is_last_turn(view):
        return normal_move(view)
    plays = Plays(view)
    choices = [plays.lay_most()] if view.step == "play" else [dig for dig in plays.digs() if dig.plays_deepest]
    if not choices:
        return (DRAW_STOCK,)
    play = choices[-1]
    if any(choice.plan.goes_out for choice in choices) or play.plan.swaps:
        return normal_move(view)
    card = best_discards(view, play, out_of_sight(view, memory))[0]
    # It lays only the meld that the deepest card must go into.
    needed = tuple(piece for piece in play.plan.pieces if len(play.taken) > 1 and play.taken[0] in piece.cards)[:1]
    left = without(view.hand + play.taken, [laid for piece in needed for laid in piece.cards])
    return plays.following(play.taken, play.plan._replace(left=left, pieces=needed)).move(card)
