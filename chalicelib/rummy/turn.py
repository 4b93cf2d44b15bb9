"""A turn that draws a card and discards one. It works on a scratch copy of the round, which lives for one move."""

from collections.abc import Iterable
from typing import Any, ClassVar

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.actions import Action
from chalicelib.rummy.cards import NAMES, Card, Cards, names
from chalicelib.rummy.deal import shuffled
from chalicelib.rummy.discards import barred_by_taking, discardable
from chalicelib.rummy.events import Discarded, DrewDiscard, DrewStock, RoundEvent, StockRebuilt
from chalicelib.rummy.judge import Judge
from chalicelib.rummy.meld_faults import Fault
from chalicelib.rummy.melds import Kind, Meld
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Ending, Round


def not_allowed(action: Action, detail: str, **facts: object) -> Refusal:
    return Refusal("action_not_allowed", detail, action=action.type, **facts)


def invalid_meld(cards: Cards, expected: str, fault: Fault) -> Refusal:
    detail = f"{' '.join(names(cards))} is not a {expected}: {fault.words}."
    return Refusal("invalid_meld", detail, cards=names(cards), **fault.facts)


class Turn:
    """After a Refusal the copy may be half changed, and must be thrown away."""

    ACTIONS: ClassVar[tuple[str, ...]] = ("draw_stock", "draw_discard", "discard")
    """The game's types of action. Each has a method of the same name after `do_`."""
    JUDGE: ClassVar[type[Judge]] = Judge

    opening_value = 0
    jokers_owed = 0
    is_over = False
    ended_by: Ending | None = None

    def __init__(self, rules: Rules, state: Round) -> None:
        self.rules = rules
        self.before = state
        self.seat = state.turn
        self.hand = list(state.hands[state.turn])
        self.stock, self.discard, self.shuffles = state.stock, state.discard, state.shuffles
        self.melds, self.owners, self.opened = state.melds, state.owners, state.opened
        self.step, self.taken, self.barred = state.step, state.taken, state.barred
        self.idle_turns, self.wishes = state.idle_turns, state.wishes
        self.variant_state: Any = state.variant_state
        self.events: list[RoundEvent] = []

    @property
    def judge(self) -> Judge:
        return self.JUDGE(self.rules, self.before.wild_card)

    @property
    def goes_out(self) -> bool:
        """Whether the player has ended the round by laying the hand down."""
        return not self.hand

    def do(self, action: Action) -> None:
        self._require_possible(action)
        getattr(self, "do_" + action.type)(action)

    def require_complete(self) -> None:
        """Refuses a move that cannot stop here."""

    def result(self) -> Round:
        before, seat = self.before, self.seat
        hands = list(before.hands)
        hands[seat] = tuple(self.hand)
        ending = self.ending()
        return Round(
            tuple(hands),
            self.stock,
            self.discard,
            self.melds,
            self.owners,
            self.opened,
            before.seed,
            before.dealer,
            self.next_seat() if self.is_over and not ending else seat,
            self.step,
            self.taken,
            self.barred,
            self.idle_turns,
            self.shuffles,
            ending,
            self.variant_state,
            before.wild_card,
            self.wishes,
        )

    def ending(self) -> Ending | None:
        if self.ended_by:
            return self.ended_by
        if not self.hand:
            return "out"
        return "stalemate" if self.idle_turns >= self.rules.stalemate_turns else None

    def next_seat(self) -> int:
        return (self.seat + 1) % len(self.before.hands)

    def do_draw_stock(self, _: Action) -> None:
        self._require_not_drawn()
        if not self.stock:
            self._rebuild_stock()
        card, self.stock = self.stock[0], self.stock[1:]
        self.hand.append(card)
        self.step = "play"
        self.events.append(DrewStock(self.seat, card))

    def do_draw_discard(self, action: Action) -> None:
        self._require_not_drawn()
        if action.depth > 1:
            raise Refusal("invalid_draw", "In this game only the top discard can be taken.", limit=1)
        card, self.discard = self.discard[-1], self.discard[:-1]
        self.step, self.taken, self.barred = "play", card, barred_by_taking(self.rules, self.hand, card)
        self.hand.append(card)
        self.events.append(DrewDiscard(self.seat, card, self._discard_top()))

    def do_discard(self, action: Action) -> None:
        self._require_drawn()
        self._give(action.cards)
        self.require_complete()
        card, jokers_too = action.cards[0], self.rules.joker_discard
        may_be_banned = card == self.barred or not jokers_too
        if may_be_banned and card not in discardable([*self.hand, card], self.barred, jokers_too=jokers_too):
            raise self._cannot_discard(card)
        self.discard += (card,)
        self.step, self.taken, self.barred = "draw", None, None
        self.idle_turns += 1
        self.is_over = True
        self.events.append(Discarded(self.seat, card))

    def _rebuild_stock(self) -> None:
        # Below a lone discard there is nothing to shuffle.
        if self.rules.empty_stock == "turn_over" or len(self.discard) == 1:
            self.stock, self.discard = self.discard, ()
        else:
            self.shuffles += 1
            self.stock, self.discard = shuffled(self.discard[:-1], self.before.seed, self.shuffles), self.discard[-1:]
        self.events.append(StockRebuilt(len(self.stock), self._discard_top()))

    def _end_round(self, ending: Ending) -> None:
        self.is_over, self.ended_by = True, ending

    def _read_meld(self, cards: Cards, kind: Kind | None = None) -> Meld:
        meld = self.judge.read_meld(cards, kind)
        if isinstance(meld, Fault):
            raise invalid_meld(cards, kind or "set or a run", meld)
        return meld

    def _require_possible(self, action: Action) -> None:
        if self.is_over:
            raise Refusal("turn_already_over", "Nothing can follow the end of your turn.")
        if action.type not in self.ACTIONS:
            raise not_allowed(action, f"This game has no {action.type}.")

    def _require_not_drawn(self) -> None:
        if self.step in ("open", "play"):
            raise Refusal("already_drew", "You have already drawn this turn.")

    def _require_drawn(self) -> None:
        if self.step not in ("open", "play"):
            raise Refusal("must_draw_first", "Draw a card first.")

    def _cannot_discard(self, card: Card) -> Refusal:
        if card == self.barred:
            detail = f"You took {NAMES[card]} this turn, so you cannot discard it."
            return Refusal("cannot_discard_taken_card", detail, card=NAMES[card])
        return Refusal("cannot_discard_joker", "At this table a joker can be discarded only when no other card can.")

    def _give(self, cards: Cards) -> None:
        for card in cards:
            if card not in self.hand:
                often = " that many times" if cards.count(card) > 1 else ""
                raise Refusal("card_not_in_hand", f"You do not hold {NAMES[card]}{often}.", card=NAMES[card])
            self.hand.remove(card)

    def _left_outside(self, groups: Iterable[Cards]) -> Cards:
        """Returns the hand's cards that are in none of these groups, and refuses a card that it does not hold."""
        whole = list(self.hand)
        self._give(tuple(card for group in groups for card in group))
        rest, self.hand = self.hand, whole
        return tuple(sorted(rest))

    def _discard_top(self) -> Card | None:
        return self.discard[-1] if self.discard else None
