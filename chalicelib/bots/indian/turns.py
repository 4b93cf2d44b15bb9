"""What every level does alike: it declares when it can, takes a discard only to keep it, and counts its runs."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from chalicelib.bots.masks import completers
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions, discard
from chalicelib.rummy.cards import JOKER, SUIT, SUITS, Card, Cards
from chalicelib.rummy.masks import mask_of
from chalicelib.rummy.melds import MIN_MELD
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.indian.hands import IndianJudge, card_to_declare, lack_in
from chalicelib.rummy.variants.indian.turn import IndianRound, declare

Choice: TypeAlias = Callable[[SeatView, IndianJudge], Card]
"""The card to throw from a hand that has drawn. To name the discard just taken is to leave it on the pile."""
_SUIT_MASKS = [mask_of(card for card in range(JOKER) if SUIT[card] == suit) for suit in range(len(SUITS))]


def move_by(view: SeatView, choose: Choice, *, sees_the_discard: bool = True) -> Actions:
    judge = IndianJudge(view.rules, view.wild_card)
    if view.step != "play" and not (sees_the_discard and can_take(view, judge)):
        return (DRAW_STOCK,)
    if declaring := declaration(view, judge):
        return declaring
    if view.step == "play":
        return (discard(choose(view, judge)),)
    card = choose(view.after_taking(), judge)
    return (DRAW_STOCK,) if card == view.discard_top else (DRAW_DISCARD, discard(card))


def declaration(view: SeatView, judge: IndianJudge) -> Actions:
    """Returns the move that wins at once, which takes the discard if the hand has not drawn, or else no actions."""
    has_drawn = view.step == "play"
    if not has_drawn and not can_take(view, judge):
        return ()
    card = card_to_declare(judge, view.hand if has_drawn else view.after_taking().hand)
    return () if card is None else (declare(card),) if has_drawn else (DRAW_DISCARD, declare(card))


def can_take(view: SeatView, judge: IndianJudge) -> bool:
    return view.step == "draw" and view.discard_top is not None and round_of(view).may_take(judge, view.discard_top)


def round_of(view: SeatView) -> IndianRound:
    assert isinstance(view.variant_state, IndianRound)
    return view.variant_state


def naturals(judge: IndianJudge, cards: Cards) -> Cards:
    return tuple([card for card in cards if not judge.is_wild(card)])


def surplus_wild(judge: IndianJudge, hand: Cards) -> Card | None:
    """A wild card is thrown only when the hand has so many that they leave no room for a pure run."""
    wilds = [card for card in hand if judge.is_wild(card)]
    can_ever_declare = len(hand) > 2 * MIN_MELD
    room = MIN_MELD if can_ever_declare else 0
    if len(hand) - len(wilds) > room:
        return None
    return JOKER if JOKER in wilds else wilds[0]


class Standing(NamedTuple):
    runs_lacking: int
    """2 with no pure run, and 1 with no second run."""
    uncounted: Cards
    """The cards that are not wild and would be paid for."""


def standing_of(judge: IndianJudge, hand: Cards) -> Standing:
    grouping = judge.nearest_declaration(hand)
    lack = lack_in(grouping)
    return Standing(2 if lack == "no_pure_run" else int(lack == "one_run"), naturals(judge, grouping.deadwood))


def run_completers(mask: int) -> int:
    """Returns the cards that make a pure run with two of these."""
    return sum([completers(mask & suit, mask & suit, True) & suit for suit in _SUIT_MASKS])
