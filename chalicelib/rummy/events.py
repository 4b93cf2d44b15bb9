"""What happens at the table during a round. `automatic` marks what the server played after a time-out."""

from typing import Any, NamedTuple, Protocol, Self, TypeAlias, TypeVar, runtime_checkable

from chalicelib.common.records import compared_by_type
from chalicelib.rummy.actions import Action
from chalicelib.rummy.cards import Card, Cards
from chalicelib.rummy.melds import Meld

E = TypeVar("E")


@compared_by_type
class DrewStock(NamedTuple):
    seat: int
    card: Card | None
    """None in the public form of the event."""
    automatic: bool = False

    def public(self) -> Self:
        return self._replace(card=None)


@compared_by_type
class DrewDiscard(NamedTuple):
    seat: int
    card: Card
    discard_top: Card | None


@compared_by_type
class PutBack(NamedTuple):
    seat: int
    card: Card
    automatic: bool = False


@compared_by_type
class Discarded(NamedTuple):
    seat: int
    card: Card
    automatic: bool = False


@compared_by_type
class Melded(NamedTuple):
    seat: int
    cards: Cards
    meld_id: int
    owner: int
    meld: Meld


@compared_by_type
class LaidOff(NamedTuple):
    seat: int
    cards: Cards
    meld_id: int
    owner: int
    meld: Meld


@compared_by_type
class JokerSwapped(NamedTuple):
    seat: int
    card: Card
    meld_id: int
    owner: int
    meld: Meld


@compared_by_type
class StockRebuilt(NamedTuple):
    stock_count: int
    discard_top: Card | None


@compared_by_type
class DrewFromPile(NamedTuple):
    """Takes the place of `DrewDiscard` in a game where more than the top discard can be drawn."""

    seat: int
    cards: Cards
    """The deepest first."""
    discard_top: Card | None


@compared_by_type
class Passed(NamedTuple):
    seat: int
    automatic: bool = False


@compared_by_type
class Bought(NamedTuple):
    """It comes just before the draw from the stock that caused it."""

    seat: int
    card: Card
    penalty_card: Card | None
    """None in the public form of the event."""
    discard_top: Card | None

    def public(self) -> Self:
        return self._replace(penalty_card=None)


@runtime_checkable
class VariantEvent(Protocol):
    """What the core asks of an event that a variant declares."""

    @property
    def seat(self) -> int: ...

    @property
    def ends_turn(self) -> bool: ...

    def public(self) -> Self:
        """Returns the event without the cards that only its own seat may see."""

    def action(self) -> Action | None:
        """Returns the action that caused the event, so that it can be replayed, or None if another event names it."""


RoundEvent: TypeAlias = (
    DrewStock
    | DrewDiscard
    | PutBack
    | Discarded
    | Melded
    | LaidOff
    | JokerSwapped
    | StockRebuilt
    | DrewFromPile
    | Passed
    | Bought
    | VariantEvent
)


def public(event: RoundEvent) -> RoundEvent:
    """Returns the event as the whole table sees it."""
    hide = getattr(event, "public", None)
    return hide() if hide else event


def marked(event: E, *, automatic: bool) -> E:
    """Sets or clears the mark of what the server played, in an event that has one."""
    record: Any = event
    return record._replace(automatic=automatic) if hasattr(event, "automatic") else event


def ends_turn(event: object) -> bool:
    """Says whether this event ends the turn, even if the round goes on and the same seat is next."""
    return isinstance(event, (Discarded, Passed)) or getattr(event, "ends_turn", False)
