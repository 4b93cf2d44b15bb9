"""A held-out player of the classic games.

It keeps its melds and lay-offs in hand, and takes a discard that leaves it fewer loose cards. Once it can go out, an
opponent is down to three cards or a stalemate is near, it plays as `normal` does.
"""

import random

from chalicelib.bots.classic.normal import discard_choices, lay_most, normal_move, promise_of
from chalicelib.bots.counting import fewest_held_by_others, is_last_turn, unseen
from chalicelib.bots.memory import Memory
from chalicelib.bots.planner import best_plan, position_of
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions, discard
from chalicelib.rummy.cards import JOKER, Card, Cards, without
from chalicelib.rummy.solver.search import fewest_cards
from chalicelib.rummy.state import SeatView

_CLOSE_TO_OUT = 3
# In chances of drawing a card that completes a meld.
_POINT = 0.001


def patient_move(view: SeatView, memory: Memory | None, rng: random.Random) -> Actions:
    if view.step in ("draw_stock", "open") or fewest_held_by_others(view) <= _CLOSE_TO_OUT or is_last_turn(view):
        return normal_move(view)
    drawn = view.after_taking() if view.step == "draw" else view
    loose = loose_cards(drawn)
    if len(loose) <= 1 and lay_most(drawn).goes_out:
        return normal_move(view)
    if view.step == "play":
        return (discard(_least_promising(view, memory, loose)),)
    is_useful = view.discard_top == JOKER or len(loose) <= len(loose_cards(view))
    return (DRAW_DISCARD,) if is_useful and drawn.step == "play" else (DRAW_STOCK,)


def loose_cards(view: SeatView) -> Cards:
    """What would be left after laying all it can, if it needed no opening."""
    return best_plan(position_of(view)._replace(has_opened=True, must_open_with=None), fewest_cards(view.rules)).left


def _least_promising(view: SeatView, memory: Memory | None, loose: Cards) -> Card:
    rules, supply = view.rules, unseen(view, memory)
    if set(loose) <= {view.barred, JOKER}:
        loose = view.hand  # A meld has to be broken up.

    def merit(card: Card) -> float:
        return promise_of(without(loose, (card,)), supply, rules.ace_high) + _POINT * rules.card_points[card]

    return max(discard_choices(view, loose), key=merit)
