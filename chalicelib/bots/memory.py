"""What an attentive player remembers of a round. It is built from public events alone, so all seats share one."""

from collections.abc import Sequence
from typing import NamedTuple

from chalicelib.rummy.cards import JOKER, Card
from chalicelib.rummy.events import (
    Bought,
    Discarded,
    DrewDiscard,
    DrewFromPile,
    DrewStock,
    JokerSwapped,
    LaidOff,
    Melded,
    PutBack,
    RoundEvent,
    StockRebuilt,
)

RECENT_DISCARDS = 4


class Memory(NamedTuple):
    """Cards are a byte each. A card is in one of the first three fields at most, so the deck bounds the size."""

    pile: bytes
    """The discard pile, oldest first. In a scenario, only its upper part."""
    stock: bytes
    """The bottom of a turned-over stock, top first: all of it, unless a scenario hid the oldest discards."""
    held: tuple[bytes, ...]
    """By seat: the cards it was seen to take and has not played."""
    shed: tuple[bytes, ...]
    """By seat: its latest discards, oldest first."""
    hidden: int = 0
    """How many unknown cards lie on top of `stock`."""


def first_memory(seat_count: int, discard_top: Card | None) -> Memory:
    return Memory(b"" if discard_top is None else bytes([discard_top]), b"", (b"",) * seat_count, (b"",) * seat_count)


def remember(memory: Memory, events: Sequence[RoundEvent]) -> Memory:
    pile, stock, hidden = memory.pile, memory.stock, memory.hidden
    held, shed = list(memory.held), list(memory.shed)
    for event in events:
        if isinstance(event, DrewStock):
            if hidden:
                hidden -= 1
            else:
                held[event.seat] += stock[:1]
                stock = stock[1:]
        elif isinstance(event, Discarded | PutBack):
            card = bytes([event.card])
            pile += card
            held[event.seat] = held[event.seat].replace(card, b"", 1)
            if isinstance(event, Discarded):
                shed[event.seat] = (shed[event.seat] + card)[-RECENT_DISCARDS:]
        elif isinstance(event, DrewDiscard | Bought):
            pile = pile[:-1] or (b"" if event.discard_top is None else bytes([event.discard_top]))
            held[event.seat] += bytes([event.card])
        elif isinstance(event, DrewFromPile):
            pile = pile[: -len(event.cards)] or (b"" if event.discard_top is None else bytes([event.discard_top]))
            held[event.seat] += bytes(event.cards)
        elif isinstance(event, Melded | LaidOff):
            for played in event.cards:
                held[event.seat] = held[event.seat].replace(bytes([played]), b"", 1)
        elif isinstance(event, JokerSwapped):
            held[event.seat] = held[event.seat].replace(bytes([event.card]), b"", 1) + bytes([JOKER])
        elif isinstance(event, StockRebuilt):
            # Only a turn-over leaves no discard behind, and only a turn-over keeps the order.
            if event.discard_top is None:
                pile, stock, hidden = b"", pile, event.stock_count - len(pile)
            else:
                pile, stock, hidden = bytes([event.discard_top]), b"", 0
        elif set_aside := getattr(event, "set_aside", None):  # A variant's event took this card out of play.
            held[event.seat] = held[event.seat].replace(bytes([set_aside]), b"", 1)
    return Memory(pile, stock, tuple(held), tuple(shed), hidden)
