"""What the server plays for a person who ran out of time: nothing is laid down, and their melds are kept."""

from chalicelib.rummy.actions import Actions, discard
from chalicelib.rummy.cards import JOKER, Card, without
from chalicelib.rummy.moves import costliest, passive_move
from chalicelib.rummy.solver.arranging import least_deadwood
from chalicelib.rummy.state import SeatView


def late_move(view: SeatView) -> Actions:
    if view.step != "play":
        return passive_move(view)
    rules = view.rules
    choices = {card for card in view.discardable() if card != JOKER} or {JOKER}
    if loose := choices.intersection(least_deadwood(rules, view.hand).deadwood):
        return (discard(costliest(rules, loose)),)

    def points_left(card: Card) -> int:
        return rules.hand_points(least_deadwood(rules, without(view.hand, (card,))).deadwood)

    # Every card that may go is in a meld, so the one goes whose loss breaks least.
    left = {card: points_left(card) for card in choices}
    return (discard(costliest(rules, [card for card in choices if left[card] == min(left.values())])),)
