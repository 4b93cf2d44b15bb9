"""The requests of the routes for tables. Defaults are given in words: see docs/architecture.md."""

from typing import Annotated

from pydantic import Field

from chalicelib.api.games.rule_requests import RulesChoice
from chalicelib.api.http.fields import CardText, Counter, Hand, Id, LargeHand, SeatCount, VariantName, to_card, to_cards
from chalicelib.api.http.paging import PageQuery
from chalicelib.api.http.parsing import Body, Query
from chalicelib.bots.players import Level
from chalicelib.common.refusals import invalid_field
from chalicelib.games.game import NextRound, TableSettings, Visibility
from chalicelib.games.setups import MatchSearch, Pace, Setup, standard_rules
from chalicelib.rummy import scenario
from chalicelib.rummy.rules import MAX_SEATS, Rules
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.service.tables.listing import Filter


class ScenarioMeld(Body):
    owner: Counter = Field(description="The seat that laid it.")
    cards: Hand


class Scenario(Body):
    """A stacked first round. Only the listed cards are in play. Needs a server with scenarios switched on."""

    hands: list[LargeHand] = Field(
        max_length=MAX_SEATS,
        description="One for each seat, of at most 20 cards: 10 in Gin, 13 in Indian Rummy, 33 in Contract Rummy, "
        "and any number in Rummy 500 and Canasta.",
    )
    discard: list[CardText] = Field(description="Oldest first.")
    stock: list[CardText] = Field([], description="Top first.")
    melds: list[ScenarioMeld] = Field([], description="Already on the table.")
    opened: list[bool] = Field([], description="By seat. By default, as after a deal.")
    scores: list[Annotated[int, Field(ge=-1_000_000, le=1_000_000)]] = Field(
        [], description="By seat. By default 0. Negative only in a game whose rounds can lose points."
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
    seat_count: SeatCount = Field(
        _DEFAULT.seat_count, description="People and computer players. By default 2, or as many as `invite` needs."
    )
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
    invite: list[Id] = Field([], max_length=MAX_SEATS - 1, description="Players for whom a seat is held.")
    shuffle_seats: bool = Field(False, description="Whether the seats are drawn by lot at the deal. By default false.")
    untimed: bool = Field(
        False,
        description="No turn deadline; only after 90 days without a move is the game abandoned. By default false.",
    )
    rated: bool = Field(
        False,
        description="Whether it changes ratings. A rated game has people only, the rules of a quick match, "
        "`next_round: auto` and no hints, and anything else is refused. By default false.",
    )
    club_id: Id | None = Field(
        None,
        description="Makes it a table of that club: only members see it and sit there, and its leaderboard counts it.",
    )

    def to_setup(self, people: int = 1) -> Setup:
        """For a table at which this many people sit down at once."""
        invited, seat_count = tuple(dict.fromkeys(self.invite)), self.seat_count
        if "seat_count" not in self.model_fields_set and people + len(invited) > 1:
            seat_count = REGISTRY[self.variant].seats_for(min(people + len(invited) + len(self.bots), MAX_SEATS))
        if self.untimed and "turn_seconds" in self.model_fields_set:
            raise invalid_field("turn_seconds", "cannot go with untimed")
        settings = TableSettings(
            seat_count,
            self.turn_seconds,
            self.next_round,
            self.visibility,
            self.hints,
            self.shuffle_seats,
            self.untimed,
        )
        if self.rated:
            rated = settings._replace(next_round="auto", hints=False, rated=True)
            return Setup(self._rated_rules(seat_count), rated, invited=invited, club_id=self.club_id)
        stacked = self.scenario.to_domain() if self.scenario else None
        rules, chosen = self.chosen_rules(seat_count), tuple(self.chosen_options())
        return Setup(rules, settings, tuple(self.bots), stacked, invited, chosen_options=chosen, club_id=self.club_id)

    def _rated_rules(self, seat_count: int) -> Rules:
        """Refuses whatever was sent that a rated game does not have."""
        rules, chosen = standard_rules(self.variant, seat_count), self.chosen_rules(seat_count)
        fixed: dict[str, object] = {
            "bots": [],
            "next_round": "auto",
            "hints": False,
            "untimed": False,
            "scenario": None,
        }
        faults = [name for name in fixed if name in self.model_fields_set and getattr(self, name) != fixed[name]]
        options = sorted(self.rules.model_fields_set) if self.rules else []
        faults += [f"rules.{name}" for name in options if chosen.options()[name] != rules.options()[name]]
        if faults:
            why = (
                "a rated game has people only, the rules of a quick match, a turn limit, next_round: auto and no hints"
            )
            raise invalid_field(faults[0], f"cannot go with rated: {why}")
        return rules


class QuickMatchRequest(Body):
    variant: VariantName
    seat_count: SeatCount = Field(_DEFAULT.seat_count, description="By default 2.")
    pace: Pace = Field(
        "relaxed",
        description="The time for a turn: `live` 60 seconds, `daily` a day, `relaxed` three days, which is the "
        "default. A `live` table that has not filled in ten minutes is cancelled.",
    )
    rated: bool = Field(False, description="By default false.")
    fill_with_bots_after: int | None = Field(
        None,
        ge=10,
        le=86_400,
        description="Seconds after which computer players take the free seats. Not with `rated`.",
    )

    def to_search(self) -> MatchSearch:
        return MatchSearch(self.variant, self.seat_count, self.pace, self.rated, self.fill_with_bots_after)


class StartRequest(Body):
    fill_with_bots: Level | None = Field(None, description="Seats computer players of this level in the free seats.")


class KickRequest(Body):
    player_id: Id


class PartnerRequest(Body):
    partner: Id = Field(
        description="The id of a player who is seated or invited, `bot` for a computer player, or `first` for the "
        "person who is first to join."
    )


class InboxQuery(PageQuery):
    filter: Filter = Field("active", description="By default `active`. A pending decision counts as `your_turn`.")


class LobbiesQuery(PageQuery):
    variant: VariantName | None = Field(None, description="Only this variant, with or without house rules.")
    all: bool = Field(False, description="Changes nothing: every public table is listed.")


class LeaveQuery(Query):
    lobby_only: bool = Field(
        False, description="If the cards have been dealt meanwhile, answer `wrong_status` rather than forfeit."
    )
