"""What the server plays for a person who ran out of time. Nothing is laid down."""

from collections.abc import Iterable

from chalicelib.rummy.actions import DRAW_STOCK, PUT_BACK, Actions, discard
from chalicelib.rummy.cards import JOKER, RANK, Card, without
from chalicelib.rummy.discards import discardable
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.solver.arranging import least_deadwood
from chalicelib.rummy.state import SeatView


def late_move(view: SeatView) -> Actions:
    """It keeps their melds."""
    if view.step != "play":
        return passive_move(view)
    rules = view.rules
    choices = set(discardable(view.hand, view.barred, jokers_too=False))
    if loose := choices.intersection(least_deadwood(rules, view.hand).deadwood):
        return (discard(costliest(rules, loose)),)

    def points_left(card: Card) -> int:
        return rules.hand_points(least_deadwood(rules, without(view.hand, (card,))).deadwood)

    # Every card that may go is in a meld, so the one goes whose loss breaks least.
    left = {card: points_left(card) for card in choices}
    return (discard(costliest(rules, [card for card in choices if left[card] == min(left.values())])),)


def passive_move(view: SeatView) -> Actions:
    """The next move of a player who only passes the turn on. It is always legal."""
    if view.step == "open":
        return (PUT_BACK, DRAW_STOCK)
    if view.step != "play":
        return (DRAW_STOCK,)
    return (discard(costliest(view.rules, view.discardable())),)


def costliest(rules: Rules, cards: Iterable[Card]) -> Card:
    """A joker only if there is nothing else."""
    points = rules.card_points
    return max(cards, key=lambda card: (card != JOKER, points[card], RANK[card], card))
