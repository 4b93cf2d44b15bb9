"""A turn in which cards also go on the table: melds, the opening, lay-offs and joker swaps."""

from typing import ClassVar

from chalicelib.common.refusals import Refusal
from chalicelib.rummy.actions import Action
from chalicelib.rummy.cards import NAMES, Cards, names, without
from chalicelib.rummy.discards import must_play_taken
from chalicelib.rummy.events import JokerSwapped, LaidOff, Melded, PutBack
from chalicelib.rummy.meld_faults import Fault
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.turn import Turn


class MeldingTurn(Turn):
    ACTIONS: ClassVar[tuple[str, ...]] = (*Turn.ACTIONS, "put_back", "meld", "lay_off", "swap_joker")

    opening_cards: Cards = ()
    """The cards melded so far by a player who has yet to open."""

    @property
    def has_opened(self) -> bool:
        return self.opened[self.seat]

    def do(self, action: Action) -> None:
        self._require_possible(action)
        if self.opening_cards and action.type != "meld":
            self._finish_opening()
        getattr(self, "do_" + action.type)(action)
        if not self.hand:
            if self.rules.must_discard and action.type != "discard":
                raise Refusal("must_discard_last", "At this table you must keep a card to discard.")
            self.require_complete()
            self.is_over = True

    def require_complete(self) -> None:
        if self.opening_cards:
            self._finish_opening()
        if self.step == "open" and self.melds is not self.before.melds:
            raise self._taken_card_unused()
        if self.jokers_owed:
            raise Refusal(
                "joker_not_replayed",
                "A joker that you take from the table must be played again in the same move.",
                jokers_owed=self.jokers_owed,
            )

    def do_draw_discard(self, action: Action) -> None:
        if self.step == "draw_stock" and action.depth == 1:
            raise Refusal("must_draw_stock", "After putting a card back you must draw from the stock.")
        super().do_draw_discard(action)
        if must_play_taken(self.rules, self.has_opened):
            self.step = "open"

    def do_put_back(self, _: Action) -> None:
        card = self.taken
        if self.step != "open" or card is None or self.melds is not self.before.melds:
            detail = "A discard can be put back only while you must still play it, and have played nothing else."
            raise Refusal("cannot_put_back", detail)
        self.hand.remove(card)
        self.discard += (card,)
        self.step, self.taken, self.barred = "draw_stock", None, None
        self.events.append(PutBack(self.seat, card))

    def do_meld(self, action: Action) -> None:
        self._require_drawn()
        self._give(action.cards)
        meld = self._read_meld(action.cards, action.kind)
        if not self.has_opened:
            self.opening_value += self.judge.meld_points(meld)
            self.opening_cards += action.cards
        self._add_meld(action.cards, meld)

    def do_lay_off(self, action: Action) -> None:
        self._require_drawn()
        target = self._reachable_meld(action.meld_id)
        self._give(action.cards)
        meld = self.judge.extended(target, action.cards, action.end)
        if isinstance(meld, Fault):
            cards = names(action.cards)
            detail = f"{' '.join(cards)} does not fit the {target.kind} {' '.join(names(target.cards))}: {meld.words}."
            raise Refusal("invalid_lay_off", detail, cards=cards, meld_id=action.meld_id, **meld.facts)
        owner = self._replace_meld(action.meld_id, meld)
        self.events.append(LaidOff(self.seat, action.cards, action.meld_id, owner, meld))
        self._note_laid(action.cards)

    def do_swap_joker(self, action: Action) -> None:
        self._require_drawn()
        if not self.rules.joker_swap:
            raise Refusal("invalid_swap", "Jokers cannot be swapped at this table.", reason="swaps_disabled")
        target = self._reachable_meld(action.meld_id)
        self._give(action.cards)
        card = action.cards[0]
        meld = self.judge.swapped(target, card)
        if isinstance(meld, Fault):
            raise Refusal("invalid_swap", meld.words, card=NAMES[card], meld_id=action.meld_id, reason=meld.reason)
        owner = self._replace_meld(action.meld_id, meld)
        self.hand += without((*target.cards, card), meld.cards)
        self.jokers_owed += 1
        self.events.append(JokerSwapped(self.seat, card, action.meld_id, owner, meld))

    def do_discard(self, action: Action) -> None:
        if self.step == "open":
            raise self._taken_card_unused()
        super().do_discard(action)

    def opening_points(self) -> int:
        """Returns the least that this player's first melds must be worth."""
        return self.rules.opening_points

    def _add_meld(self, cards: Cards, meld: Meld) -> None:
        self.melds += (meld,)
        self.owners += (self.seat,)
        self.events.append(Melded(self.seat, cards, len(self.melds), self.seat, meld))
        self._note_laid(cards)

    def _finish_opening(self) -> None:
        if self.opening_value < self.opening_points():
            raise self._opening_too_low()
        if self.step == "open" and self.taken not in self.opening_cards:
            raise self._taken_card_unused()
        self._open_side()
        self.step, self.opening_cards = "play", ()

    def _open_side(self) -> None:
        side_of = self.rules.side_of
        self.opened = tuple([was or side_of(seat) == side_of(self.seat) for seat, was in enumerate(self.opened)])

    def _opening_too_low(self) -> Refusal:
        points, required = self.opening_value, self.opening_points()
        detail = f"Your melds are worth {points} points; opening takes {required}."
        return Refusal("opening_too_low", detail, points=points, required_points=required)

    def _taken_card_unused(self) -> Refusal:
        assert self.taken is not None
        card = NAMES[self.taken]
        use = "meld it or lay it off at once," if self.has_opened else "open with it"
        detail = f"You took {card}, so you must {use} or put it back."
        reason = "must_play_it" if self.has_opened else "must_open_with_it"
        return Refusal("taken_card_unused", detail, card=card, reason=reason)

    def _reachable_meld(self, meld_id: int) -> Meld:
        if not self.has_opened:
            required = self.opening_points()
            raise Refusal("not_opened", f"First open with melds worth {required} points.", required_points=required)
        if not 1 <= meld_id <= len(self.melds):
            raise Refusal("unknown_meld", f"There is no meld {meld_id} on the table.", meld_id=meld_id)
        return self.melds[meld_id - 1]

    def _replace_meld(self, meld_id: int, meld: Meld) -> int:
        """Puts the changed meld on the table, and returns its owner."""
        self.melds = (*self.melds[: meld_id - 1], meld, *self.melds[meld_id:])
        return self.owners[meld_id - 1]

    def _note_laid(self, cards: Cards) -> None:
        if self.step == "open" and self.has_opened:
            assert self.taken is not None
            # A joker that is owed for a swap is not the one that was taken.
            owed = self.jokers_owed if self.judge.is_wild(self.taken) else 0
            self.step = "play" if cards.count(self.taken) > owed else "open"
        if self.jokers_owed:
            self.jokers_owed = max(0, self.jokers_owed - sum(map(self.judge.is_wild, cards)))
        self.idle_turns = -1
