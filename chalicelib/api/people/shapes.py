"""The requests and answers of the routes for what lies around the table."""

from datetime import datetime
from typing import Annotated, NotRequired, get_args

from pydantic import AfterValidator, Field, WithJsonSchema

from chalicelib.api.accounts.shapes import Device, Identity, Player
from chalicelib.api.clubs.routes import ClubRecord
from chalicelib.api.games.shapes import Game
from chalicelib.api.http.fields import Id, VariantName, tidy_lines
from chalicelib.api.http.paging import CURSOR_WORDS, LimitQuery, Paged, cursor_of
from chalicelib.api.http.parsing import Body, Query
from chalicelib.api.http.shapes import Shape, Time, Values
from chalicelib.api.invitations import Invitation
from chalicelib.common.ids import ID_PATTERN
from chalicelib.common.refusals import invalid_field
from chalicelib.service.people.reactions import ReactionKey
from chalicelib.service.people.safety import Complaint
from chalicelib.service.records.export import SECTIONS
from chalicelib.storage.messages import Room
from chalicelib.storage.reports import Reason

LONGEST_NOTE = 500


def _with_offset(text: str) -> str:
    try:
        has_offset = datetime.fromisoformat(text.strip().upper()).tzinfo is not None
    except ValueError:
        has_offset = False
    if not has_offset:
        raise ValueError("must be a date and time with its offset, such as 2027-08-14T18:00:00Z")
    return text.strip().upper()


class BlocksQuery(LimitQuery):
    cursor: Annotated[str, cursor_of(ID_PATTERN)] | None = Field(None, description=CURSOR_WORDS)


class BlockList(Paged):
    items: list[Player]


class ReportRequest(Body):
    player_id: Id
    game_id: Id | None = Field(None, description="The table at which it happened. Send this or `club_id`.")
    club_id: Id | None = Field(None, description="For a message in a club.")
    message_id: str | None = Field(
        None, pattern="^[0-9]{13}$", description="One of that player's messages there, which the report then keeps."
    )
    # Kotlin's enums already have a `name`, so generators are told to write these constants in capitals.
    reason: Reason = Field(json_schema_extra={"x-enum-varnames": [reason.upper() for reason in get_args(Reason)]})
    note: Annotated[str, Field(max_length=LONGEST_NOTE), AfterValidator(tidy_lines)] | None = None

    def to_complaint(self) -> Complaint:
        if self.club_id is None and self.game_id is not None:
            room = Room("game", self.game_id)
        elif self.club_id is not None and self.game_id is None and self.message_id is not None:
            room = Room("club", self.club_id)
        else:
            raise invalid_field("game_id", "send this, or else club_id and message_id")
        return Complaint(self.player_id, room, self.reason, self.note, self.message_id)


class AwayRequest(Body):
    until: Annotated[str, AfterValidator(_with_offset), WithJsonSchema({"type": "string", "format": "date-time"})] = (
        Field(description="When the player will be back.")
    )

    @property
    def until_milliseconds(self) -> int:
        """Whole seconds, as answers show them."""
        return int(datetime.fromisoformat(self.until).timestamp()) * 1000


class ReactionRequest(Body):
    key: ReactionKey


class Reaction(Shape):
    seat: int
    key: Annotated[str, Values(ReactionKey)]
    at: Time


class ReactionList(Shape):
    items: list[Reaction]


class Opponent(Shape):
    id: str
    name: str
    last_played_at: Time


class OpponentList(Shape):
    items: list[Opponent]


class VariantStats(Shape):
    variant: Annotated[str, Values(VariantName)]
    played: int
    """Games that were finished, against people or computer players."""
    won: int
    abandoned: int
    """Those that the player left, or lost the seat in by missing turns."""
    rating: NotRequired[int]
    """After the first rated game."""
    rated_games: int


class Profile(Shape):
    id: str
    name: str
    stats: list[VariantStats]
    counting: NotRequired[bool]
    """True while games from before there were statistics are still being counted."""


class LeaderboardEntry(Shape):
    rank: NotRequired[int]
    """Equal ratings share one. It is absent only in `you`, for a player who is not among the best 100."""
    player_id: str
    name: str
    rating: int


class Leaderboard(Shape):
    items: list[LeaderboardEntry]
    you: NotRequired[LeaderboardEntry]
    """If the caller has five rated games or more."""


class ExportQuery(Query):
    cursor: Annotated[str, cursor_of(f"({'|'.join(SECTIONS)})[a-z0-9#.]{{24,60}}")] | None = Field(
        None, description=CURSOR_WORDS
    )


class Holiday(Shape):
    start: Time
    until: Time


class ExportedClub(ClubRecord):
    id: str
    name: str
    is_organiser: bool
    joined_at: Time


class ExportedMessage(Shape):
    id: str
    game_id: NotRequired[str]
    club_id: NotRequired[str]
    text: str
    at: Time


class ExportedAccount(Shape):
    player: Player
    created_at: Time
    external_id: NotRequired[str]
    devices: list[Device]
    identities: list[Identity]
    holidays: list[Holiday]
    stats: list[VariantStats]
    opponents: list[Opponent]
    invitations: list[Invitation]
    clubs: list[ExportedClub]
    """Their tournaments are under `listTournaments`."""


class ExportedGame(Shape):
    game: Game
    """Its history is under `listEvents`."""
    reactions: list[Reaction]
    """The player's own."""


class Report(Shape):
    player_id: str
    game_id: str
    """It is empty if the report has a `club_id`."""
    club_id: NotRequired[str]
    message_id: NotRequired[str]
    reason: Annotated[str, Values(Reason)]
    note: NotRequired[str]
    created_at: Time


class DataExport(Paged):
    account: NotRequired[ExportedAccount]
    """On the first page."""
    games: list[ExportedGame]
    blocks: list[Player]
    reports: list[Report]
    """Those that the player has made."""
    messages: list[ExportedMessage]
    """Those that the player has sent."""
