"""The rules of each action, on a scratch copy of the round that lives for one move."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.actions import Action, ActionType
from chalicelib.rummy.all_at_once import LaidEarlier
from chalicelib.rummy.cards import JOKER, NAMES, Card, Cards, names
from chalicelib.rummy.deal import shuffled
from chalicelib.rummy.discards import barred_by_taking, discardable, must_play_taken
from chalicelib.rummy.events import (
    Discarded,
    DrewDiscard,
    DrewStock,
    JokerSwapped,
    LaidOff,
    Melded,
    PutBack,
    RoundEvent,
    StockRebuilt,
)
from chalicelib.rummy.meld_faults import lay_off_fault, meld_fault
from chalicelib.rummy.melds import Kind, Meld, extended, meld_points, read_meld, swapped
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.state import Ending, Round


def not_allowed(action: Action, detail: str) -> Refusal:
    return Refusal("action_not_allowed", detail, action=action.type)


class Turn:
    """After a Refusal the copy may be half changed, and must be thrown away.

    A variant with other actions, or another end to a turn or a round, overrides `ACTIONS`, `next_seat` or `ending`.
    """

    def __init__(self, rules: Rules, state: Round) -> None:
        self.rules = rules
        self.before = state
        self.seat = state.turn
        self.hand = list(state.hands[state.turn])
        self.has_opened = state.opened[state.turn]
        self.stock, self.discard, self.shuffles = state.stock, state.discard, state.shuffles
        self.melds, self.owners = state.melds, state.owners
        self.step, self.taken, self.barred = state.step, state.taken, state.barred
        self.idle_turns, self.own = state.idle_turns, state.own
        self.opening_value = 0
        self.opening_cards: Cards = ()
        self.jokers_owed = 0
        self.is_over = False
        self.ended_by: Ending | None = None
        self.events: list[RoundEvent] = []

    def do(self, action: Action) -> None:
        if self.is_over:
            raise Refusal("turn_already_over", "Nothing can follow the end of your turn.")
        if action.type not in self.ACTIONS:
            raise not_allowed(action, f"This game has no {action.type}.")
        if self.opening_cards and action.type != "meld":
            self._judge_opening()
        self.ACTIONS[action.type](self, action)
        if not self.hand:
            if self.rules.must_discard and action.type != "discard":
                raise Refusal("must_discard_last", "At this table you must keep a card to discard.")
            self.require_complete()
            self.is_over = True

    def require_complete(self) -> None:
        """Refuses a move that cannot stop here."""
        if self.opening_cards:
            self._judge_opening()
        if self.step == "open" and self.melds is not self.before.melds:
            raise self._taken_card_unused()
        if self.jokers_owed:
            raise Refusal(
                "joker_not_replayed",
                "A joker that you take from the table must be played again in the same move.",
                jokers_owed=self.jokers_owed,
            )

    def result(self) -> Round:
        before, seat = self.before, self.seat
        hands, opened = list(before.hands), before.opened
        hands[seat] = tuple(self.hand)
        if self.has_opened != opened[seat]:
            opened = (*opened[:seat], self.has_opened, *opened[seat + 1 :])
        ending = self.ending()
        return Round(
            tuple(hands),
            self.stock,
            self.discard,
            self.melds,
            self.owners,
            opened,
            before.seed,
            before.dealer,
            self.next_seat() if self.is_over and not ending else seat,
            self.step,
            self.taken,
            self.barred,
            self.idle_turns,
            self.shuffles,
            ending,
            self.own,
            before.wild_card,
        )

    @property
    def goes_out(self) -> bool:
        """Whether the player has ended the round by laying the hand down."""
        return not self.hand

    def ending(self) -> Ending | None:
        if self.ended_by:
            return self.ended_by
        if not self.hand:
            return "out"
        return "stalemate" if self.idle_turns >= self.rules.stalemate_turns else None

    def next_seat(self) -> int:
        return (self.seat + 1) % len(self.before.hands)

    def _draw_stock(self, _: Action) -> None:
        self._require_not_drawn()
        if not self.stock:
            self._rebuild_stock()
        card, self.stock = self.stock[0], self.stock[1:]
        self.hand.append(card)
        self.step = "play"
        self.events.append(DrewStock(self.seat, card))

    def _rebuild_stock(self) -> None:
        # Below a lone discard there is nothing to shuffle.
        if self.rules.empty_stock == "turn_over" or len(self.discard) == 1:
            self.stock, self.discard = self.discard, ()
        else:
            self.shuffles += 1
            self.stock, self.discard = shuffled(self.discard[:-1], self.before.seed, self.shuffles), self.discard[-1:]
        self.events.append(StockRebuilt(len(self.stock), self._discard_top()))

    def _draw_discard(self, action: Action) -> None:
        self._require_not_drawn()
        if action.depth > 1:
            raise Refusal("invalid_draw", "In this game only the top discard can be taken.", limit=1)
        if self.step == "draw_stock":
            raise Refusal("must_draw_stock", "After putting a card back you must draw from the stock.")
        card, self.discard = self.discard[-1], self.discard[:-1]
        self.taken = card
        self.barred = barred_by_taking(self.rules, self.hand, card)
        self.hand.append(card)
        self.step = "open" if must_play_taken(self.rules, self.has_opened) else "play"
        self.events.append(DrewDiscard(self.seat, card, self._discard_top()))

    def _put_back(self, _: Action) -> None:
        card = self.taken
        if self.step != "open" or card is None or self.melds is not self.before.melds:
            detail = "A discard can be put back only while you must still play it, and have played nothing else."
            raise Refusal("cannot_put_back", detail)
        self.hand.remove(card)
        self.discard += (card,)
        self.step, self.taken, self.barred = "draw_stock", None, None
        self.events.append(PutBack(self.seat, card))

    def _meld(self, action: Action) -> None:
        self._require_drawn()
        self._give(action.cards)
        meld = self._read_meld(action.cards, action.kind)
        self.melds += (meld,)
        self.owners += (self.seat,)
        if not self.has_opened:
            self.opening_value += meld_points(self.rules, meld)
            self.opening_cards += action.cards
        self._note_laid(action.cards)
        self.events.append(Melded(self.seat, action.cards, len(self.melds), self.seat, meld))

    def _lay_off(self, action: Action) -> None:
        self._require_drawn()
        target = self._reachable_meld(action.meld_id)
        self._give(action.cards)
        meld = extended(self.rules, target, action.cards, action.end)
        if meld is None:
            cards, (reason, why) = names(action.cards), lay_off_fault(self.rules, target, action.cards)
            detail = f"{' '.join(cards)} does not fit the {target.kind} {' '.join(names(target.cards))}: {why}."
            raise Refusal("invalid_lay_off", detail, cards=cards, meld_id=action.meld_id, reason=reason)
        owner = self._replace_meld(action.meld_id, meld)
        self._note_laid(action.cards)
        self.events.append(LaidOff(self.seat, action.cards, action.meld_id, owner, meld))

    def _swap_joker(self, action: Action) -> None:
        self._require_drawn()
        if not self.rules.joker_swap:
            raise Refusal("invalid_swap", "Jokers cannot be swapped at this table.")
        target = self._reachable_meld(action.meld_id)
        self._give(action.cards)
        card = action.cards[0]
        meld = swapped(target, card)
        if meld is None:
            detail = f"No joker in {' '.join(names(target.cards))} stands for {NAMES[card]}."
            raise Refusal("invalid_swap", detail, card=NAMES[card], meld_id=action.meld_id)
        owner = self._replace_meld(action.meld_id, meld)
        self.hand.append(JOKER)
        self.jokers_owed += 1
        self.events.append(JokerSwapped(self.seat, card, action.meld_id, owner, meld))

    def _discard(self, action: Action) -> None:
        self._require_drawn()
        if self.step == "open":
            raise self._taken_card_unused()
        self._give(action.cards)
        self.require_complete()
        card = action.cards[0]
        if card in (self.barred, JOKER):
            allowed = discardable([*self.hand, card], self.barred, jokers_too=self.rules.joker_discard)
            if card not in allowed:
                raise self._cannot_discard(card)
        if isinstance(self.own, LaidEarlier) and self.idle_turns < 0 and self.hand:
            self.own = self.own.also_by(self.seat)
        self.discard += (card,)
        self.step, self.taken, self.barred = "draw", None, None
        self.idle_turns += 1
        self.is_over = True
        self.events.append(Discarded(self.seat, card))

    def _end_round(self, ending: Ending) -> None:
        self.is_over, self.ended_by = True, ending

    def _read_meld(self, cards: Cards, kind: Kind | None = None) -> Meld:
        meld = read_meld(self.rules, cards, kind)
        if meld is None:
            reason, why = meld_fault(self.rules, cards, kind)
            detail = f"{' '.join(names(cards))} is not a {kind or 'set or a run'}: {why}."
            raise Refusal("invalid_meld", detail, cards=names(cards), reason=reason)
        return meld

    def _judge_opening(self) -> None:
        points, required = self.opening_value, self.rules.opening_points
        if points < required:
            detail = f"Your melds are worth {points} points; opening takes {required}."
            raise Refusal("opening_too_low", detail, points=points, required_points=required)
        if self.step == "open" and self.taken not in self.opening_cards:
            raise self._taken_card_unused()
        self.has_opened, self.step, self.opening_cards = True, "play", ()

    def _taken_card_unused(self) -> Refusal:
        assert self.taken is not None
        card = NAMES[self.taken]
        use = "meld it or lay it off at once," if self.has_opened else "open with it"
        return Refusal("taken_card_unused", f"You took {card}, so you must {use} or put it back.", card=card)

    def _cannot_discard(self, card: Card) -> Refusal:
        if card == self.barred:
            detail = f"You took {NAMES[card]} this turn, so you cannot discard it."
            return Refusal("cannot_discard_taken_card", detail, card=NAMES[card])
        return Refusal("cannot_discard_joker", "At this table a joker can be discarded only when no other card can.")

    def _require_not_drawn(self) -> None:
        if self.step in ("open", "play"):
            raise Refusal("already_drew", "You have already drawn this turn.")

    def _require_drawn(self) -> None:
        if self.step not in ("open", "play"):
            raise Refusal("must_draw_first", "Draw a card first.")

    def _reachable_meld(self, meld_id: int) -> Meld:
        if not self.has_opened:
            required = self.rules.opening_points
            raise Refusal("not_opened", f"First open with melds worth {required} points.", required_points=required)
        if not 1 <= meld_id <= len(self.melds):
            raise Refusal("unknown_meld", f"There is no meld {meld_id} on the table.", meld_id=meld_id)
        return self.melds[meld_id - 1]

    def _replace_meld(self, meld_id: int, meld: Meld) -> int:
        """Returns the meld's owner."""
        self.melds = (*self.melds[: meld_id - 1], meld, *self.melds[meld_id:])
        return self.owners[meld_id - 1]

    def _give(self, cards: Cards) -> None:
        for card in cards:
            if card not in self.hand:
                often = " that many times" if cards.count(card) > 1 else ""
                raise Refusal("card_not_in_hand", f"You do not hold {NAMES[card]}{often}.", card=NAMES[card])
            self.hand.remove(card)

    def _left_outside(self, groups: Iterable[Cards]) -> Cards:
        """The cards of the hand that are in none of these groups, which it must hold. The hand stays as it is."""
        whole = list(self.hand)
        self._give(tuple(card for group in groups for card in group))
        rest, self.hand = self.hand, whole
        return tuple(sorted(rest))

    def _note_laid(self, cards: Cards) -> None:
        if self.step == "open" and self.has_opened:
            # A joker that is owed for a swap is not the one that was taken.
            owed = self.jokers_owed if self.taken == JOKER else 0
            self.step = "play" if cards.count(self.taken) > owed else "open"
        self.jokers_owed = max(0, self.jokers_owed - cards.count(JOKER))
        self.idle_turns = -1

    def _discard_top(self) -> Card | None:
        return self.discard[-1] if self.discard else None

    ACTIONS: ClassVar[Mapping[ActionType, Callable[[Any, Action], None]]] = {
        "draw_stock": _draw_stock,
        "draw_discard": _draw_discard,
        "put_back": _put_back,
        "meld": _meld,
        "lay_off": _lay_off,
        "swap_joker": _swap_joker,
        "discard": _discard,
    }
