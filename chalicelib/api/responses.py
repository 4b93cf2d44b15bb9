"""The shapes of answers.

They are typed dictionaries, so mypy checks the code that builds them and pydantic derives their schemas, while a
request pays for neither. Values that may gain members are plain strings: a closed enum breaks shipped clients.
"""

from typing import Annotated, NotRequired

from pydantic import ConfigDict, WithJsonSchema, with_config
from typing_extensions import TypedDict

from chalicelib.api.requests import MoveAction

Time = Annotated[str, WithJsonSchema({"type": "string", "format": "date-time"})]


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
    code: str
    """What a program should act on."""
    detail: str
    """A sentence that can be shown to a player."""
    errors: NotRequired[list[FieldError]]
    action_index: NotRequired[int]
    """The action that was refused, counted from 0."""
    current_version: NotRequired[int]
    game_status: NotRequired[str]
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
    status: str
    version: str


class ServerConfig(Shape):
    features: list[str]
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
    empty_stock: str
    scoring: str
    stalemate_turns: int
    target_score: NotRequired[int]
    max_rounds: NotRequired[int]


class Variant(Shape):
    name: str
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
    next_round: str
    visibility: str
    hints: bool


class Seat(Shape):
    seat: int
    """Final once the cards are dealt."""
    player_id: NotRequired[str]
    bot: NotRequired[str]
    """The level of the computer player here, who may be standing in for someone who left."""
    name: str
    has_left: bool
    left_reason: NotRequired[str]
    """`left`, or `missed_turns`, after which the player can resume."""
    card_count: int
    opened: bool
    score: int


class MeldJoker(Shape):
    index: int
    stands_for: list[str]
    """The cards that can be swapped for it."""


class HandMeld(Shape):
    """A meld that is not on a table."""

    kind: str
    """`set` or `run`."""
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
    phase: str
    """`draw` or `play`."""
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
    allowed: list[str]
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
    reason: str
    """`out`, `stalemate` or `abandoned`."""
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
    reason: str
    """`decided`, `target_score`, `max_rounds`, `deadline` or `abandoned`."""
    standings: list[Standing]
    """Best first."""


class GameOutline(Shape):
    id: str
    version: int
    """Rises by one with each change that players can see."""
    event_seq: int
    """The `seq` of the latest event."""
    status: str
    """`lobby`, `playing`, `between_rounds`, `finished` or `cancelled`."""
    variant: str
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
    """Something that happened. Its `type` says which other fields it has."""

    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: str
    """`player_joined`, `player_left`, `player_returned`, `round_started`, `drew_stock`, `drew_discard`, `put_back`,
    `discarded`, `melded`, `laid_off`, `joker_swapped`, `stock_rebuilt`, `turn_timed_out`, `host_changed`, `decided`,
    `round_ended`, `game_ended` or `rematch_created`."""
    at: Time
    seat: NotRequired[int]
    player_id: NotRequired[str]
    reason: NotRequired[str]
    """Why a player left: `left`, `missed_turns` or `kicked`."""
    round_number: NotRequired[int]
    dealer: NotRequired[int]
    turn: NotRequired[int]
    hand_size: NotRequired[int]
    stock_count: NotRequired[int]
    discard_top: NotRequired[str]
    deal_commitment: NotRequired[str]
    card: NotRequired[str]
    """In `drew_stock`, only for the seat that drew it."""
    cards: NotRequired[list[str]]
    """In `round_started`, the viewer's own hand; otherwise the cards that left a hand."""
    meld: NotRequired[Meld]
    choice: NotRequired[str]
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
