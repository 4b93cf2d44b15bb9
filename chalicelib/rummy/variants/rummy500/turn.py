"""A turn of Rummy 500, which may dig into the discard pile, and notes who laid each card."""

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.actions import Action
from chalicelib.rummy.cards import NAMES
from chalicelib.rummy.discards import barred_by_taking
from chalicelib.rummy.events import DrewFromPile, Passed
from chalicelib.rummy.melding import MeldingTurn
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.turn import Turn, not_allowed
from chalicelib.rummy.variants.rummy500.points import LaidBy, Rummy500Judge


class Rummy500Turn(MeldingTurn):
    ACTIONS = (*Turn.ACTIONS, "pass", "meld", "lay_off", "swap_joker")
    JUDGE = Rummy500Judge
    variant_state: LaidBy

    def require_complete(self) -> None:
        if self.step == "open":
            raise self._taken_card_unused()
        super().require_complete()

    def do_pass(self, action: Action) -> None:
        if self.stock or self.step != "draw":
            raise not_allowed(action, "You can pass only in place of a draw, when the stock is empty.")
        self.events.append(Passed(self.seat))
        self._end_round("stock_out")

    def do_draw_stock(self, action: Action) -> None:
        self._require_not_drawn()
        if not self.stock:
            raise not_allowed(action, "The stock is empty: take from the discard pile, or pass.")
        super().do_draw_stock(action)

    def do_draw_discard(self, action: Action) -> None:
        self._require_not_drawn()
        if action.depth > (size := len(self.discard)):
            raise Refusal("invalid_draw", f"You cannot take {action.depth} cards from a pile of {size}.", limit=size)
        cards, self.discard = self.discard[-action.depth :], self.discard[: -action.depth]
        self.taken = cards[0]
        if action.depth == 1:
            self.step, self.barred = "play", barred_by_taking(self.rules, self.hand, self.taken)
        else:
            self.step = "open"
        self.hand += cards
        self.events.append(DrewFromPile(self.seat, cards, self._discard_top()))

    def do_meld(self, action: Action) -> None:
        super().do_meld(action)
        self.variant_state = self.variant_state.with_new_meld(self.seat, self.melds[-1])

    def _replace_meld(self, meld_id: int, meld: Meld) -> int:
        self.variant_state = self.variant_state.with_changed_meld(self.seat, meld_id, self.melds[meld_id - 1], meld)
        return super()._replace_meld(meld_id, meld)

    def _taken_card_unused(self) -> Refusal:
        assert self.taken is not None
        card = NAMES[self.taken]
        detail = f"You took the pile down to {card}, so you must meld it or lay it off in the same move."
        return Refusal("taken_card_unused", detail, card=card, reason="must_play_deepest")
