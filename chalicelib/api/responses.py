"""The shapes of answers.

They are typed dictionaries, so mypy checks the code that builds them and pydantic derives their schemas, while a
request pays for neither. Values that may gain members are plain strings: a closed enum breaks shipped clients.
"""

from typing import Annotated, NotRequired

from pydantic import ConfigDict, WithJsonSchema, with_config
from typing_extensions import TypedDict

from chalicelib.api.fields import VariantName
from chalicelib.api.problems import STATUS
from chalicelib.api.requests import MoveAction
from chalicelib.api.values import Values
from chalicelib.bots.players import Level
from chalicelib.games.game import Choice, GameReason, LeaveReason, NextRound, RoundReason, Status, Visibility
from chalicelib.rummy.actions import ActionType
from chalicelib.rummy.meld_faults import Reason
from chalicelib.rummy.melds import Kind
from chalicelib.rummy.rules import EmptyStock, Scoring

Time = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]
EVENT_TYPES = (
    *("player_joined", "player_left", "player_returned", "round_started", "drew_stock", "drew_discard", "put_back"),
    *("discarded", "melded", "laid_off", "joker_swapped", "stock_rebuilt", "turn_timed_out", "host_changed"),
    *("decided", "round_ended", "game_ended", "rematch_created"),
)


@with_config(ConfigDict(use_attribute_docstrings=True))
class Shape(TypedDict):
    pass


class FieldError(Shape):
    field: str
    """A path with dots, such as `actions.0.card`."""
    message: str


class Problem(Shape):
    """An RFC 9457 problem document. The facts in `detail` also come as fields, for translation."""

    type: str
    title: str
    status: int
    code: Annotated[str, Values(tuple(STATUS))]
    """What a program should act on."""
    detail: str
    """A sentence that can be shown to a player."""
    errors: NotRequired[list[FieldError]]
    action_index: NotRequired[int]
    """The action that was refused, counted from 0."""
    current_version: NotRequired[int]
    reason: NotRequired[Annotated[str, Values(Reason)]]
    """In `invalid_meld` and `invalid_lay_off`: what is wrong with the cards."""
    game_status: NotRequired[Annotated[str, Values(Status)]]
    round_number: NotRequired[int]
    points: NotRequired[int]
    required_points: NotRequired[int]
    required_players: NotRequired[int]
    card: NotRequired[str]
    cards: NotRequired[list[str]]
    meld_id: NotRequired[int]
    jokers_owed: NotRequired[int]
    limit: NotRequired[int]


class Health(Shape):
    status: Annotated[str, Values("ok")]
    version: str


class ServerConfig(Shape):
    features: list[Annotated[str, Values(("websocket", "push", "webhooks", "scenarios"))]]
    """The optional parts that this server has."""
    websocket_url: NotRequired[str]
    identity_providers: list[str]


class Rules(Shape):
    """Every option in force. RuleOptions says what each means."""

    decks: int
    jokers: int
    hand_size: NotRequired[int]
    """If absent: 10 cards for 2 players, 7 for 3 or 4, and 6 for 5 or 6."""
    opening_points: int
    ace_high: bool
    ace_points: int
    joker_points: int
    joker_swap: bool
    rediscard: bool
    empty_stock: Annotated[str, Values(EmptyStock)]
    scoring: Annotated[str, Values(Scoring)]
    stalemate_turns: int
    target_score: NotRequired[int]
    max_rounds: NotRequired[int]


class Variant(Shape):
    name: Annotated[str, Values(VariantName)]
    rules: Rules


class VariantList(Shape):
    items: list[Variant]


class Player(Shape):
    id: str
    name: str


class Guest(Shape):
    player: Player
    token: str
    """Shown only now. Send it as `Authorization: Bearer TOKEN`."""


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


class ScoreSheet(Shape):
    items: list[RoundResult]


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


class InboxEntry(GameOutline):
    your_seat: int


class Inbox(Shape):
    items: list[InboxEntry]
    next_cursor: NotRequired[str]


class Lobby(GameOutline):
    """A public table with a free seat."""

    join_code: str
    rules: Rules
    settings: TableSettings


class LobbyList(Shape):
    items: list[Lobby]
    next_cursor: NotRequired[str]


class GameEvent(Shape):
    """Something that happened. Every event has `seq`, `version`, `type` and `at`. Its `type` says which other fields
    it has, and those marked ? may be absent.

    - `player_joined`: `player_id`
    - `player_left`: `player_id`, `seat`?, `reason`
    - `player_returned`: `player_id`, `seat`
    - `round_started`: `round_number`, `dealer`, `turn`, `hand_size`, `stock_count`, `discard_top`, `deal_commitment`,
      `cards`?
    - `drew_stock`: `seat`, `card`?, `automatic`?
    - `drew_discard`: `seat`, `card`, `discard_top`?
    - `put_back`: `seat`, `card`, `discard_top`, `automatic`?
    - `discarded`: `seat`, `card`, `discard_top`, `automatic`?
    - `melded`: `seat`, `cards`, `meld`
    - `laid_off`: `seat`, `cards`, `meld`
    - `joker_swapped`: `seat`, `card`, `meld`
    - `stock_rebuilt`: `stock_count`, `discard_top`?
    - `turn_timed_out`: `seat`
    - `host_changed`: `seat`
    - `decided`: `seat`, `choice`
    - `round_ended`: `round_result`
    - `game_ended`: `result`
    - `rematch_created`: `rematch_id`
    """

    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Annotated[str, Values(EVENT_TYPES)]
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
    deal_commitment: NotRequired[str]
    card: NotRequired[str]
    """In `drew_stock`, only for the seat that drew it."""
    cards: NotRequired[list[str]]
    """In `round_started`, the viewer's own hand; otherwise the cards that left a hand."""
    meld: NotRequired[Meld]
    """As it is after the event."""
    choice: NotRequired[Annotated[str, Values(Choice)]]
    round_result: NotRequired[RoundResult]
    result: NotRequired[GameResult]
    rematch_id: NotRequired[str]
    automatic: NotRequired[bool]
    """True if the server played this after a time-out."""


class EventPage(Shape):
    items: list[GameEvent]
    has_more: bool


class MoveOutcome(Shape):
    game: Game
    events: list[GameEvent]
    """The move's events, with the computer players' replies."""
    replayed: bool
    """True if this move had already been applied."""


class MoveCheck(Shape):
    valid: bool
    """False if an action is illegal; the other fields then show the state before it."""
    complete: bool
    """Whether these actions can be sent as a move."""
    problem: NotRequired[Problem]
    hand: list[str]
    melds: list[Meld]
    """The whole table."""
    opening_value: int
    """The worth of the opening melds among these actions."""
    jokers_owed: int
    goes_out: bool


class Hint(Shape):
    actions: list[MoveAction]


class Analysis(Shape):
    melds: list[HandMeld]
    """The melds that leave the fewest points in the hand."""
    deadwood: list[str]
    deadwood_points: int
    opening_melds: list[HandMeld]
    """The melds that are worth most together."""
    opening_value: int


class NewScreen(Shape):
    code: str
    screen_token: str
    expires_at: Time
    """Unless it is paired by then, the code and the token stop working."""


class ScreenView(Shape):
    game: NotRequired[Game]
    """Absent until the TV is paired, and once it has lost its game. A TV that has lost it should register again."""
