"""The requests and answers of the routes for tables. Defaults are given in words: see docs/architecture.md."""

from typing import Annotated, NotRequired

from pydantic import Field

from chalicelib.api.games import shapes as wire
from chalicelib.api.games.rule_options import Rules, RulesChoice
from chalicelib.api.http.fields import (
    CardText,
    Counter,
    Hand,
    LargeHand,
    Position,
    SeatCount,
    VariantName,
    to_card,
    to_cards,
)
from chalicelib.api.http.parsing import Body, Query
from chalicelib.api.http.shapes import Shape
from chalicelib.bots.strategy import Level
from chalicelib.games.game import NextRound, TableSettings, Visibility
from chalicelib.games.lobby import Setup
from chalicelib.rummy import scenario
from chalicelib.rummy.rules import MAX_SEATS
from chalicelib.service.tables.inbox import Filter


class ScenarioMeld(Body):
    owner: Counter = Field(description="The seat that laid it.")
    cards: Hand


class Scenario(Body):
    """A stacked first round. Only the listed cards are in play. Needs a server with scenarios switched on."""

    hands: list[LargeHand] = Field(
        max_length=MAX_SEATS,
        description="One for each seat, of at most 20 cards: 10 in Gin, 13 in Indian Rummy, any number in Rummy 500.",
    )
    discard: list[CardText] = Field(description="Oldest first.")
    stock: list[CardText] = Field([], description="Top first.")
    melds: list[ScenarioMeld] = Field([], description="Already on the table.")
    opened: list[bool] = Field([], description="By seat. By default, as after a deal.")
    scores: list[Annotated[int, Field(ge=-1_000_000, le=1_000_000)]] = Field(
        [], description="By seat. By default 0. Only Rummy 500 has negative ones."
    )
    turn: Counter = Field(0, description="The seat that starts. By default 0.")
    wild_card: CardText | None = Field(
        None, description="The card set aside. Indian Rummy needs it, and no other has it."
    )

    def to_domain(self) -> scenario.Scenario:
        return scenario.Scenario(
            hands=tuple(map(to_cards, self.hands)),
            discard=to_cards(self.discard),
            stock=to_cards(self.stock),
            melds=tuple((meld.owner, to_cards(meld.cards)) for meld in self.melds),
            opened=tuple(self.opened),
            scores=tuple(self.scores),
            turn=self.turn,
            wild_card=to_card(self.wild_card),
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
        return Setup(self.chosen_rules(self.seat_count), settings, tuple(self.bots), stacked)


class QuickMatchRequest(Body):
    variant: VariantName
    seat_count: SeatCount = Field(_DEFAULT.seat_count, description="By default 2.")


class StartRequest(Body):
    fill_with_bots: Level | None = Field(None, description="Seats computer players of this level in the free seats.")


class KickRequest(Body):
    player_id: str = Field(max_length=64)


class PageQuery(Query):
    limit: int = Field(50, ge=1, le=100, description="By default 50.")
    cursor: Position | None = Field(None, description="The `next_cursor` of the page before.")


class InboxQuery(PageQuery):
    filter: Filter = Field("active", description="By default `active`. A pending decision counts as `your_turn`.")


class LobbiesQuery(PageQuery):
    variant: VariantName | None = Field(None, description="Only this variant, with or without house rules.")
    all: bool = Field(
        False, description="Also tables of Gin, Rummy 500 and Indian Rummy, and with house rules. By default false."
    )


class InboxEntry(wire.GameOutline):
    your_seat: int


class Inbox(Shape):
    items: list[InboxEntry]
    next_cursor: NotRequired[str]


class Lobby(wire.GameOutline):
    """A public table with a free seat."""

    join_code: str
    rules: Rules
    settings: wire.TableSettings


class LobbyList(Shape):
    items: list[Lobby]
    next_cursor: NotRequired[str]
