"""A turn of Canasta: the whole pile is taken, melds belong to a side, and going out needs a canasta."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.actions import Action
from chalicelib.rummy.cards import NAMES, RANK, Cards
from chalicelib.rummy.events import DrewFromPile, DrewStock, Passed
from chalicelib.rummy.meld_faults import Fault
from chalicelib.rummy.melding import MeldingTurn
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.turn import Turn, invalid_meld, not_allowed
from chalicelib.rummy.variants.canasta.judge import (
    BLACK_THREES_GO_LAST,
    CANASTA,
    FEWEST_NATURALS,
    RED_THREES,
    THREE,
    CanastaJudge,
    is_frozen,
)
from chalicelib.rummy.variants.canasta.scoring import is_concealed
from chalicelib.rummy.variants.canasta.state import (
    LATE_PASS,
    SIDES,
    CanastaRound,
    DrewTwo,
    PassedLate,
    PileBar,
    canasta_round,
    canastas_needed,
    cards_drawn,
    lay_red_threes,
    must_take_pile,
    pile_bar,
    side_melds,
)

TurnFault: TypeAlias = Literal["rank_on_table", "other_side", "must_play_top", "must_play_pair"]

_PILE_BARS: dict[PileBar, str] = {
    "blocked": "The pile cannot be taken while {card} lies on top.",
    "frozen": "The pile is frozen for you, so taking {card} needs two natural cards of its rank in your hand.",
    "one_card": "With one card in your hand, you cannot take a pile of one.",
}


class CanastaTurn(MeldingTurn):
    """While the step is `open`, the pile's top card is in the hand, and the rest still lies in `discard`."""

    ACTIONS = (*Turn.ACTIONS, "pass", "meld", "lay_off")
    JUDGE = CanastaJudge
    variant_state: CanastaRound

    laid: Cards = ()
    """The cards that this move has put on the table."""
    is_discarding = False

    def do(self, action: Action) -> None:
        self._require_possible(action)
        getattr(self, "do_" + action.type)(action)
        if not self.hand and self.step == "play":
            self.require_complete()
            self.is_over = True

    def require_complete(self) -> None:
        if self.step == "open" and not self._has_played_the_top_card():
            raise self._taken_card_unused()
        is_out = not self.hand and self.step != "open"
        threes = next((meld for meld in self.melds if meld.rank == THREE), None)
        if threes and not is_out:
            raise invalid_meld(threes.cards, "set", BLACK_THREES_GO_LAST)
        is_exempt = is_out and self.taken is None and is_concealed(self.variant_state, self.seat, self.melds)
        if self.laid and not self.has_opened and not is_exempt:
            raise self._opening_too_low()
        would_go_out = is_out or (self.laid and len(self.hand) == 1 and not self.is_discarding)
        if would_go_out and self._canastas() < (needed := canastas_needed(len(self.opened))):
            canastas = "a canasta" if needed == 1 else "two canastas"
            detail = f"Going out takes {canastas}, so you must keep a card after your discard."
            raise Refusal("cannot_go_out", detail, canastas_needed=needed)

    def opening_points(self) -> int:
        return self.variant_state.minimums[self.seat % SIDES]

    def do_draw_stock(self, action: Action) -> None:
        self._require_not_drawn()
        if not self.stock:
            raise not_allowed(action, "The stock is empty: take the pile, or pass.")
        count, held = cards_drawn(len(self.opened)), len(self.hand)
        cards, self.stock = self.stock[:count], self.stock[count:]
        self.hand += cards
        self.step = "play"
        self.events.append(DrewTwo(self.seat, cards, len(cards)) if count > 1 else DrewStock(self.seat, cards[0]))
        self._lay_red_threes(replaces=True)
        if len(self.hand) == held:
            self._end_round("stock_out")

    def do_draw_discard(self, action: Action) -> None:
        self._require_not_drawn()
        pile = self.discard
        if action.depth not in (1, len(pile)):
            raise Refusal("invalid_draw", "In Canasta the whole pile is taken, so leave `count` out.", limit=len(pile))
        if bar := pile_bar(tuple(self.hand), pile, has_opened=self.has_opened):
            card = NAMES[pile[-1]]
            raise Refusal("cannot_take_pile", _PILE_BARS[bar].format(card=card), card=card, reason=bar)
        self.step, self.taken, self.discard = "open", pile[-1], pile[:-1]
        self.hand.append(pile[-1])
        self.events.append(DrewFromPile(self.seat, pile, None))

    def do_pass(self, action: Action) -> None:
        if self.stock or self.step != "draw":
            raise not_allowed(action, "You can pass only in place of a draw, when the stock is empty.")
        must_take = must_take_pile(self.before, self.seat, tuple(self.hand), self.discard)
        if must_take and action != LATE_PASS:
            card = NAMES[self.discard[-1]]
            raise Refusal("must_take_pile", f"{card} fits your side's meld, so you must take the pile.", card=card)
        self.events.append(PassedLate(self.seat) if must_take else Passed(self.seat))
        self._end_round("stock_out")

    def do_discard(self, action: Action) -> None:
        self.is_discarding, has_laid = True, self.idle_turns < 0
        Turn.do_discard(self, action)
        if self.hand:
            if has_laid:
                self._expose()
            self.variant_state = self.variant_state._replace(earlier_melds=len(self.melds))

    def do_meld(self, action: Action) -> None:
        self._require_drawn()
        self._give(action.cards)
        meld = self._read_meld(action.cards, action.kind or "set")
        if any(other.rank == meld.rank for other in self._own_melds()):
            fault = Fault("rank_on_table", "your side has a meld of that rank, so lay them off on it")
            raise invalid_meld(action.cards, "new meld", fault)
        self._add_meld(action.cards, meld)

    def do_lay_off(self, action: Action) -> None:
        super().do_lay_off(action)
        if action.meld_id <= self.variant_state.earlier_melds:
            self._expose()

    def _reachable_meld(self, meld_id: int) -> Meld:
        # Cards that are added to the opening's own melds count towards it.
        is_opening = self.laid and meld_id in range(1, len(self.melds) + 1)
        meld = self.melds[meld_id - 1] if is_opening else super()._reachable_meld(meld_id)
        if (self.owners[meld_id - 1] - self.seat) % SIDES:
            detail = "You can lay off only on your own side's melds."
            raise Refusal("invalid_lay_off", detail, meld_id=meld_id, reason="other_side")
        return meld

    def _note_laid(self, cards: Cards) -> None:
        self.laid += cards
        self.idle_turns = -1
        if not self.before.opened[self.seat]:
            self.opening_value = self.judge.points(self.laid)
            if self.opening_value >= self.opening_points():
                self._open_side()
        if self.step == "open" and self.has_opened and self._has_played_the_top_card():
            self.hand += self.discard
            self.step, self.discard = "play", ()
            self._lay_red_threes(replaces=False)

    def _has_played_the_top_card(self) -> bool:
        assert self.taken is not None
        of_its_rank = sum(RANK[card] == RANK[self.taken] for card in self.laid)
        return self.taken in self.laid and (of_its_rank > FEWEST_NATURALS or not self._was_frozen_for_the_side())

    def _was_frozen_for_the_side(self) -> bool:
        return is_frozen(self.before.discard) or not self.before.opened[self.seat]

    def _taken_card_unused(self) -> Refusal:
        assert self.taken is not None
        card, needs_pair = NAMES[self.taken], self._was_frozen_for_the_side()
        use = "with two natural cards of its rank" if needs_pair else "in the same move"
        reason = "must_play_pair" if needs_pair else "must_play_top"
        detail = f"You took the pile, so you must play {card} {use}."
        return Refusal("taken_card_unused", detail, card=card, reason=reason)

    def _lay_red_threes(self, *, replaces: bool) -> None:
        if not RED_THREES.isdisjoint(self.hand):
            state, events = lay_red_threes(self.result(), self.seat, replaces=replaces)
            self.hand, self.stock, self.variant_state = list(state.hands[self.seat]), state.stock, canasta_round(state)
            self.events += events

    def _expose(self) -> None:
        exposed = self.variant_state.is_exposed
        self.variant_state = self.variant_state._replace(
            is_exposed=(*exposed[: self.seat], True, *exposed[self.seat + 1 :])
        )

    def _own_melds(self) -> Iterable[Meld]:
        return side_melds(self.melds, self.owners, self.seat).values()

    def _canastas(self) -> int:
        return sum(len(meld.cards) >= CANASTA for meld in self._own_melds())
