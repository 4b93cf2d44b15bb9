# Generated from openapi.yaml by `make openapi`. Do not edit.
"""The requests and answers of the API, as typed dictionaries."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

ProblemCode: TypeAlias = Literal[
    "invalid_request",
    "unauthenticated",
    "not_host",
    "not_organiser",
    "chat_disabled",
    "hints_disabled",
    "scenarios_disabled",
    "banned",
    "sign_ups_closed",
    "not_found",
    "method_not_allowed",
    "stale_version",
    "wrong_status",
    "game_full",
    "not_enough_players",
    "idempotency_key_reused",
    "too_many_games",
    "identity_in_use",
    "no_away_days_left",
    "alert_failed",
    "club_full",
    "too_many_clubs",
    "last_organiser",
    "tournament_full",
    "body_too_large",
    "unsupported_media_type",
    "not_your_turn",
    "must_draw_first",
    "already_drew",
    "must_draw_stock",
    "cannot_put_back",
    "card_not_in_hand",
    "invalid_meld",
    "unknown_meld",
    "invalid_lay_off",
    "invalid_swap",
    "not_opened",
    "opening_too_low",
    "taken_card_unused",
    "joker_not_replayed",
    "cannot_discard_taken_card",
    "cannot_discard_joker",
    "must_discard_last",
    "draw_must_end_move",
    "turn_already_over",
    "action_not_allowed",
    "invalid_draw",
    "cannot_knock",
    "cannot_take_wild",
    "invalid_declaration",
    "contract_not_met",
    "cannot_take_pile",
    "must_take_pile",
    "cannot_go_out",
    "rate_limited",
    "internal_error",
    "unavailable",
]


class Alerts(TypedDict):
    format: Literal["discord", "slack", "ntfy"]


class AlertsRequest(TypedDict):
    url: str
    """A Discord or Slack webhook, or an ntfy topic."""
    format: NotRequired[Literal["discord", "slack", "ntfy"]]
    """By default, the one that the URL shows."""
    language: NotRequired[str]
    """Such as `de` or `de-AT`. English is the default, and stands in for one that the server lacks."""
    page_url: NotRequired[str]
    """An alert links to this, followed by `#game/ID`. By default, this server's own page."""


class MeldJoker(TypedDict):
    index: int
    stands_for: list[str]
    """The cards that can be swapped for it, where `joker_swap` and `swap_from_sets` allow a swap."""


class HandMeld(TypedDict):
    """A meld that is not on a table."""

    kind: Literal["set", "run"]
    cards: list[str]
    """A run from low to high; a set in the order C D H S, then jokers."""
    points: int
    jokers: list[MeldJoker]
    """The cards that stand for another. A run with none is pure."""
    accepts: list[str]
    """The single cards, jokers aside, that could be laid off."""
    canasta: NotRequired[Literal["natural", "mixed"]]
    """In Canasta, on a meld of seven cards or more. A `natural` one has no wild card."""


class Analysis(TypedDict):
    melds: list[HandMeld]
    """The melds that leave the fewest points in the hand. In Indian Rummy, only those that count."""
    deadwood: list[str]
    deadwood_points: int
    opening_melds: list[HandMeld]
    """The melds that are worth most together. In Indian Rummy, `melds` and those that do not count yet. In
    Contract Rummy, those that meet `rules.first_contract`, or none."""
    opening_value: int


class RuleOptions(TypedDict):
    """Changes to a variant's rules. An option that is left out keeps the variant's value, and one that the variant
    lacks is refused."""

    decks: NotRequired[int]
    """52-card decks."""
    jokers: NotRequired[int]
    """Jokers in all."""
    hand_size: NotRequired[int]
    """Cards dealt to each player. If unset, it depends on how many play."""
    opening_points: NotRequired[int]
    """Least value of the first lay-down."""
    ace_high: NotRequired[bool]
    """Whether an ace may also follow the king."""
    ace_points: NotRequired[int]
    """An ace's value, except below the two."""
    joker_points: NotRequired[int]
    """The value of a joker in the hand, and on a table whose melds score."""
    joker_swap: NotRequired[bool]
    """Whether a joker on the table can be swapped for its card."""
    rediscard: NotRequired[bool]
    """Whether the discard just taken may be discarded."""
    empty_stock: NotRequired[Literal["turn_over", "reshuffle"]]
    """How the stock is rebuilt."""
    scoring: NotRequired[Literal["bounty", "penalty"]]
    """Who scores the cards left in hands."""
    stalemate_turns: NotRequired[int]
    """Idle turns in a row that end a round."""
    target_score: NotRequired[int]
    """The total that ends the game."""
    max_rounds: NotRequired[int]
    """The round after which the game ends."""
    all_at_once_multiplier: NotRequired[int]
    """Multiplies a round's gains if its winner had put no card on the table before that turn."""
    wrap_around: NotRequired[bool]
    """Whether K-A-2 is a run. Needs `ace_high`."""
    must_discard: NotRequired[bool]
    """Whether the last card must be discarded."""
    meld_jokers: NotRequired[Literal["any", "not_adjacent", "half", "one"]]
    """How many jokers a meld may hold, and where."""
    taken_discard: NotRequired[Literal["opening", "free", "always"]]
    """When a discard that is taken must be played at once."""
    joker_discard: NotRequired[bool]
    """Whether a joker may be discarded while another card can be."""
    extra_first_card: NotRequired[bool]
    """Whether the first player is dealt the card that would be turned up, and begins without drawing."""
    swap_from_sets: NotRequired[Literal["any", "complete"]]
    """With `complete`, a joker can be swapped out of a set only if it has four cards."""
    knock_limit: NotRequired[int]
    """The most deadwood with which one may knock."""
    oklahoma: NotRequired[bool]
    """Whether the first discard's value is the limit; an ace means gin only."""
    gin_bonus: NotRequired[int]
    """For knocking with no deadwood."""
    big_gin_bonus: NotRequired[int]
    """For melding all eleven cards."""
    undercut_bonus: NotRequired[int]
    """For a defender with no more deadwood than the knocker."""
    game_bonus: NotRequired[int]
    """For reaching the target; doubled if the other won no round."""
    box_bonus: NotRequired[int]
    """For each round won, once the game is over."""
    first_drop: NotRequired[int]
    """The cost of dropping before one's first draw. 25 by default in a pool of 201."""
    middle_drop: NotRequired[int]
    """The cost of dropping later. 50 by default in a pool of 201."""
    max_penalty: NotRequired[int]
    """The most that a losing hand costs; half as much for a seat that had no turn."""
    pool: NotRequired[int]
    """A seat whose total reaches this is out of the game."""
    first_contract: NotRequired[int]
    """The contract of the first round."""
    last_contract: NotRequired[int]
    """The contract after which the game ends."""
    max_buys: NotRequired[int]
    """How often a seat may buy in a round. 0 turns buying off."""


class AnalysisRequest(TypedDict):
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    rules: NotRequired[RuleOptions]
    cards: list[str]
    """At most 20: 14 in Indian Rummy, 33 in Contract Rummy, and any number in Rummy 500 and Canasta."""
    wild_card: NotRequired[str]
    """For Indian Rummy. Without it, only jokers are wild."""


class Message(TypedDict):
    id: str
    """Unique in its game or club. A later message has one that sorts later."""
    player_id: str
    name: str
    """The sender's present name."""
    text: str
    """Show it as plain text."""
    at: str


class AppClubNotice(TypedDict):
    id: str
    type: Literal["club_message"]
    club_id: str
    message: Message
    external_ids: list[str]
    """Those of the app's own players who may read the message."""


class Seat(TypedDict):
    seat: int
    """Final once the cards are dealt."""
    player_id: NotRequired[str]
    bot: NotRequired[Literal["easy", "normal", "hard"]]
    """The level of the computer player here, who may be standing in for someone who left."""
    name: str
    """With a number added if it would be mistaken for another seat's, or for a computer player's."""
    has_left: bool
    left_reason: NotRequired[Literal["left", "missed_turns"]]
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
    away_until: NotRequired[str]
    """While the player is on holiday, at a table with turns of a day or more."""
    call_off_until: NotRequired[str]
    """While the player offers to call the game off: when the offer lapses, unless the round ends first."""
    external_id: NotRequired[str]
    """On the routes for apps, for the app's own players."""
    melded_points: NotRequired[int]
    """In a round of Rummy 500: the worth of the cards that this seat has put on the table."""
    dropped: NotRequired[bool]
    """In a round of Indian Rummy: whether this seat is sitting it out."""
    red_threes: NotRequired[int]
    """In a round of Canasta: how many this seat has laid down."""
    buys_left: NotRequired[int]
    """In a round of Contract Rummy. It is 0 throughout the seventh contract."""


class Standing(TypedDict):
    seat: int
    rank: int
    score: int
    bonus: NotRequired[int]
    """It is not in `score`, and changes no rank. In Gin: the box and game bonuses."""
    rating_change: NotRequired[int]
    """In a rated game, shortly after its end. It is 0 for a seat that left or timed out before its first move."""


class GameResult(TypedDict):
    reason: Literal[
        "decided", "target_score", "max_rounds", "pool", "last_contract", "deadline", "abandoned", "time_limit"
    ]
    standings: list[Standing]
    """Best first."""
    void: NotRequired[bool]
    """True if the operator has taken the game out of the statistics and ratings."""


class AppGame(TypedDict):
    """A game in an app's list. It has no cards; `getAppGame` gives the table."""

    id: str
    version: int
    """Rises by one with each change that players can see. It falls only when the server is restored from a backup."""
    event_seq: int
    """The `seq` of the latest event."""
    status: Literal["lobby", "playing", "between_rounds", "finished", "cancelled"]
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    seats: list[Seat]
    waiting_for: list[int]
    """The seats that must move or decide."""
    deadline: NotRequired[str]
    """When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached."""
    paused: NotRequired[bool]
    """True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it
    up."""
    updated_at: str
    result: NotRequired[GameResult]
    club_id: NotRequired[str]
    tournament_id: NotRequired[str]
    created_at: str
    round_number: int
    """0 before the deal."""
    external_ref: NotRequired[str]
    """For the app that set it."""
    join_code: NotRequired[str]
    """In the lobby."""
    rematch_id: NotRequired[str]


class AppGameList(TypedDict):
    next_cursor: NotRequired[str]
    items: list[AppGame]


class AppSeat(TypedDict):
    seat: int
    external_id: str


class AppNotice(TypedDict):
    """A notice as an integrator gets it."""

    id: str
    """The same when a notice is repeated."""
    type: Literal[
        "game_changed",
        "your_turn",
        "turn_reminder",
        "game_ended",
        "rematch_created",
        "invited",
        "game_started",
        "seat_lost",
        "message",
        "reaction",
        "invitation_changed",
    ]
    game_id: str
    version: int
    """A client that already has this `version` of the game need not fetch it."""
    event_seq: int
    player_id: NotRequired[str]
    """In `your_turn` and `turn_reminder`: who must act. In `invited`, `invitation_changed` and `seat_lost`: whom
    it is about."""
    seat: NotRequired[int]
    """In `reaction`, as is `key`."""
    key: NotRequired[str]
    last_chance: NotRequired[bool]
    """In `your_turn` and `turn_reminder`: true if missing this turn would cost the seat."""
    message: NotRequired[Message]
    """In `message`, for which nothing need be fetched."""
    external_ids: list[str]
    """Those of the app's own players whom the notice concerns."""
    external_ref: NotRequired[str]
    """If this app gave the game one."""
    result: NotRequired[GameResult]
    """In `game_ended`: the game's `result` at this `version`, which has no `rating_change` yet."""
    players: NotRequired[list[AppSeat]]
    """With `result`: where the app's own players sat, leavers included. A standing has the same `seat`."""


class AppPlayer(TypedDict):
    id: str
    external_id: str
    name: str
    created_at: str
    banned: NotRequired[bool]
    """True while the operator has banned the player."""


class AppPlayerList(TypedDict):
    next_cursor: NotRequired[str]
    items: list[AppPlayer]


class AppPlayerRequest(TypedDict):
    name: str
    """1 to 32 characters after trimming: any script and emoji, not all invisible, no controls."""
    external_id: str
    """The app's own id for the person: 1 to 128 ASCII characters without spaces."""


class AppleDeletion(TypedDict):
    revoked: bool
    """If false, the player is deleted all the same. Ask them to remove the app in their Apple Account's settings."""


class AppleDeletionRequest(TypedDict):
    authorization_code: str
    """From a Sign in with Apple of the last five minutes."""
    client_id: NotRequired[str]
    """The bundle id or Services ID that asked for the code. By default, the first in the settings."""
    redirect_uri: NotRequired[str]
    """Only if one was named in asking for the code."""


class AwardRequest(TypedDict):
    game_id: str
    """That of one of the tournament's tables, in any round."""
    player_id: str
    """The winner, or one of the winning pair."""


class AwayRequest(TypedDict):
    until: str
    """When the player will be back."""


class Player(TypedDict):
    id: str
    name: str
    away_until: NotRequired[str]
    """From `getMe` and `startHoliday`, while the caller is on holiday."""
    away_days_left: NotRequired[int]
    """From those two."""
    has_recovery_key: NotRequired[bool]
    """From those two, and in an export."""
    alerts_format: NotRequired[Literal["discord", "slack", "ntfy"]]
    """Likewise, while chat alerts are set. Their URL is never shown."""


class BlockList(TypedDict):
    next_cursor: NotRequired[str]
    items: list[Player]


class ClubMember(TypedDict):
    player_id: str
    name: str
    is_organiser: bool


class Club(TypedDict):
    id: str
    name: str
    member_count: int
    is_organiser: bool
    """Whether the caller is one."""
    unread_messages: int
    """It counts up to 99."""
    created_at: str
    members: list[ClubMember]
    """In the order in which they joined."""
    join_code: NotRequired[str]
    """For organisers."""


class ClubLeaderboardEntry(TypedDict):
    points: float
    """1 for each opponent who finished behind the member, and a half for a tie. Computer players do not count."""
    played: int
    won: int
    rank: int
    """By points, and then by wins. Equals share one."""
    player_id: str
    name: str


class ClubLeaderboard(TypedDict):
    items: list[ClubLeaderboardEntry]


class ClubOutline(TypedDict):
    id: str
    name: str
    member_count: int
    is_organiser: bool
    """Whether the caller is one."""
    unread_messages: int
    """It counts up to 99."""
    created_at: str


class ClubList(TypedDict):
    items: list[ClubOutline]


class ClubNotice(TypedDict):
    """A message in a club. It is the one notice that has no game."""

    id: str
    type: Literal["club_message"]
    club_id: str
    message: Message


class ClubWebhookPayload(TypedDict):
    """The body of a webhook request for `club_message`."""

    type: Literal["club_message"]
    timestamp: str
    data: AppClubNotice


class CodeRequest(TypedDict):
    code: str
    """8 characters, in any case, with or without spaces and hyphens."""


class ScenarioMeld(TypedDict):
    owner: int
    """The seat that laid it."""
    cards: list[str]


class Scenario(TypedDict):
    """A stacked first round. Only the listed cards are in play. Needs a server with scenarios switched on."""

    hands: list[list[str]]
    """One for each seat, of at most 20 cards: 10 in Gin, 13 in Indian Rummy, 33 in Contract Rummy, and any number
    in Rummy 500 and Canasta."""
    discard: list[str]
    """Oldest first."""
    stock: NotRequired[list[str]]
    """Top first."""
    melds: NotRequired[list[ScenarioMeld]]
    """Already on the table."""
    opened: NotRequired[list[bool]]
    """By seat. By default, as after a deal."""
    scores: NotRequired[list[int]]
    """By seat. By default 0. Negative only in a game whose rounds can lose points."""
    turn: NotRequired[int]
    """The seat that starts. By default 0."""
    wild_card: NotRequired[str]
    """The card set aside. Indian Rummy needs it, and no other has it."""


class CreateAppGameRequest(TypedDict):
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    rules: NotRequired[RuleOptions]
    seat_count: NotRequired[int]
    """People and computer players. By default 2, or as many as `invite` needs."""
    bots: NotRequired[list[Literal["easy", "normal", "hard"]]]
    """A level for each computer player."""
    turn_seconds: NotRequired[int]
    """Time for a turn. By default three days."""
    next_round: NotRequired[Literal["host", "everyone", "auto"]]
    """Who decides to play on. By default `host`."""
    visibility: NotRequired[Literal["private", "public"]]
    """A `public` table is listed in the lobbies. By default `private`."""
    hints: NotRequired[bool]
    """Whether hints and `sort=melds` work. By default true. Turning them off does not stop `/v1/analysis`, which
    belongs to no table."""
    scenario: NotRequired[Scenario]
    invite: NotRequired[list[str]]
    """Players for whom a seat is held."""
    shuffle_seats: NotRequired[bool]
    """Whether the seats are drawn by lot at the deal. By default false."""
    untimed: NotRequired[bool]
    """No turn deadline; only after 90 days without a move is the game abandoned. By default false."""
    rated: NotRequired[bool]
    """Whether it changes ratings. A rated game has people only, the rules of a quick match, `next_round: auto` and
    no hints, and anything else is refused. By default false."""
    club_id: NotRequired[str]
    """Makes it a table of that club: only members see it and sit there, and its leaderboard counts it."""
    players: list[str]
    """External ids. They sit down at once, and the first hosts."""
    external_ref: NotRequired[str]
    """The app's own name for the game. Its webhooks repeat it."""


class CreateGameRequest(TypedDict):
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    rules: NotRequired[RuleOptions]
    seat_count: NotRequired[int]
    """People and computer players. By default 2, or as many as `invite` needs."""
    bots: NotRequired[list[Literal["easy", "normal", "hard"]]]
    """A level for each computer player."""
    turn_seconds: NotRequired[int]
    """Time for a turn. By default three days."""
    next_round: NotRequired[Literal["host", "everyone", "auto"]]
    """Who decides to play on. By default `host`."""
    visibility: NotRequired[Literal["private", "public"]]
    """A `public` table is listed in the lobbies. By default `private`."""
    hints: NotRequired[bool]
    """Whether hints and `sort=melds` work. By default true. Turning them off does not stop `/v1/analysis`, which
    belongs to no table."""
    scenario: NotRequired[Scenario]
    invite: NotRequired[list[str]]
    """Players for whom a seat is held."""
    shuffle_seats: NotRequired[bool]
    """Whether the seats are drawn by lot at the deal. By default false."""
    untimed: NotRequired[bool]
    """No turn deadline; only after 90 days without a move is the game abandoned. By default false."""
    rated: NotRequired[bool]
    """Whether it changes ratings. A rated game has people only, the rules of a quick match, `next_round: auto` and
    no hints, and anything else is refused. By default false."""
    club_id: NotRequired[str]
    """Makes it a table of that club: only members see it and sit there, and its leaderboard counts it."""


class CreateTournamentRequest(TypedDict):
    name: str
    """1 to 32 characters after trimming: any script and emoji, not all invisible, no controls."""
    format: Literal["round_robin", "swiss"]
    """`round_robin` is for two players or two pairs at a table."""
    table: CreateGameRequest
    """The settings of each game, which must end by itself. The server seats the players and deals each round, so
    computer players, invitations, a scenario and `untimed` are refused."""
    rounds: NotRequired[int]
    """Only for `swiss`. By default as many as a knock-out of the entrants would take."""
    round_seconds: NotRequired[int]
    """After this long a table is ended as it stands. It must be at least 4 turns' time. By default 300 turns'
    time, and 90 days at most."""


class Device(TypedDict):
    """One token."""

    id: str
    name: NotRequired[str]
    created_at: str
    current: bool
    """True for the caller's own."""
    push_platform: NotRequired[Literal["apns", "apns_sandbox", "fcm", "web"]]
    """While the device is registered for push."""
    ends_recovery_key: NotRequired[bool]
    """True if signing this device out from another would end the recovery key."""
    ends_alerts: NotRequired[bool]
    """True if that would end the chat alerts."""


class Identity(TypedDict):
    provider: str
    linked_at: str


class Holiday(TypedDict):
    start: str
    until: str


class VariantStats(TypedDict):
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    played: int
    """Games that were finished, against people or computer players."""
    won: int
    abandoned: int
    """Those that the player left, or lost the seat in by missing turns."""
    rating: NotRequired[int]
    """After the first rated game."""
    rated_games: int


class Opponent(TypedDict):
    id: str
    name: str
    last_played_at: str


class Rules(TypedDict):
    """The variant's options as they are in force. RuleOptions says what each means. The required fields are sent
    for every variant, also where they are fixed; `GET /v1/variants` lists those that a request may hold.
    `edition` is no option: it rises when a variant's fixed rules are corrected, and is 1 if absent."""

    decks: int
    jokers: int
    hand_size: NotRequired[int]
    opening_points: int
    ace_high: bool
    ace_points: int
    joker_points: int
    joker_swap: bool
    rediscard: bool
    empty_stock: Literal["turn_over", "reshuffle"]
    scoring: Literal["bounty", "penalty"]
    stalemate_turns: int
    target_score: NotRequired[int]
    max_rounds: NotRequired[int]
    all_at_once_multiplier: NotRequired[int]
    wrap_around: NotRequired[bool]
    must_discard: NotRequired[bool]
    meld_jokers: NotRequired[Literal["any", "not_adjacent", "half", "one"]]
    taken_discard: NotRequired[Literal["opening", "free", "always"]]
    joker_discard: NotRequired[bool]
    extra_first_card: NotRequired[bool]
    swap_from_sets: NotRequired[Literal["any", "complete"]]
    knock_limit: NotRequired[int]
    oklahoma: NotRequired[bool]
    gin_bonus: NotRequired[int]
    big_gin_bonus: NotRequired[int]
    undercut_bonus: NotRequired[int]
    game_bonus: NotRequired[int]
    box_bonus: NotRequired[int]
    first_drop: NotRequired[int]
    middle_drop: NotRequired[int]
    max_penalty: NotRequired[int]
    pool: NotRequired[int]
    first_contract: NotRequired[int]
    last_contract: NotRequired[int]
    max_buys: NotRequired[int]
    edition: NotRequired[int]


class TableSettings(TypedDict):
    seat_count: int
    turn_seconds: int
    next_round: Literal["host", "everyone", "auto"]
    visibility: Literal["private", "public"]
    hints: bool
    shuffle_seats: NotRequired[bool]
    untimed: NotRequired[bool]
    """If so, `turn_seconds` means nothing, and the game has no `deadline` once it is dealt."""
    rated: NotRequired[bool]
    quick_match: NotRequired[bool]
    """Only in a quick match, where nobody can invite, kick or start once a second person has sat down."""
    fill_with_bots_after: NotRequired[int]
    """In a quick match: the seconds after which computer players take the free seats."""


Invitation = TypedDict(
    "Invitation",
    {
        "from": Player,
        "game_id": str,
        "variant": Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"],
        "rules": Rules,
        "settings": TableSettings,
        "seats": list[Seat],
        "rematch_of": NotRequired[str],
        "scenario": NotRequired[bool],
        "created_at": str,
    },
)


class ExportedClub(TypedDict):
    points: float
    """1 for each opponent who finished behind the member, and a half for a tie. Computer players do not count."""
    played: int
    won: int
    id: str
    name: str
    is_organiser: bool
    joined_at: str


class ExportedAccount(TypedDict):
    player: Player
    created_at: str
    external_id: NotRequired[str]
    devices: list[Device]
    identities: list[Identity]
    holidays: list[Holiday]
    stats: list[VariantStats]
    opponents: list[Opponent]
    invitations: list[Invitation]
    clubs: list[ExportedClub]
    """Their tournaments are under `listTournaments`."""


class Invitee(TypedDict):
    player_id: str
    name: str
    state: Literal["open", "declined"]


class Meld(TypedDict):
    """A meld on the table."""

    kind: Literal["set", "run"]
    cards: list[str]
    """A run from low to high; a set in the order C D H S, then jokers."""
    points: int
    jokers: list[MeldJoker]
    """The cards that stand for another. A run with none is pure."""
    accepts: list[str]
    """The single cards, jokers aside, that could be laid off."""
    id: int
    """Counts from 1 in each round."""
    owner: int
    laid_by: NotRequired[list[int]]
    """In Rummy 500's `round.melds`: for each card, the seat that put it there and scores it."""
    canasta: NotRequired[Literal["natural", "mixed"]]
    """In Canasta, on a meld of seven cards or more. A `natural` one has no wild card."""


class RoundContract(TypedDict):
    """The melds that each player must lay, all in one move."""

    number: int
    """From 1 to 7. The seventh takes the whole hand."""
    sets: int
    runs: int


class Round(TypedDict):
    number: int
    first_seq: int
    """The `seq` of this round's `round_started` event."""
    dealer: int
    turn: int
    phase: Literal["draw", "play", "offer"]
    """`offer` begins a round of Gin: the first discard is taken or passed."""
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
    """The card that was set aside at the deal, in a game that has one. In Indian Rummy its rank is wild; if it is
    a joker, the aces are."""
    knock_limit: NotRequired[int]
    """In Gin: the most deadwood with which one may knock in this round."""
    frozen: NotRequired[bool]
    """In Canasta: whether the pile holds a wild card or a red three. For a side that has not opened, it is frozen
    in any case."""
    contract: NotRequired[RoundContract]


class You(TypedDict):
    """The caller's own seat. A player who has left is not shown the hand."""

    seat: int
    hand: NotRequired[list[str]]
    hand_points: NotRequired[int]
    deadwood_points: NotRequired[int]
    """In a game where melds stay in the hand: the least that it now holds outside melds that count."""
    wishes: NotRequired[list[str]]
    """In a round where discards can be bought: those that you would buy."""
    allowed: list[
        Literal[
            "draw_stock",
            "draw_discard",
            "discard",
            "put_back",
            "meld",
            "lay_off",
            "swap_joker",
            "pass",
            "knock",
            "drop",
            "declare",
        ]
    ]
    """The action types that a move may begin with. Empty off turn."""
    last_move_seq: int
    """The last event of the caller's own last move; later events are news."""
    missed_turns: int
    opening_points: NotRequired[int]
    """In a round of Canasta: what your side's first melds must be worth. It takes the place of the one in `rules`."""
    lacking: NotRequired[list[str]]
    """In a round of Contract Rummy: the cards that would each bring your hand nearer to the contract."""


class RoundSeat(TypedDict):
    seat: int
    cards: list[str]
    hand_points: int
    gained: int
    score: int
    stand_in: NotRequired[bool]
    """True if the seat's player had left when the round ended, so that a computer player had the hand."""
    melds: NotRequired[list[HandMeld]]
    """In a game where melds stay in the hand. With `laid_off` and `deadwood`, they make up `cards`."""
    laid_off: NotRequired[list[str]]
    """What this seat added to another's melds in the showdown."""
    deadwood: NotRequired[list[str]]
    deadwood_points: NotRequired[int]
    """Before any `max_penalty`."""
    melded_points: NotRequired[int]
    """In a round of Rummy 500: the worth of the cards that this seat has put on the table."""
    dropped: NotRequired[bool]
    """In a round of Indian Rummy: whether this seat is sitting it out."""


class RoundSide(TypedDict):
    """How a side's gain in a round of Canasta came about."""

    side: int
    melded_points: int
    natural_canastas: int
    mixed_canastas: int
    canasta_points: int
    red_threes: int
    red_three_points: int
    """Negative if the side has no meld."""
    going_out_points: int
    hand_points: int
    """Of all the side's hands. They are taken off."""
    gained: int


class RoundResult(TypedDict):
    number: int
    reason: Literal[
        "out", "stalemate", "stock_out", "abandoned", "knock", "undercut", "gin", "big_gin", "declared", "dropped"
    ]
    winner: NotRequired[int]
    """Who went out. In Gin: who scored. In Indian Rummy: who declared, or was left in."""
    seed: str
    deal_commitment: str
    dealer: int
    seats: list[RoundSeat]
    wild_card: NotRequired[str]
    all_at_once: NotRequired[bool]
    """True if the gains were multiplied by `rules.all_at_once_multiplier`."""
    sides: NotRequired[list[RoundSide]]
    """In Canasta, unless the round was abandoned."""
    concealed: NotRequired[bool]
    """In Canasta: whether the winner went out concealed."""


class PlayerJoinedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["player_joined"]
    at: str
    player_id: str


class PlayerLeftEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["player_left"]
    at: str
    player_id: str
    reason: Literal["left", "missed_turns", "kicked"]
    """Why a player left."""
    seat: NotRequired[int]
    """Absent when a player leaves a lobby, where seats are not final."""


class PlayerReturnedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["player_returned"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    player_id: str


class RoundStartedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["round_started"]
    at: str
    round_number: int
    dealer: int
    turn: int
    hand_size: int
    stock_count: int
    deal_commitment: str
    discard_top: NotRequired[str]
    """After the event. Absent if the pile is then empty."""
    discards: NotRequired[list[str]]
    """The whole pile, oldest first, if the deal turned up more than one card."""
    cards: NotRequired[list[str]]
    """In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the
    deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards
    drawn, only for that seat, except in a replay."""
    wild_card: NotRequired[str]


class DrewStockEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["drew_stock"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    card: NotRequired[str]
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""
    cards: NotRequired[list[str]]
    """In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the
    deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards
    drawn, only for that seat, except in a replay."""
    automatic: NotRequired[bool]
    """True if the server played this after a time-out."""
    count: NotRequired[int]
    """In that event and in `red_three`: how many cards came from the stock."""


class DrewDiscardEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["drew_discard"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    card: str
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""
    discard_top: NotRequired[str]
    """After the event. Absent if the pile is then empty."""
    cards: NotRequired[list[str]]
    """In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the
    deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards
    drawn, only for that seat, except in a replay."""


class PutBackEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["put_back"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    discard_top: str
    """After the event. Absent if the pile is then empty."""
    card: str
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""
    automatic: NotRequired[bool]
    """True if the server played this after a time-out."""


class DiscardedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["discarded"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    discard_top: str
    """After the event. Absent if the pile is then empty."""
    card: str
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""
    automatic: NotRequired[bool]
    """True if the server played this after a time-out."""


class MeldedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["melded"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    cards: list[str]
    """In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the
    deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards
    drawn, only for that seat, except in a replay."""
    meld: Meld
    """As it is after the event."""


class LaidOffEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["laid_off"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    cards: list[str]
    """In `round_started`, the viewer's own hand. In `drew_discard`, where several can be drawn, those cards, the
    deepest first. Otherwise the cards that left a hand. In Canasta for two, `drew_stock` has all the cards
    drawn, only for that seat, except in a replay."""
    meld: Meld
    """As it is after the event."""


class JokerSwappedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["joker_swapped"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    card: str
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""
    meld: Meld
    """As it is after the event."""


class StockRebuiltEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["stock_rebuilt"]
    at: str
    stock_count: int
    discard_top: NotRequired[str]
    """After the event. Absent if the pile is then empty."""


class TurnTimedOutEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["turn_timed_out"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""


class HostChangedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["host_changed"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""


class DecidedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["decided"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    choice: Literal["play_on", "finish"]


class RoundEndedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["round_ended"]
    at: str
    round_result: RoundResult


class GameEndedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["game_ended"]
    at: str
    result: GameResult


class CalledOffEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["called_off"]
    at: str
    by: Literal["players", "app", "organiser"]
    """Who called the game off."""


class RematchCreatedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["rematch_created"]
    at: str
    rematch_id: str


class PassedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["passed"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    automatic: NotRequired[bool]
    """True if the server played this after a time-out."""


class BoughtEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["bought"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    card: str
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""
    discard_top: NotRequired[str]
    """After the event. Absent if the pile is then empty."""
    penalty_card: NotRequired[str]
    """The card from the stock that came with a purchase, only for that seat, except in a replay."""


class KnockedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["knocked"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    melds: list[HandMeld]
    deadwood: list[str]
    deadwood_points: int
    card: NotRequired[str]
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""


class DeclaredEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["declared"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    card: str
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""
    melds: list[HandMeld]


class DroppedEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["dropped"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    points: int
    """What a drop costs. It is added to the total when the round ends."""


class RedThreeEvent(TypedDict):
    seq: int
    """Counts from 1 without gaps, the same for every viewer."""
    version: int
    type: Literal["red_three"]
    at: str
    seat: int
    """Absent when a player leaves a lobby, where seats are not final."""
    card: str
    """In `drew_stock`, only for that seat, except in a replay. Of several discards drawn, the deepest. In
    `knocked`, only for that seat, except in a replay."""
    count: int
    """In that event and in `red_three`: how many cards came from the stock."""
    replacement: NotRequired[str]
    """In `red_three`: the card drawn in its place, only for that seat, except in a replay."""


GameEvent: TypeAlias = (
    PlayerJoinedEvent
    | PlayerLeftEvent
    | PlayerReturnedEvent
    | RoundStartedEvent
    | DrewStockEvent
    | DrewDiscardEvent
    | PutBackEvent
    | DiscardedEvent
    | MeldedEvent
    | LaidOffEvent
    | JokerSwappedEvent
    | StockRebuiltEvent
    | TurnTimedOutEvent
    | HostChangedEvent
    | DecidedEvent
    | RoundEndedEvent
    | GameEndedEvent
    | CalledOffEvent
    | RematchCreatedEvent
    | PassedEvent
    | BoughtEvent
    | KnockedEvent
    | DeclaredEvent
    | DroppedEvent
    | RedThreeEvent
)


class Game(TypedDict):
    """A game as one viewer may see it."""

    id: str
    version: int
    """Rises by one with each change that players can see. It falls only when the server is restored from a backup."""
    event_seq: int
    """The `seq` of the latest event."""
    status: Literal["lobby", "playing", "between_rounds", "finished", "cancelled"]
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    seats: list[Seat]
    waiting_for: list[int]
    """The seats that must move or decide."""
    deadline: NotRequired[str]
    """When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached."""
    paused: NotRequired[bool]
    """True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it
    up."""
    updated_at: str
    result: NotRequired[GameResult]
    club_id: NotRequired[str]
    tournament_id: NotRequired[str]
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


class Reaction(TypedDict):
    seat: int
    key: Literal["hello", "good_luck", "well_played", "thanks", "wow", "oops", "thinking", "good_game"]
    at: str


class ExportedGame(TypedDict):
    game: Game
    """Its history is under `listEvents`."""
    reactions: list[Reaction]
    """The player's own."""


class Report(TypedDict):
    player_id: str
    game_id: str
    """It is empty if the report has a `club_id`."""
    club_id: NotRequired[str]
    message_id: NotRequired[str]
    reason: Literal["name", "cheating", "stalling", "abuse", "other"]
    note: NotRequired[str]
    created_at: str


class ExportedMessage(TypedDict):
    id: str
    game_id: NotRequired[str]
    club_id: NotRequired[str]
    text: str
    at: str


class DataExport(TypedDict):
    next_cursor: NotRequired[str]
    account: NotRequired[ExportedAccount]
    """On the first page."""
    games: list[ExportedGame]
    blocks: list[Player]
    reports: list[Report]
    """Those that the player has made."""
    messages: list[ExportedMessage]
    """Those that the player has sent."""


class DecisionRequest(TypedDict):
    round_number: int
    """The round that has just ended."""
    choice: Literal["play_on", "finish"]


class DeviceList(TypedDict):
    items: list[Device]


class EnterRequest(TypedDict):
    partner_id: NotRequired[str]
    """In a game with partners. The pair is in once each names the other."""


class EventPage(TypedDict):
    items: list[GameEvent]
    has_more: bool


class FieldError(TypedDict):
    field: str
    """A path with dots, such as `actions.0.card`."""
    message: str


class Guest(TypedDict):
    player: Player
    token: str
    """Shown only now. Send it as `Authorization: Bearer TOKEN`."""


class Health(TypedDict):
    status: Literal["ok"]
    version: str


class DrawStockAction(TypedDict):
    type: Literal["draw_stock"]


class DrawDiscardAction(TypedDict):
    type: Literal["draw_discard"]
    count: NotRequired[int]
    """For `draw_discard`. How many cards, in a game where several can be drawn. By default 1."""


class PutBackAction(TypedDict):
    type: Literal["put_back"]


class MeldAction(TypedDict):
    type: Literal["meld"]
    cards: list[str]
    """For `meld`, `lay_off`. In a meld, their order can place a joker."""
    kind: NotRequired[Literal["set", "run"]]
    """For a `meld` that could be either. By default, the one worth more."""


class LayOffAction(TypedDict):
    type: Literal["lay_off"]
    cards: list[str]
    """For `meld`, `lay_off`. In a meld, their order can place a joker."""
    meld_id: int
    """For `lay_off`, `swap_joker`."""
    end: NotRequired[Literal["low", "high"]]
    """For a `lay_off` that could go to either end. By default `high`."""


class SwapJokerAction(TypedDict):
    type: Literal["swap_joker"]
    card: str
    """For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin."""
    meld_id: int
    """For `lay_off`, `swap_joker`."""


class DiscardAction(TypedDict):
    type: Literal["discard"]
    card: str
    """For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin."""


class PassAction(TypedDict):
    type: Literal["pass"]


class KnockAction(TypedDict):
    type: Literal["knock"]
    card: NotRequired[str]
    """For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin."""
    melds: NotRequired[list[list[str]]]
    """For `knock`, `declare`. The cards of each meld shown. By default the server finds the best."""


class DeclareAction(TypedDict):
    type: Literal["declare"]
    card: str
    """For `swap_joker`, `discard`, `knock`, `declare`. A `knock` with none is big gin."""
    melds: NotRequired[list[list[str]]]
    """For `knock`, `declare`. The cards of each meld shown. By default the server finds the best."""


class DropAction(TypedDict):
    type: Literal["drop"]


MoveAction: TypeAlias = (
    DrawStockAction
    | DrawDiscardAction
    | PutBackAction
    | MeldAction
    | LayOffAction
    | SwapJokerAction
    | DiscardAction
    | PassAction
    | KnockAction
    | DeclareAction
    | DropAction
)


class Hint(TypedDict):
    reason: Literal[
        "goes_out",
        "good_knock",
        "good_drop",
        "only_draw",
        "leaves_discard",
        "stays_in",
        "waits_to_knock",
        "takes_wild",
        "takes_to_meld",
        "takes_to_keep",
        "lays_down",
        "holds_back",
        "sheds_points",
        "sheds_loose_card",
        "least_needed",
        "takes_pile",
        "leaves_pile",
        "plays_for_more",
        "makes_canasta",
        "freezes_pile",
        "blocks_pile",
        "keeps_for_pile",
        "lays_contract",
        "takes_for_contract",
        "spare_card",
        "missed_going_out",
        "went_out_too_soon",
        "scored_less",
        "missed_knock",
        "early_knock",
        "weaker_knock",
        "missed_drop",
        "early_drop",
        "missed_discard",
        "needless_take",
        "wrong_depth",
        "threw_wild",
        "broke_meld",
        "fed_joker",
        "fed_pile",
        "fed_table",
        "fed_opponent",
        "missed_swap",
        "spent_joker",
        "laid_too_soon",
        "held_too_long",
        "other_melds",
        "broke_pair",
        "kept_points",
        "risky_discard",
        "kept_less_useful",
        "out_too_early",
        "missed_pile",
        "needless_pile",
        "missed_canasta",
        "spent_wild",
        "laid_too_many",
        "missed_freeze",
        "missed_block",
        "fed_their_meld",
        "broke_natural_pair",
        "missed_contract",
        "set_contract_back",
        "threw_lay_off",
        "lost_chances",
    ]
    """Why the move is good or, in a review that finds a better one, what was wrong with it."""
    detail: str
    """A sentence that can be shown to a player. Its facts also come as fields, for translation."""
    card: NotRequired[str]
    """The card that the reason is about."""
    cards: NotRequired[list[str]]
    """In `fed_opponent`, the cards that `seat` had taken, and in `fed_pile`, cards in the pile. Otherwise, the
    better discard."""
    seat: NotRequired[int]
    kind: NotRequired[Literal["set", "run"]]
    count: NotRequired[int]
    """A number of cards."""
    points: NotRequired[int]
    actions: list[MoveAction]


class IdentityList(TypedDict):
    items: list[Identity]


class InboxEntry(TypedDict):
    id: str
    version: int
    """Rises by one with each change that players can see. It falls only when the server is restored from a backup."""
    event_seq: int
    """The `seq` of the latest event."""
    status: Literal["lobby", "playing", "between_rounds", "finished", "cancelled"]
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    seats: list[Seat]
    waiting_for: list[int]
    """The seats that must move or decide."""
    deadline: NotRequired[str]
    """When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached."""
    paused: NotRequired[bool]
    """True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it
    up."""
    updated_at: str
    result: NotRequired[GameResult]
    club_id: NotRequired[str]
    tournament_id: NotRequired[str]
    your_seat: int
    round_number: NotRequired[int]
    """0 before the deal."""
    scoring: NotRequired[Literal["bounty", "penalty"]]
    """With `penalty` the least total wins, and otherwise the most."""
    last_event: NotRequired[GameEvent]
    rematch_id: NotRequired[str]
    invited: NotRequired[list[Invitee]]
    """In a lobby: those who have not answered yet, and those who have declined."""
    unread_messages: NotRequired[int]
    """If there are any. It counts up to 99."""


class InboxCounts(TypedDict):
    """Whatever the filter and the page."""

    your_turn: int
    active: int
    invitations: int
    unread_messages: NotRequired[int]
    """In the active games, if there are any."""
    unread_club_messages: NotRequired[int]
    """If there are any. `listClubs` says in which."""


class Inbox(TypedDict):
    next_cursor: NotRequired[str]
    items: list[InboxEntry]
    counts: NotRequired[InboxCounts]
    invitations: NotRequired[list[Invitation]]
    """On the first page: the newest 10, so that a home screen is one call."""


class InvitationList(TypedDict):
    next_cursor: NotRequired[str]
    items: list[Invitation]


class InviteRequest(TypedDict):
    player_id: str


class KickRequest(TypedDict):
    player_id: str


class LeaderboardEntry(TypedDict):
    rank: NotRequired[int]
    """Equal ratings share one. It is absent only in `you`, for a player who is not among the best 100."""
    player_id: str
    name: str
    rating: int


class Leaderboard(TypedDict):
    items: list[LeaderboardEntry]
    you: NotRequired[LeaderboardEntry]
    """If the caller has five rated games or more."""


class LinkIdentityRequest(TypedDict):
    provider: str
    """One of the `identity_providers` in `/v1/config`."""
    id_token: str
    """The provider's ID token, a JWT."""
    nonce: NotRequired[str]
    """The nonce of this sign-in. For Apple, as it was before hashing."""


class Lobby(TypedDict):
    """A table that has not started."""

    id: str
    version: int
    """Rises by one with each change that players can see. It falls only when the server is restored from a backup."""
    event_seq: int
    """The `seq` of the latest event."""
    status: Literal["lobby", "playing", "between_rounds", "finished", "cancelled"]
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    seats: list[Seat]
    waiting_for: list[int]
    """The seats that must move or decide."""
    deadline: NotRequired[str]
    """When the turn, the decision, the pause or the lobby ends. After an outage it is moved once it is reached."""
    paused: NotRequired[bool]
    """True while the game waits for its only person, who has missed three turns. Their move or `resume` takes it
    up."""
    updated_at: str
    result: NotRequired[GameResult]
    club_id: NotRequired[str]
    tournament_id: NotRequired[str]
    join_code: str
    rules: Rules
    settings: TableSettings
    free_seats: NotRequired[int]
    """Those that are neither taken nor held for somebody who is invited."""
    scenario: NotRequired[bool]
    """True if the host has chosen the cards of the first deal. Say so before the player sits down."""


class LobbyList(TypedDict):
    next_cursor: NotRequired[str]
    items: list[Lobby]


class MessageList(TypedDict):
    next_cursor: NotRequired[str]
    items: list[Message]
    unread_messages: NotRequired[int]
    """On the first page, with `mark_read=false`. It counts up to 99."""


class MessageRequest(TypedDict):
    text: str
    """1 to 500 characters after trimming. It may have line breaks, but no other controls."""


class Problem(TypedDict):
    """An RFC 9457 problem document. The facts in `detail` also come as fields, for translation."""

    type: str
    title: str
    status: int
    code: Literal[
        "invalid_request",
        "unauthenticated",
        "not_host",
        "not_organiser",
        "chat_disabled",
        "hints_disabled",
        "scenarios_disabled",
        "banned",
        "sign_ups_closed",
        "not_found",
        "method_not_allowed",
        "stale_version",
        "wrong_status",
        "game_full",
        "not_enough_players",
        "idempotency_key_reused",
        "too_many_games",
        "identity_in_use",
        "no_away_days_left",
        "alert_failed",
        "club_full",
        "too_many_clubs",
        "last_organiser",
        "tournament_full",
        "body_too_large",
        "unsupported_media_type",
        "not_your_turn",
        "must_draw_first",
        "already_drew",
        "must_draw_stock",
        "cannot_put_back",
        "card_not_in_hand",
        "invalid_meld",
        "unknown_meld",
        "invalid_lay_off",
        "invalid_swap",
        "not_opened",
        "opening_too_low",
        "taken_card_unused",
        "joker_not_replayed",
        "cannot_discard_taken_card",
        "cannot_discard_joker",
        "must_discard_last",
        "draw_must_end_move",
        "turn_already_over",
        "action_not_allowed",
        "invalid_draw",
        "cannot_knock",
        "cannot_take_wild",
        "invalid_declaration",
        "contract_not_met",
        "cannot_take_pile",
        "must_take_pile",
        "cannot_go_out",
        "rate_limited",
        "internal_error",
        "unavailable",
    ]
    """What a program should act on."""
    detail: str
    """A sentence that can be shown to a player."""
    errors: NotRequired[list[FieldError]]
    action_index: NotRequired[int]
    """The action that was refused, counted from 0."""
    current_version: NotRequired[int]
    reason: NotRequired[
        Literal[
            "too_few_cards",
            "no_real_card",
            "mixed_ranks",
            "set_too_large",
            "duplicate_suit",
            "mixed_suits",
            "run_too_long",
            "duplicate_card",
            "ace_is_low",
            "turns_the_corner",
            "gap",
            "too_many_jokers",
            "adjacent_jokers",
            "unknown_acting_player",
            "address_removed",
            "swaps_disabled",
            "no_such_joker",
            "set_incomplete",
            "must_open_with_it",
            "must_play_it",
            "must_play_deepest",
            "left_game",
            "eliminated",
            "already_seated",
            "other_round",
            "unknown_game",
            "unknown_join_code",
            "unknown_screen_code",
            "unknown_transfer_code",
            "unknown_recovery_key",
            "not_at_table",
            "unknown_club",
            "unknown_club_code",
            "unknown_tournament",
            "unknown_message",
            "not_a_member",
            "has_partner",
            "tournament_open",
            "tournament_started",
            "tournament_over",
            "forbidden_word",
            "moved_too_often",
            "no_pure_run",
            "one_run",
            "unmelded_cards",
            "blocked",
            "frozen",
            "one_card",
            "no_runs",
            "too_few_naturals",
            "too_many_wilds",
            "red_three",
            "black_threes",
            "rank_on_table",
            "other_side",
            "must_play_top",
            "must_play_pair",
            "other_melds",
            "runs_join",
            "cards_left",
            "already_opened",
            "just_opened",
            "contract_first",
            "joker_in_set",
            "run_too_short",
        ]
    ]
    """In `invalid_meld` and `invalid_lay_off`: what is wrong with the cards. In `unauthenticated`: that the app's
    token is good, but `Acting-Player` names none of its players. In `alert_failed`: that the chat does not know
    the address, which has been removed. The other values tell apart the cases of one code, as `detail` does. In
    `invalid_declaration`: what the hand lacks. In `cannot_take_pile`: what stands in the way."""
    game_status: NotRequired[Literal["lobby", "playing", "between_rounds", "finished", "cancelled"]]
    round_number: NotRequired[int]
    points: NotRequired[int]
    required_points: NotRequired[int]
    required_players: NotRequired[int]
    card: NotRequired[str]
    cards: NotRequired[list[str]]
    meld_id: NotRequired[int]
    jokers_owed: NotRequired[int]
    limit: NotRequired[int]
    limit_name: NotRequired[str]
    """In `rate_limited`: the operator's limit that was reached, such as `max_public_tables`. `limit` is its value."""
    retry_after: NotRequired[int]
    """With a `limit` in `rate_limited`: the seconds in `Retry-After`."""
    away_days_left: NotRequired[int]
    action: NotRequired[str]
    """In `action_not_allowed`: its type."""
    knock_limit: NotRequired[int]
    canastas_needed: NotRequired[int]
    sets: NotRequired[int]
    """In `contract_not_met`, with `runs`: the contract."""
    runs: NotRequired[int]


class MoveCheck(TypedDict):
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
    """Whether they empty the hand, knock or declare. Who would score is not told."""


class MoveCheckRequest(TypedDict):
    expected_version: NotRequired[int]
    """If given, it is checked as a move's is."""
    actions: list[MoveAction]
    """The actions staged so far."""


class MoveOutcome(TypedDict):
    game: Game
    events: list[GameEvent]
    """The move's events, with the computer players' replies."""
    replayed: bool
    """True if this move had already been applied."""


class MoveRequest(TypedDict):
    expected_version: int
    """The `version` of the game that this move answers. It is stale once a later version has an event."""
    actions: list[MoveAction]
    """In order, all or nothing."""


class NameRequest(TypedDict):
    name: str
    """1 to 32 characters after trimming: any script and emoji, not all invisible, no controls."""


class NewScreen(TypedDict):
    code: str
    screen_token: str
    expires_at: str
    """Unless it is paired by then, the code and the token stop working."""


class Notice(TypedDict):
    """A prompt to fetch the game. It may repeat or arrive out of order, and it never holds a card."""

    id: str
    """The same when a notice is repeated."""
    type: Literal[
        "game_changed",
        "your_turn",
        "turn_reminder",
        "game_ended",
        "rematch_created",
        "invited",
        "game_started",
        "seat_lost",
        "message",
        "reaction",
        "invitation_changed",
    ]
    game_id: str
    version: int
    """A client that already has this `version` of the game need not fetch it."""
    event_seq: int
    player_id: NotRequired[str]
    """In `your_turn` and `turn_reminder`: who must act. In `invited`, `invitation_changed` and `seat_lost`: whom
    it is about."""
    seat: NotRequired[int]
    """In `reaction`, as is `key`."""
    key: NotRequired[str]
    last_chance: NotRequired[bool]
    """In `your_turn` and `turn_reminder`: true if missing this turn would cost the seat."""
    message: NotRequired[Message]
    """In `message`, for which nothing need be fetched."""


class OpponentList(TypedDict):
    items: list[Opponent]


class PartnerRequest(TypedDict):
    partner: str
    """The id of a player who is seated or invited, `bot` for a computer player, or `first` for the person who is
    first to join."""


class PartnerRequestEntry(TypedDict):
    player_id: str
    partner_id: str


class Profile(TypedDict):
    id: str
    name: str
    stats: list[VariantStats]
    counting: NotRequired[bool]
    """True while games from before there were statistics are still being counted."""


class PushKeys(TypedDict):
    """The `keys` of the browser's `PushSubscription.toJSON()`."""

    p256dh: str
    auth: str


class PushRequest(TypedDict):
    platform: Literal["apns", "apns_sandbox", "fcm", "web"]
    token: str
    """The device token. For APNs, in hexadecimal. For `web`, the subscription's endpoint."""
    types: NotRequired[
        list[
            Literal[
                "your_turn", "turn_reminder", "game_ended", "rematch_created", "invited", "game_started", "seat_lost"
            ]
        ]
    ]
    """The notices to send. By default `your_turn`, `turn_reminder`, `game_ended` and `rematch_created`."""
    keys: NotRequired[PushKeys]
    language: NotRequired[str]
    """Such as `de` or `de-AT`. English is the default, and stands in for one that the server lacks."""


class QuickMatchRequest(TypedDict):
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    seat_count: NotRequired[int]
    """By default 2."""
    pace: NotRequired[Literal["live", "daily", "relaxed"]]
    """The time for a turn: `live` 60 seconds, `daily` a day, `relaxed` three days, which is the default. A `live`
    table that has not filled in ten minutes is cancelled."""
    rated: NotRequired[bool]
    """By default false."""
    fill_with_bots_after: NotRequired[int]
    """Seconds after which computer players take the free seats. Not with `rated`."""


class ReactionList(TypedDict):
    items: list[Reaction]


class ReactionRequest(TypedDict):
    key: Literal["hello", "good_luck", "well_played", "thanks", "wow", "oops", "thinking", "good_game"]


class RecoveryKey(TypedDict):
    recovery_key: str
    """Shown only now."""


class ReportRequest(TypedDict):
    player_id: str
    game_id: NotRequired[str]
    """The table at which it happened. Send this or `club_id`."""
    club_id: NotRequired[str]
    """For a message in a club."""
    message_id: NotRequired[str]
    """One of that player's messages there, which the report then keeps."""
    reason: Literal["name", "cheating", "stalling", "abuse", "other"]
    note: NotRequired[str]


class ReviewItem(TypedDict):
    """A draw from the stock, or the rest of a turn, however many moves it was sent in."""

    reason: Literal[
        "goes_out",
        "good_knock",
        "good_drop",
        "only_draw",
        "leaves_discard",
        "stays_in",
        "waits_to_knock",
        "takes_wild",
        "takes_to_meld",
        "takes_to_keep",
        "lays_down",
        "holds_back",
        "sheds_points",
        "sheds_loose_card",
        "least_needed",
        "takes_pile",
        "leaves_pile",
        "plays_for_more",
        "makes_canasta",
        "freezes_pile",
        "blocks_pile",
        "keeps_for_pile",
        "lays_contract",
        "takes_for_contract",
        "spare_card",
        "missed_going_out",
        "went_out_too_soon",
        "scored_less",
        "missed_knock",
        "early_knock",
        "weaker_knock",
        "missed_drop",
        "early_drop",
        "missed_discard",
        "needless_take",
        "wrong_depth",
        "threw_wild",
        "broke_meld",
        "fed_joker",
        "fed_pile",
        "fed_table",
        "fed_opponent",
        "missed_swap",
        "spent_joker",
        "laid_too_soon",
        "held_too_long",
        "other_melds",
        "broke_pair",
        "kept_points",
        "risky_discard",
        "kept_less_useful",
        "out_too_early",
        "missed_pile",
        "needless_pile",
        "missed_canasta",
        "spent_wild",
        "laid_too_many",
        "missed_freeze",
        "missed_block",
        "fed_their_meld",
        "broke_natural_pair",
        "missed_contract",
        "set_contract_back",
        "threw_lay_off",
        "lost_chances",
    ]
    """Why the move is good or, in a review that finds a better one, what was wrong with it."""
    detail: str
    """A sentence that can be shown to a player. Its facts also come as fields, for translation."""
    card: NotRequired[str]
    """The card that the reason is about."""
    cards: NotRequired[list[str]]
    """In `fed_opponent`, the cards that `seat` had taken, and in `fed_pile`, cards in the pile. Otherwise, the
    better discard."""
    seat: NotRequired[int]
    kind: NotRequired[Literal["set", "run"]]
    count: NotRequired[int]
    """A number of cards."""
    points: NotRequired[int]
    seq: int
    """The number of its first event."""
    played: list[MoveAction]
    best: list[MoveAction]
    loss: float
    """In expected points. Near the end of a game, a point counts by how much it changes the chance of winning."""
    verdict: Literal["best", "fine", "mistake", "blunder"]
    """A `mistake` loses at least 2 points, and a `blunder` at least 5, or 20 times that in a game to thousands."""


class Review(TypedDict):
    items: list[ReviewItem]
    total_loss: float
    """The sum over `items`."""
    has_more: bool
    """True if there are more than 50 decisions. Ask again with `after`."""


class RoundReplay(TypedDict):
    """A round that has ended, with every card shown."""

    result: RoundResult
    hands: list[list[str]]
    """By seat, as they were dealt."""
    events: list[GameEvent]
    """From `round_started` to `round_ended`."""
    has_more: bool
    """True if there are more than 5,000 events. Ask again with `after`."""


class ScoreSheet(TypedDict):
    items: list[RoundResult]


class ScreenView(TypedDict):
    game: NotRequired[Game]
    """Absent until the TV is paired, and once it has lost its game. A TV that has lost it should register again."""


class ServerConfig(TypedDict):
    features: list[Literal["websocket", "push", "webhooks", "alerts", "scenarios"]]
    """The optional parts that this server has."""
    websocket_url: NotRequired[str]
    web_push_key: NotRequired[str]
    """With `alerts`: the `applicationServerKey` that a browser subscribes with, in base64url."""
    identity_providers: list[str]
    reactions: NotRequired[list[str]]
    """The keys that a player can send to a table."""
    chat: NotRequired[bool]
    """False if the operator has turned off all messages."""
    min_client_versions: NotRequired[dict[str, str]]
    """From the operator, by platform. An older app should ask to be updated."""
    support_url: NotRequired[str]
    announcement: NotRequired[str]
    """From the operator, to be shown as plain text."""


class SignInRequest(TypedDict):
    """Either `provider` and `id_token`, or `transfer_code`, or `recovery_key`."""

    provider: NotRequired[str]
    """One of the `identity_providers` in `/v1/config`."""
    id_token: NotRequired[str]
    """The provider's ID token, a JWT."""
    nonce: NotRequired[str]
    """The nonce of this sign-in. For Apple, as it was before hashing."""
    transfer_code: NotRequired[str]
    """12 characters, in any case, with or without spaces and hyphens."""
    recovery_key: NotRequired[str]
    """24 characters, in any case, with or without spaces and hyphens."""
    name: NotRequired[str]
    """Used only if a player is created. By default `Player`."""
    device_name: NotRequired[str]
    """Shown in the list of devices."""


class SignedIn(TypedDict):
    player: Player
    token: str
    """This device's own, shown only now."""
    created: bool
    """True if the identity was new here, and so is the player."""


class SocketNotice(TypedDict):
    """A notice on a socket whose ticket had `with_game`."""

    id: str
    """The same when a notice is repeated."""
    type: Literal[
        "game_changed",
        "your_turn",
        "turn_reminder",
        "game_ended",
        "rematch_created",
        "invited",
        "game_started",
        "seat_lost",
        "message",
        "reaction",
        "invitation_changed",
    ]
    game_id: str
    version: int
    """A client that already has this `version` of the game need not fetch it."""
    event_seq: int
    player_id: NotRequired[str]
    """In `your_turn` and `turn_reminder`: who must act. In `invited`, `invitation_changed` and `seat_lost`: whom
    it is about."""
    seat: NotRequired[int]
    """In `reaction`, as is `key`."""
    key: NotRequired[str]
    last_chance: NotRequired[bool]
    """In `your_turn` and `turn_reminder`: true if missing this turn would cost the seat."""
    message: NotRequired[Message]
    """In `message`, for which nothing need be fetched."""
    game: NotRequired[Game]
    """In `game_changed`: the game at this `version`. If it is absent, fetch the game."""
    events: NotRequired[list[GameEvent]]
    """With `game`: the events of this change."""


class SocketTicket(TypedDict):
    url: str
    """Open it as a WebSocket, once, before `expires_at`."""
    expires_at: str


class SocketTicketRequest(TypedDict):
    watch_token: NotRequired[str]
    """For a watcher, who needs no other token."""
    with_game: NotRequired[bool]
    """Whether `game_changed` has `game` and `events`. By default false."""


class StartRequest(TypedDict):
    fill_with_bots: NotRequired[Literal["easy", "normal", "hard"]]
    """Seats computer players of this level in the free seats."""


class TournamentSeat(TypedDict):
    player_id: str
    rank: NotRequired[int]
    """At this table, once it has a result. Partners share one."""
    score: NotRequired[int]
    """If the game was played to its end."""
    points: NotRequired[float]
    """What the result adds to the standings."""


class TournamentTable(TypedDict):
    game_id: str
    """Its players read it like any game. A table that was decided before its deal has no game."""
    status: Literal["waiting", "playing", "finished", "walkover", "awarded", "void"]
    """It is `waiting` for its deal, and a `walkover` if the opponents had withdrawn by then."""
    seats: list[TournamentSeat]
    ruled_by: NotRequired[str]
    """The organiser who awarded or voided it."""


class TournamentRound(TypedDict):
    number: int
    tables: list[TournamentTable]
    byes: list[str]
    """The players who sit this round out."""


class TournamentStanding(TypedDict):
    player_id: str
    name: str
    partner_id: NotRequired[str]
    """Partners have a standing each, with the same figures."""
    rank: int
    """By `points`, `buchholz`, `sonneborn_berger` and `won`. Equals share one."""
    points: float
    """1 for each opponent who finished behind, and a half for a tie. Byes and walkovers are in it too."""
    played: int
    """The tables that were finished or awarded."""
    won: int
    byes: int
    buchholz: float
    """The points of all the opponents."""
    sonneborn_berger: float
    """The points of the opponents who were beaten, and half of those who were tied with."""
    withdrawn: bool


class Tournament(TypedDict):
    id: str
    club_id: str
    name: str
    format: Literal["round_robin", "swiss"]
    status: Literal["open", "playing", "finished", "cancelled"]
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    player_count: int
    has_entered: bool
    """Whether the caller is in it, and has not withdrawn."""
    round_number: int
    """0 before the start."""
    round_count: NotRequired[int]
    """From the start on, or if the organiser chose it."""
    created_at: str
    ended_at: NotRequired[str]
    rules: Rules
    settings: TableSettings
    round_seconds: int
    has_pairs: bool
    """Whether it is entered with a `partner_id`."""
    rounds: list[TournamentRound]
    """Those that have been paired so far."""
    standings: list[TournamentStanding]
    """Best first. Before the start, these are the entrants."""
    partner_requests: list[PartnerRequestEntry]
    """Before the start: who has named a partner that has not named them yet."""


class TournamentOutline(TypedDict):
    id: str
    club_id: str
    name: str
    format: Literal["round_robin", "swiss"]
    status: Literal["open", "playing", "finished", "cancelled"]
    variant: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    player_count: int
    has_entered: bool
    """Whether the caller is in it, and has not withdrawn."""
    round_number: int
    """0 before the start."""
    round_count: NotRequired[int]
    """From the start on, or if the organiser chose it."""
    created_at: str
    ended_at: NotRequired[str]


class TournamentList(TypedDict):
    next_cursor: NotRequired[str]
    items: list[TournamentOutline]


class TransferCode(TypedDict):
    code: str
    expires_at: str


class VariantOption(TypedDict):
    """One of the `rules` that a table may change."""

    name: str
    type: Literal["integer", "boolean", "string"]
    description: str
    min: NotRequired[int]
    max: NotRequired[int]
    choices: NotRequired[list[str]]
    """For a string."""
    default: NotRequired[Any]
    """Of that type. Absent if the option is unset by default. The variant's `rules` have the same value. For
    kotlinx.serialization, generate with `AnyType` mapped to `JsonElement`."""


class Variant(TypedDict):
    name: Literal["basic", "romme", "gin", "rummy500", "indian", "kalooki", "contract", "canasta"]
    rules: Rules
    options: NotRequired[list[VariantOption]]
    min_seats: NotRequired[int]
    max_seats: NotRequired[int]
    seat_counts: NotRequired[list[int]]
    """The numbers of players that it is for. Some between `min_seats` and `max_seats` may be missing."""


class VariantList(TypedDict):
    items: list[Variant]


class VoidRequest(TypedDict):
    game_id: str
    """That of one of the tournament's tables, in any round."""


class Webhook(TypedDict):
    secret: str
    """Give it to a Standard Webhooks library to verify each request."""


class WebhookPayload(TypedDict):
    """The body of a webhook request, which is signed as Standard Webhooks lays down."""

    type: Literal[
        "game_changed",
        "your_turn",
        "turn_reminder",
        "game_ended",
        "rematch_created",
        "invited",
        "game_started",
        "seat_lost",
        "message",
    ]
    """The notice's `type`."""
    timestamp: str
    """When the game changed, or the reminder fell due."""
    data: AppNotice


class WebhookRequest(TypedDict):
    url: str
    """An `https` URL that leads to a public address."""
    types: NotRequired[
        list[
            Literal[
                "game_changed",
                "your_turn",
                "turn_reminder",
                "game_ended",
                "rematch_created",
                "invited",
                "game_started",
                "seat_lost",
                "message",
                "club_message",
            ]
        ]
    ]
    """The notices to send. By default, all."""


class WishesRequest(TypedDict):
    cards: list[str]
    """All that you would buy. A card that is named twice counts once."""
    round_number: NotRequired[int]
    """If given, the call is refused in any other round, so that a late copy does no harm."""
    buys_left: NotRequired[int]
    """If given, a change is refused once you have bought since, so that a copy renews no wish."""


class WithdrawRequest(TypedDict):
    player_id: NotRequired[str]
    """For an organiser, who withdraws somebody else. By default the caller."""
