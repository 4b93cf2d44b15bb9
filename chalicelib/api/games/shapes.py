"""A game and its parts, as answers show them."""

from typing import Annotated, NotRequired

from chalicelib.api.games.rule_options import Rules
from chalicelib.api.http.fields import VariantName
from chalicelib.api.http.shapes import Shape, Time
from chalicelib.api.http.values import Values
from chalicelib.bots.players import Level
from chalicelib.games.game import GameReason, NextRound, RoundReason, Status, Visibility
from chalicelib.rummy.actions import ActionType
from chalicelib.rummy.melds import Kind


class TableSettings(Shape):
    seat_count: int
    turn_seconds: int
    next_round: Annotated[str, Values(NextRound)]
    visibility: Annotated[str, Values(Visibility)]
    hints: bool


class Seat(Shape):
    seat: int
    """Final once the cards are dealt."""
    player_id: NotRequired[str]
    bot: NotRequired[Annotated[str, Values(Level)]]
    """The level of the computer player here, who may be standing in for someone who left."""
    name: str
    """With a number added if it would be mistaken for another seat's, or for a computer player's."""
    has_left: bool
    left_reason: NotRequired[Annotated[str, Values(("left", "missed_turns"))]]
    """After `missed_turns` the player can resume."""
    card_count: int
    opened: bool
    score: int


class MeldJoker(Shape):
    index: int
    stands_for: list[str]
    """The cards that can be swapped for it."""


class HandMeld(Shape):
    """A meld that is not on a table."""

    kind: Annotated[str, Values(Kind)]
    cards: list[str]
    """A run from low to high; a set in the order C D H S, then jokers."""
    points: int
    jokers: list[MeldJoker]
    accepts: list[str]
    """The single cards, jokers aside, that could be laid off."""


class Meld(HandMeld):
    """A meld on the table."""

    id: int
    """Counts from 1 in each round."""
    owner: int


class Round(Shape):
    number: int
    first_seq: int
    """The `seq` of this round's `round_started` event."""
    dealer: int
    turn: int
    phase: Annotated[str, Values(("draw", "play"))]
    deal_commitment: str
    """The SHA-256 of the seed, which is shown once the round is over."""
    stock_count: int
    discard_count: int
    discard_top: NotRequired[str]
    taken_card: NotRequired[str]
    """The discard that this turn began with."""
    melds: list[Meld]


class You(Shape):
    """The caller's own seat. A player who has left is not shown the hand."""

    seat: int
    hand: NotRequired[list[str]]
    hand_points: NotRequired[int]
    allowed: list[Annotated[str, Values(ActionType)]]
    """The action types that a move may begin with. Empty off turn."""
    last_move_seq: int
    """The last event of the caller's own last move; later events are news."""
    missed_turns: int


class RoundSeat(Shape):
    seat: int
    cards: list[str]
    hand_points: int
    gained: int
    score: int


class RoundResult(Shape):
    number: int
    reason: Annotated[str, Values(RoundReason)]
    winner: NotRequired[int]
    seed: str
    deal_commitment: str
    dealer: int
    seats: list[RoundSeat]
    all_at_once: NotRequired[bool]
    """True if the gains were multiplied by `rules.all_at_once_multiplier`."""


class Standing(Shape):
    seat: int
    rank: int
    score: int


class GameResult(Shape):
    reason: Annotated[str, Values(GameReason)]
    standings: list[Standing]
    """Best first."""


class GameOutline(Shape):
    id: str
    version: int
    """Rises by one with each change that players can see."""
    event_seq: int
    """The `seq` of the latest event."""
    status: Annotated[str, Values(Status)]
    variant: Annotated[str, Values(VariantName)]
    seats: list[Seat]
    waiting_for: list[int]
    """The seats that must move or decide."""
    deadline: NotRequired[Time]
    """When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached."""
    paused: NotRequired[bool]
    """True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it up."""
    updated_at: Time
    result: NotRequired[GameResult]


class Game(GameOutline):
    """A game as one viewer may see it."""

    rules: Rules
    settings: TableSettings
    host: int
    watch_token: str
    join_code: NotRequired[str]
    """In the lobby."""
    scenario: NotRequired[bool]
    round: NotRequired[Round]
    """While `playing`."""
    you: NotRequired[You]
    last_round: NotRequired[RoundResult]
    rematch_id: NotRequired[str]
