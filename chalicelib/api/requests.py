"""The bodies and query strings of the routes for playing. Defaults are given in words: see docs/architecture.md."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from chalicelib.api.fields import LARGEST_INT, CardText, Code, Counter, Name, Position, SeatCount, VariantName
from chalicelib.api.parsing import Body, Query
from chalicelib.bots.players import Level
from chalicelib.games.game import Choice, NextRound, TableSettings, Visibility
from chalicelib.games.lobby import Setup
from chalicelib.rummy import scenario
from chalicelib.rummy.actions import Action, Actions, ActionType
from chalicelib.rummy.cards import Cards, names, parse_card
from chalicelib.rummy.melds import End, Kind
from chalicelib.rummy.rules import MAX_SEATS, VARIANTS, EmptyStock, Rules, Scoring
from chalicelib.service.tables.inbox import Filter

MOST_ACTIONS = 40
MOST_CARDS = 20
MOST_EVENTS = 200

Sort = Literal["suit", "rank", "melds"]
Hand = Annotated[list[CardText], Field(max_length=MOST_CARDS)]

_ACTION_FIELDS: dict[str, tuple[set[str], set[str]]] = {
    "draw_stock": (set(), set()),
    "draw_discard": (set(), set()),
    "put_back": (set(), set()),
    "meld": ({"cards"}, {"kind"}),
    "lay_off": ({"meld_id", "cards"}, {"end"}),
    "swap_joker": ({"meld_id", "card"}, set()),
    "discard": ({"card"}, set()),
}
"""By type: the fields that it needs, and those that it may have."""


def to_cards(texts: list[str]) -> Cards:
    return tuple(map(parse_card, texts))


class NameRequest(Body):
    name: Name


class CodeRequest(Body):
    code: Code


class RuleOptions(Body):
    """Changes to a variant's rules. An option that is left out keeps the variant's value."""

    decks: int | None = Field(None, ge=1, le=3, description="52-card decks.")
    jokers: int | None = Field(None, ge=0, le=8, description="Jokers in all.")
    hand_size: int | None = Field(None, ge=3, le=15, description="Cards dealt to each player.")
    opening_points: int | None = Field(None, ge=0, le=60, description="Least value of the first lay-down.")
    ace_high: bool | None = Field(None, description="Whether an ace may also follow the king.")
    ace_points: int | None = Field(None, ge=1, le=25, description="An ace's value, except below the two.")
    joker_points: int | None = Field(None, ge=0, le=100, description="The value of a joker left in the hand.")
    joker_swap: bool | None = Field(None, description="Whether a joker on the table can be swapped for its card.")
    rediscard: bool | None = Field(None, description="Whether the discard just taken may be discarded.")
    empty_stock: EmptyStock | None = Field(None, description="How the stock is rebuilt.")
    scoring: Scoring | None = Field(None, description="Who scores the cards left in hands.")
    stalemate_turns: int | None = Field(None, ge=10, le=500, description="Idle turns in a row that end a round.")
    target_score: int | None = Field(None, ge=1, le=10_000, description="The total that ends the game.")
    max_rounds: int | None = Field(None, ge=1, le=100, description="The round after which the game ends.")


class RulesChoice(Body):
    variant: VariantName
    rules: RuleOptions | None = None

    def chosen_rules(self) -> Rules:
        return VARIANTS[self.variant]._replace(**(self.rules.model_dump(exclude_none=True) if self.rules else {}))


class ScenarioMeld(Body):
    owner: Counter = Field(description="The seat that laid it.")
    cards: Hand


class Scenario(Body):
    """A stacked first round. Only the listed cards are in play. Needs a server with scenarios switched on."""

    hands: list[Hand] = Field(max_length=MAX_SEATS, description="One for each seat.")
    discard: list[CardText] = Field(description="Oldest first.")
    stock: list[CardText] = Field([], description="Top first.")
    melds: list[ScenarioMeld] = Field([], description="Already on the table.")
    opened: list[bool] = Field([], description="By seat. By default, as after a deal.")
    scores: list[Annotated[int, Field(ge=0, le=1_000_000)]] = Field([], description="By seat. By default 0.")
    turn: Counter = Field(0, description="The seat that starts. By default 0.")

    def to_domain(self) -> scenario.Scenario:
        return scenario.Scenario(
            hands=tuple(map(to_cards, self.hands)),
            discard=to_cards(self.discard),
            stock=to_cards(self.stock),
            melds=tuple((meld.owner, to_cards(meld.cards)) for meld in self.melds),
            opened=tuple(self.opened),
            scores=tuple(self.scores),
            turn=self.turn,
        )


_DEFAULT = TableSettings()


class CreateGameRequest(RulesChoice):
    seat_count: SeatCount = Field(_DEFAULT.seat_count, description="People and computer players. By default 2.")
    bots: list[Level] = Field([], max_length=MAX_SEATS - 1, description="A level for each computer player.")
    turn_seconds: int = Field(
        _DEFAULT.turn_seconds, ge=5, le=1_209_600, description="Time for a turn. By default three days."
    )
    next_round: NextRound = Field(_DEFAULT.next_round, description="Who decides to play on. By default `host`.")
    visibility: Visibility = Field(
        _DEFAULT.visibility, description="A `public` table is listed in the lobbies. By default `private`."
    )
    hints: bool = Field(
        _DEFAULT.hints,
        description="Whether hints and `sort=melds` work. By default true. Turning them off does not stop "
        "`/v1/analysis`, which belongs to no table.",
    )
    scenario: Scenario | None = None

    def to_setup(self) -> Setup:
        settings = TableSettings(self.seat_count, self.turn_seconds, self.next_round, self.visibility, self.hints)
        stacked = self.scenario.to_domain() if self.scenario else None
        return Setup(self.variant, self.chosen_rules(), settings, tuple(self.bots), stacked)


class AnalysisRequest(RulesChoice):
    cards: Hand


class QuickMatchRequest(Body):
    variant: VariantName
    seat_count: SeatCount = Field(_DEFAULT.seat_count, description="By default 2.")


class StartRequest(Body):
    fill_with_bots: Level | None = Field(None, description="Seats computer players of this level in the free seats.")


class KickRequest(Body):
    player_id: str = Field(max_length=64)


class DecisionRequest(Body):
    round_number: int = Field(ge=1, le=LARGEST_INT, description="The round that has just ended.")
    choice: Choice


class MoveAction(Body):
    """One step of a move. Its `type` says which other fields it has."""

    type: ActionType
    cards: Hand | None = Field(None, description="For `meld` and `lay_off`. In a meld, their order can place a joker.")
    card: CardText | None = Field(None, description="For `swap_joker` and `discard`.")
    meld_id: Counter | None = Field(None, description="For `lay_off` and `swap_joker`.")
    kind: Kind | None = Field(None, description="For a `meld` that could be either. By default, the one worth more.")
    end: End | None = Field(None, description="For a `lay_off` that could go to either end. By default `high`.")

    @model_validator(mode="after")
    def _has_the_fields_of_its_type(self) -> Self:
        needed, optional = _ACTION_FIELDS[self.type]
        if missing := needed - self.model_fields_set:
            raise ValueError(f"{self.type} needs {' and '.join(sorted(missing))}")
        if stray := self.model_fields_set - needed - optional - {"type"}:
            raise ValueError(f"{self.type} does not take {' or '.join(sorted(stray))}")
        return self

    def to_domain(self) -> Action:
        cards = to_cards(self.cards or ([self.card] if self.card else []))
        return Action(self.type, cards, self.meld_id or 0, self.kind, self.end or "high")

    @classmethod
    def from_domain(cls, action: Action) -> Self:
        cards = names(action.cards)
        values = action._asdict() | {"cards": cards, "card": cards[0] if cards else None}
        needed, optional = _ACTION_FIELDS[action.type]
        return cls.model_validate({name: values[name] for name in ("type", *needed, *optional)})


def to_actions(actions: list[MoveAction]) -> Actions:
    return tuple([action.to_domain() for action in actions])


class MoveRequest(Body):
    expected_version: Counter = Field(
        description="The `version` of the game that this move answers. It is stale once a later version has an event."
    )
    actions: list[MoveAction] = Field(min_length=1, max_length=MOST_ACTIONS, description="In order, all or nothing.")


class MoveCheckRequest(Body):
    expected_version: Counter | None = Field(None, description="If given, it is checked as a move's is.")
    actions: list[MoveAction] = Field(max_length=MOST_ACTIONS, description="The actions staged so far.")


class SortQuery(Query):
    sort: Sort = Field("suit", description="The order of `you.hand`. By default `suit`.")


class EventsQuery(Query):
    after: Counter = Field(0, description="The last `seq` already seen. By default 0.")
    limit: int = Field(MOST_EVENTS, ge=1, le=MOST_EVENTS, description="By default 200.")


class PageQuery(Query):
    limit: int = Field(50, ge=1, le=100, description="By default 50.")
    cursor: Position | None = Field(None, description="The `next_cursor` of the page before.")


class InboxQuery(PageQuery):
    filter: Filter = Field("active", description="By default `active`. A pending decision counts as `your_turn`.")


class LobbiesQuery(PageQuery):
    variant: VariantName | None = Field(None, description="By default, every variant.")
