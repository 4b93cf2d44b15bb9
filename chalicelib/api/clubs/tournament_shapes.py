"""The requests and answers of the routes for tournaments."""

from typing import Annotated, NotRequired

from pydantic import Field

from chalicelib.api.games.rule_options import Rules
from chalicelib.api.games.shapes import TableSettings
from chalicelib.api.http.fields import Id, Name, VariantName
from chalicelib.api.http.paging import Paged
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.shapes import Points, Shape, Time, Values
from chalicelib.api.tables.requests import CreateGameRequest
from chalicelib.clubs import tournament as domain
from chalicelib.clubs.entering import MOST_SWISS_ROUNDS
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games.setups import Setup, require_workable
from chalicelib.rummy.variants.registry import variant_of
from chalicelib.storage.codec.fingerprints import tournament_fingerprint

DAY_SECONDS = 24 * 3600
TURNS_IN_A_ROUND = 300
FEWEST_TURNS_IN_A_ROUND = 4
"""A seat is lost at the third missed turn. With less time, a player could get a tie by never moving."""
LONGEST_USUAL_ROUND = 90 * DAY_SECONDS
_FIXED: dict[str, object] = {
    "bots": [],
    "invite": [],
    "next_round": "auto",
    "visibility": "private",
    "untimed": False,
    "scenario": None,
    "club_id": None,
}


class CreateTournamentRequest(Body):
    name: Name
    format: domain.Format = Field(description="`round_robin` is for two players or two pairs at a table.")
    table: CreateGameRequest = Field(
        description="The settings of each game, which must end by itself. The server seats the players and deals each "
        "round, so computer players, invitations, a scenario and `untimed` are refused."
    )
    rounds: int | None = Field(
        None,
        ge=1,
        le=MOST_SWISS_ROUNDS,
        description="Only for `swiss`. By default as many as a knock-out of the entrants would take.",
    )
    round_seconds: int | None = Field(
        None,
        ge=600,
        le=365 * DAY_SECONDS,
        description="After this long a table is ended as it stands. It must be at least 4 turns' time. By default "
        "300 turns' time, and 90 days at most.",
    )

    def to_tournament(self, tournament_id: str, club_id: str, now: int) -> domain.Tournament:
        try:
            setup = self._table_setup()
        except Refusal as refusal:
            raise refusal.within("table") from None
        seconds = self.round_seconds or min(TURNS_IN_A_ROUND * setup.settings.turn_seconds, LONGEST_USUAL_ROUND)
        if seconds < (least := FEWEST_TURNS_IN_A_ROUND * setup.settings.turn_seconds):
            raise invalid_field("round_seconds", f"must be at least {least}, or a player could tie by never moving")
        choices = self.name, self.format, setup.rules, setup.settings, self.rounds, seconds
        fingerprint = tournament_fingerprint(setup, club_id, self.name, self.format, self.rounds, seconds)
        return domain.Tournament(tournament_id, club_id, *choices, now, fingerprint)

    def _table_setup(self) -> Setup:
        for name, value in _FIXED.items():
            if name in self.table.model_fields_set and getattr(self.table, name) != value:
                raise invalid_field(name, "cannot go with a tournament, whose games the server seats and deals")
        setup = self.table.to_setup()
        if not (variant := variant_of(setup.rules)).has_limit(setup.rules):
            raise invalid_field("rules", f"must end the game by itself: set {' or '.join(variant.limits)}")
        setup = setup._replace(settings=setup.settings._replace(next_round="auto", shuffle_seats=False))
        require_workable(setup, setup.settings.seat_count)
        return setup


class EnterRequest(Body):
    partner_id: Id | None = Field(
        None, description="In a game with partners. The pair is in once each names the other."
    )


class WithdrawRequest(Body):
    player_id: Id | None = Field(
        None, description="For an organiser, who withdraws somebody else. By default the caller."
    )


class VoidRequest(Body):
    game_id: Id = Field(description="That of one of the tournament's tables, in any round.")


class AwardRequest(VoidRequest):
    player_id: Id = Field(description="The winner, or one of the winning pair.")


class TournamentOutline(Shape):
    id: str
    club_id: str
    name: str
    format: Annotated[str, Values(domain.Format)]
    status: Annotated[str, Values(domain.Status)]
    variant: Annotated[str, Values(VariantName)]
    player_count: int
    has_entered: bool
    """Whether the caller is in it, and has not withdrawn."""
    round_number: int
    """0 before the start."""
    round_count: NotRequired[int]
    """From the start on, or if the organiser chose it."""
    created_at: Time
    ended_at: NotRequired[Time]


class TournamentList(Paged):
    items: list[TournamentOutline]


class TournamentSeat(Shape):
    player_id: str
    rank: NotRequired[int]
    """At this table, once it has a result. Partners share one."""
    score: NotRequired[int]
    """If the game was played to its end."""
    points: NotRequired[Points]
    """What the result adds to the standings."""


class TournamentTable(Shape):
    game_id: str
    """Its players read it like any game. A table that was decided before its deal has no game."""
    status: Annotated[str, Values(domain.TableStatus)]
    """It is `waiting` for its deal, and a `walkover` if the opponents had withdrawn by then."""
    seats: list[TournamentSeat]
    ruled_by: NotRequired[str]
    """The organiser who awarded or voided it."""


class TournamentRound(Shape):
    number: int
    tables: list[TournamentTable]
    byes: list[str]
    """The players who sit this round out."""


class TournamentStanding(Shape):
    player_id: str
    name: str
    partner_id: NotRequired[str]
    """Partners have a standing each, with the same figures."""
    rank: int
    """By `points`, `buchholz`, `sonneborn_berger` and `won`. Equals share one."""
    points: Points
    """1 for each opponent who finished behind, and a half for a tie. Byes and walkovers are in it too."""
    played: int
    """The tables that were finished or awarded."""
    won: int
    byes: int
    buchholz: Points
    """The points of all the opponents."""
    sonneborn_berger: Points
    """The points of the opponents who were beaten, and half of those who were tied with."""
    withdrawn: bool


class PartnerRequestEntry(Shape):
    player_id: str
    partner_id: str


class Tournament(TournamentOutline):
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
