"""A round in play, and the part of it that one seat may see."""

from typing import Literal, NamedTuple, TypeAlias

from chalicelib.rummy.cards import Card, Cards
from chalicelib.rummy.discards import barred_by_taking, discardable, must_play_taken
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.rules import Rules

Step: TypeAlias = Literal["offer", "draw", "draw_stock", "open", "play", "buy"]
"""Where a turn stands. In `offer` the first discard is taken or passed; in `draw_stock` the discard is not to be had;
`open` holds a taken discard that must be played. Only a view has `buy`: its seat is not on turn, and says whether it
would buy the top discard, with `draw_discard` or `pass`."""

Ending: TypeAlias = str
"""Why a round is over: `out`, `stalemate`, `stock_out`, or a reason of the variant's own."""


class Round(NamedTuple):
    hands: tuple[Cards, ...]
    stock: Cards
    """Top first."""
    discard: Cards
    """Oldest first."""
    melds: tuple[Meld, ...]
    """A meld's id is its index plus one."""
    owners: tuple[int, ...]
    """The seat that laid each meld."""
    opened: tuple[bool, ...]
    seed: bytes
    dealer: int
    turn: int
    step: Step = "draw"
    taken: Card | None = None
    """The discard that this turn began with."""
    barred: Card | None = None
    """The card that may not be discarded this turn, unless it is the last."""
    idle_turns: int = 0
    """Turns in a row that ended with no card reaching the table; -1 during a turn in which one has."""
    shuffles: int = 0
    ending: Ending | None = None
    """Set once the round is over. `turn` is then the seat that moved last."""
    variant_state: object = None
    """A named tuple of whatever else the variant must remember. Its `view_on_turn` must take any secret out of it."""
    wild_card: Card | None = None
    """Set aside face up, in a game where that makes its rank wild."""
    wishes: tuple[Cards, ...] = ()
    """By seat, in a game where discards can be bought: the cards that it would buy. No view has another seat's."""

    @property
    def discard_top(self) -> Card | None:
        return self.discard[-1] if self.discard else None

    @property
    def has_drawn(self) -> bool:
        return self.step in ("open", "play")

    def with_wishes(self, seat: int, cards: Cards) -> "Round":
        return self._replace(wishes=(*self.wishes[:seat], cards, *self.wishes[seat + 1 :]))


class SeatView(NamedTuple):
    """All that the player on turn knows of the round without remembering anything."""

    rules: Rules
    seat: int
    hand: Cards
    """Sorted."""
    card_counts: tuple[int, ...]
    opened: tuple[bool, ...]
    melds: tuple[Meld, ...]
    stock_count: int
    discard_count: int
    discard_top: Card | None
    step: Step
    taken: Card | None
    barred: Card | None
    idle_turns: int
    scores: tuple[int, ...]
    """Totals before this round."""
    variant_state: object = None
    wild_card: Card | None = None
    discards: Cards = ()
    """The whole pile, oldest first, in a game where it lies open."""
    owners: tuple[int, ...] = ()
    """The seat that laid each meld."""

    def discardable(self) -> Cards:
        return discardable(self.hand, self.barred, jokers_too=self.rules.joker_discard)

    def after_taking(self) -> "SeatView":
        """Returns the view after drawing the top discard. The card beneath it is not known yet."""
        card = self.discard_top
        assert card is not None
        return self._replace(
            hand=tuple(sorted((*self.hand, card))),
            discard_count=self.discard_count - 1,
            discard_top=None,
            step="open" if must_play_taken(self.rules, self.opened[self.seat]) else "play",
            taken=card,
            barred=barred_by_taking(self.rules, self.hand, card),
        )
