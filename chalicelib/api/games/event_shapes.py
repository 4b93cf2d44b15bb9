"""Events on the wire, and the query that pages through them."""

from collections.abc import Set
from typing import Annotated, NamedTuple, NotRequired

from pydantic import Field

from chalicelib.api.games.result_shapes import GameResult, HandMeld, Meld, RoundResult
from chalicelib.api.http.fields import Counter
from chalicelib.api.http.parsing import Query
from chalicelib.api.http.shapes import Shape, Time, Values
from chalicelib.games.events import Canceller
from chalicelib.games.game import Choice, LeaveReason

MOST_EVENTS = 200
MOST_REPLAY_EVENTS = 5000
"""Only a round that was drawn out on purpose has more. All of them might not fit in an answer."""


class CatchUpQuery(Query):
    after: Counter | None = Field(None, description="The last `seq` already seen. If given, the game has `events`.")


class ReplayQuery(Query):
    after: Counter = Field(0, description="The last `seq` already seen. By default 0.")


class EventsQuery(ReplayQuery):
    limit: int = Field(MOST_EVENTS, ge=1, le=MOST_EVENTS, description="By default 200.")


class TypeFields(NamedTuple):
    """The fields that one type of event or action has, beyond those that all have."""

    required: Set[str] = frozenset()
    optional: Set[str] = frozenset()


SHARED_EVENTS = {
    "player_joined": TypeFields({"player_id"}),
    "player_left": TypeFields({"player_id", "reason"}, {"seat"}),
    "player_returned": TypeFields({"player_id", "seat"}),
    "round_started": TypeFields(
        {"round_number", "dealer", "turn", "hand_size", "stock_count", "deal_commitment"},
        {"discard_top", "discards", "cards", "wild_card"},
    ),
    "drew_stock": TypeFields({"seat"}, {"card", "automatic"}),
    "drew_discard": TypeFields({"seat", "card"}, {"cards", "discard_top"}),
    "put_back": TypeFields({"seat", "card", "discard_top"}, {"automatic"}),
    "discarded": TypeFields({"seat", "card", "discard_top"}, {"automatic"}),
    "melded": TypeFields({"seat", "cards", "meld"}),
    "laid_off": TypeFields({"seat", "cards", "meld"}),
    "joker_swapped": TypeFields({"seat", "card", "meld"}),
    "stock_rebuilt": TypeFields({"stock_count"}, {"discard_top"}),
    "turn_timed_out": TypeFields({"seat"}),
    "host_changed": TypeFields({"seat"}),
    "decided": TypeFields({"seat", "choice"}),
    "round_ended": TypeFields({"round_result"}),
    "game_ended": TypeFields({"result"}),
    "called_off": TypeFields({"by"}),
    "rematch_created": TypeFields({"rematch_id"}),
    "passed": TypeFields({"seat"}, {"automatic"}),
    "bought": TypeFields({"seat", "card"}, {"penalty_card", "discard_top"}),
}


class GameEvent(Shape):
    """Something that happened. Every event has `seq`, `version`, `type` and `at`. Its `type` says which other fields
    it has, and those marked ? may be absent."""

    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: str
    at: Time
    seat: NotRequired[int]
    """Absent when a player leaves a lobby, where seats are not final."""
    player_id: NotRequired[str]
    reason: NotRequired[Annotated[str, Values(LeaveReason)]]
    """Why a player left."""
    round_number: NotRequired[int]
    dealer: NotRequired[int]
    turn: NotRequired[int]
    hand_size: NotRequired[int]
    stock_count: NotRequired[int]
    discard_top: NotRequired[str]
    """After the event. Absent if the pile is then empty."""
    discards: NotRequired[list[str]]
    """The whole pile, oldest first, if the deal turned up more than one card."""
    deal_commitment: NotRequired[str]
    card: NotRequired[str]
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest."""
    cards: NotRequired[list[str]]
    """In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the
    deepest first. Otherwise the cards that left a hand."""
    penalty_card: NotRequired[str]
    """The card from the stock that came with a purchase, only for that seat, except in a replay."""
    wild_card: NotRequired[str]
    melds: NotRequired[list[HandMeld]]
    meld: NotRequired[Meld]
    """As it is after the event."""
    choice: NotRequired[Annotated[str, Values(Choice)]]
    round_result: NotRequired[RoundResult]
    result: NotRequired[GameResult]
    by: NotRequired[Annotated[str, Values(Canceller)]]
    """Who called the game off."""
    rematch_id: NotRequired[str]
    automatic: NotRequired[bool]
    """True if the server played this after a time-out."""


class EventPage(Shape):
    items: list[GameEvent]
    has_more: bool


class ScoreSheet(Shape):
    items: list[RoundResult]


class RoundReplay(Shape):
    """A round that has ended, with every card shown."""

    result: RoundResult
    hands: list[list[str]]
    """By seat, as they were dealt."""
    events: list[GameEvent]
    """From `round_started` to `round_ended`."""
    has_more: bool
    """True if there are more than 5,000 events. Ask again with `after`."""
