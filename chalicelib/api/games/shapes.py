"""A game and its parts, as answers show them. `variants/` adds what only one game has."""

from typing import Annotated, NotRequired

from chalicelib.api.games.event_shapes import GameEvent
from chalicelib.api.games.result_shapes import GameResult, Meld, RoundResult
from chalicelib.api.games.rule_options import Rules
from chalicelib.api.http.fields import VariantName
from chalicelib.api.http.shapes import Shape, Time, Values
from chalicelib.bots.players import Level
from chalicelib.games.game import NextRound, Status, Visibility
from chalicelib.rummy.variants.registry import REGISTRY

_ACTION_TYPES = tuple(variant.turn.ACTIONS for variant in REGISTRY.values())


class TableSettings(Shape):
    seat_count: int
    turn_seconds: int
    next_round: Annotated[str, Values(NextRound)]
    visibility: Annotated[str, Values(Visibility)]
    hints: bool
    shuffle_seats: NotRequired[bool]
    untimed: NotRequired[bool]
    """If so, `turn_seconds` means nothing, and the game has no `deadline` once it is dealt."""
    rated: NotRequired[bool]
    quick_match: NotRequired[bool]
    """Only in a quick match, where nobody can invite, kick or start once a second person has sat down."""
    fill_with_bots_after: NotRequired[int]
    """In a quick match: the seconds after which computer players take the free seats."""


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
    last_chance: NotRequired[bool]
    """True if this player has missed two turns in a row, and a third would cost them the seat."""
    card_count: int
    opened: bool
    score: int
    side: NotRequired[int]
    """In a game with sides, once the cards are dealt. Partners have the same number."""
    eliminated: NotRequired[bool]
    """At a table with a `pool`: whether this seat's total has put it out of the game."""
    away_until: NotRequired[Time]
    """While the player is on holiday, at a table with turns of a day or more."""
    call_off_until: NotRequired[Time]
    """While the player offers to call the game off: when the offer lapses, unless the round ends first."""
    external_id: NotRequired[str]
    """On the routes for apps, for the app's own players."""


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
    discards: NotRequired[list[str]]
    """The whole pile, oldest first, in a game where it lies open."""
    taken_card: NotRequired[str]
    """The discard that this turn began with; of several, the one that had to be played."""
    melds: list[Meld]
    """Always empty in a game where melds stay in the hand."""
    wild_card: NotRequired[str]
    """The card that was set aside at the deal, in a game that has one."""


class You(Shape):
    """The caller's own seat. A player who has left is not shown the hand."""

    seat: int
    hand: NotRequired[list[str]]
    hand_points: NotRequired[int]
    deadwood_points: NotRequired[int]
    """In a game where melds stay in the hand: the least that it now holds outside melds that count."""
    wishes: NotRequired[list[str]]
    """In a round where discards can be bought: those that you would buy."""
    allowed: list[Annotated[str, Values(_ACTION_TYPES)]]
    """The action types that a move may begin with. Empty off turn."""
    last_move_seq: int
    """The last event of the caller's own last move; later events are news."""
    missed_turns: int


class Invitee(Shape):
    player_id: str
    name: str
    state: Annotated[str, Values(("open", "declined"))]


class GameOutline(Shape):
    id: str
    version: int
    """Rises by one with each change that players can see. It falls only when the server is restored from a backup."""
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
    club_id: NotRequired[str]
    tournament_id: NotRequired[str]


class Game(GameOutline):
    """A game as one viewer may see it."""

    rules: Rules
    settings: TableSettings
    host: int
    watch_token: str
    join_code: NotRequired[str]
    """In the lobby."""
    invited: NotRequired[list[Invitee]]
    """In the lobby."""
    partner: NotRequired[str]
    """In the lobby: whom the host has chosen. It is a player's id, `bot` or `first`."""
    external_ref: NotRequired[str]
    """For the app that set it."""
    scenario: NotRequired[bool]
    chat: NotRequired[bool]
    """True if the players can send each other messages, unless the server's config has `chat: false`."""
    round: NotRequired[Round]
    """While `playing`."""
    you: NotRequired[You]
    last_round: NotRequired[RoundResult]
    rematch_id: NotRequired[str]
    events: NotRequired[list[GameEvent]]
    """Only if `after` was given: up to 200 events. More remain if the last `seq` is below `event_seq`."""
