"""Games, commits and events to and from their stored form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgpack

from chalicelib.bots.memory import Memory
from chalicelib.games import events as game_events
from chalicelib.games.events import Event
from chalicelib.games.game import Game, GameResult, RoundResult, Seat, TableSettings
from chalicelib.rummy import events as round_events
from chalicelib.rummy.melds import Meld
from chalicelib.rummy.rules import Rules
from chalicelib.rummy.scenario import Scenario
from chalicelib.rummy.state import Round

# An event's index here is its stored tag: only ever add to the end.
_EVENT_TYPES: tuple[Any, ...] = (
    round_events.DrewStock,
    round_events.DrewDiscard,
    round_events.PutBack,
    round_events.Discarded,
    round_events.Melded,
    round_events.LaidOff,
    round_events.JokerSwapped,
    round_events.StockRebuilt,
    game_events.PlayerJoined,
    game_events.PlayerLeft,
    game_events.PlayerReturned,
    game_events.RoundStarted,
    game_events.TurnTimedOut,
    game_events.HostChanged,
    game_events.Decided,
    game_events.RoundEnded,
    game_events.GameEnded,
    game_events.RematchCreated,
)
_TAGS = {event_type: tag for tag, event_type in enumerate(_EVENT_TYPES)}
_LAST_FIELD_TYPES: dict[Any, Any] = {
    round_events.Melded: Meld,
    round_events.LaidOff: Meld,
    round_events.JokerSwapped: Meld,
    game_events.RoundEnded: RoundResult,
    game_events.GameEnded: GameResult,
}


class Commit(NamedTuple):
    version: int
    first_seq: int
    at: int
    packed_events: bytes
    """Left packed until somebody reads the history; a move only carries it along."""
    mover: int | None
    fingerprint: bytes | None
    """Of the mover's actions, when the commit was a move."""

    def events(self) -> list[Event]:
        return [_read_event(*fields) for fields in msgpack.unpackb(self.packed_events, use_list=False)]


def pack_events(events: Sequence[Event]) -> bytes:
    return msgpack.packb([(_TAGS[type(event)], *event) for event in events])


def read_commits(fields: Any) -> tuple[Commit, ...]:
    return tuple(map(Commit._make, fields))


def read_game(fields: Any) -> Game:
    values = list(fields)
    for index, read in _NESTED_IN_GAME:
        if index < len(values) and values[index] is not None:
            values[index] = read(*values[index])
    return Game(*values)


def _read_seats(*seats: Any) -> tuple[Seat, ...]:
    return tuple([Seat(*seat) for seat in seats])


def _read_round(hands: Any, stock: Any, discard: Any, melds: Any, *rest: Any) -> Round:
    return Round(hands, stock, discard, tuple(map(Meld._make, melds)), *rest)


def _read_event(tag: int, *fields: Any) -> Event:
    event_type = _EVENT_TYPES[tag]
    if nested := _LAST_FIELD_TYPES.get(event_type):
        fields = (*fields[:-1], nested(*fields[-1]))
    event: Event = event_type(*fields)
    return event


_NESTED_IN_GAME: list[tuple[int, Any]] = [
    (Game._fields.index(field), read)
    for field, read in (
        ("rules", Rules),
        ("settings", TableSettings),
        ("seats", _read_seats),
        ("round", _read_round),
        ("memory", Memory),
        ("last_round", RoundResult),
        ("result", GameResult),
        ("scenario", Scenario),
    )
]
