"""The requests and answers of the routes for invitations."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from chalicelib.api.accounts.shapes import Player
from chalicelib.api.games import shapes as wire
from chalicelib.api.games.rule_options import Rules
from chalicelib.api.http.fields import Id, VariantName
from chalicelib.api.http.paging import Paged
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.shapes import Shape, Time
from chalicelib.api.http.values import Values

_From = TypedDict("_From", {"from": Player})


class InviteRequest(Body):
    player_id: Id


class Invitation(Shape, _From):
    """A seat that is held for the caller. It is `from` the table's host."""

    game_id: str
    variant: Annotated[str, Values(VariantName)]
    rules: Rules
    settings: wire.TableSettings
    seats: list[wire.Seat]
    rematch_of: NotRequired[str]
    """The id of the game that this one follows."""
    created_at: Time


class InvitationList(Paged):
    items: list[Invitation]
