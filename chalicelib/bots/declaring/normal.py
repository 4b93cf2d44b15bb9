"""The `normal` player: declares when it can, and otherwise keeps the cards most likely to make a meld."""

from chalicelib.bots.laying.masks import completers, mask_of
from chalicelib.rummy.actions import DRAW_DISCARD, DRAW_STOCK, Actions, declare, discard
from chalicelib.rummy.cards import Card, without
from chalicelib.rummy.state import SeatView
from chalicelib.rummy.variants.indian import IndianRound, card_to_declare
from chalicelib.rummy.variants.indian_hands import IndianJudge


def normal_move(view: SeatView) -> Actions:
    judge, top = IndianJudge(view.rules, view.wild_card), view.discard_top
    if view.step == "play":
        card = card_to_declare(judge, view.hand)
        return (discard(_least_useful(view, judge)) if card is None else declare(card),)
    assert isinstance(view.own, IndianRound)
    if top is not None and view.own.may_take(judge, top):
        card = card_to_declare(judge, view.after_taking().hand)
        if card is not None:
            return (DRAW_DISCARD, declare(card))
    return (DRAW_STOCK,)


def _least_useful(view: SeatView, judge: IndianJudge) -> Card:
    loose = judge.nearest_declaration(view.hand).deadwood or view.hand

    def merit(card: Card) -> tuple[bool, int, int]:
        kept = mask_of(without(loose, (card,)))
        return not judge.is_wild(card), completers(kept, kept, True).bit_count(), judge.card_points[card]

    return max(loose, key=merit)
