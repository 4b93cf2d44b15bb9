"""The routes for inviting a player to a table, and for answering."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from chalicelib.api.accounts.shapes import Player
from chalicelib.api.games import shapes as wire
from chalicelib.api.games import views
from chalicelib.api.games.rule_options import Rules, rules_view
from chalicelib.api.games.views import outline_view, settings_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.fields import Id, VariantName
from chalicelib.api.http.paging import Paged, PageQuery, paged
from chalicelib.api.http.parsing import Body
from chalicelib.api.http.routing import Router
from chalicelib.api.http.shapes import Shape, Time, Values
from chalicelib.common.timestamps import timestamp
from chalicelib.games.game import Game
from chalicelib.service.tables import invitations, listing

_From = TypedDict("_From", {"from": Player})
router = Router("Invitations")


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
    scenario: NotRequired[bool]
    """True if the host has chosen the cards of the first deal. Say so before the player sits down."""
    created_at: Time


class InvitationList(Paged):
    items: list[Invitation]


@router.route("POST", "/v1/games/{id}/invitations", errors=("not_host", "game_full", "wrong_status"))
def invite_player(call: Call, body: InviteRequest) -> wire.Game:
    """Invite a player

    For the host, in the lobby. The invitation holds a seat until it is answered or withdrawn, or the game starts."""
    game = invitations.invite(call.backend, call.player.id, call.game_id, body.player_id)
    return views.player_view(game, call.player.id)


@router.route("DELETE", "/v1/games/{id}/invitations/{player_id}", errors=("not_host", "wrong_status"))
def withdraw_invitation(call: Call) -> wire.Game:
    """Withdraw an invitation

    For the host. It also clears away one that was declined. If the player has sat down, it is `wrong_status`."""
    game = invitations.withdraw(call.backend, call.player.id, call.game_id, call.path("player_id"))
    return views.player_view(game, call.player.id)


@router.route("GET", "/v1/invitations")
def list_invitations(call: Call, query: PageQuery) -> InvitationList:
    """List the caller's invitations

    Those that can be accepted now, rematches included, newest first."""
    page = listing.list_invitations(call.backend, call.player.id, query.cursor, query.limit)
    items = [invitation_view(each.game, call.player.id) for each in page.games]
    return paged(InvitationList(items=items), page.next_position)


@router.route("POST", "/v1/games/{id}/accept", errors=("too_many_games",))
def accept_invitation(call: Call) -> wire.Game:
    """Accept an invitation

    A player who is already seated gets the game too. An invitation that is no longer open is `not_found`."""
    return views.player_view(invitations.accept(call.backend, call.player.id, call.game_id), call.player.id)


@router.route("POST", "/v1/games/{id}/decline", status=204, errors=("wrong_status",))
def decline_invitation(call: Call) -> None:
    """Decline an invitation

    It frees the seat, and the table sees the answer."""
    invitations.decline(call.backend, call.player.id, call.game_id)


def invitation_view(game: Game, player_id: str) -> Invitation:
    invitation, host = game.open_invitation_for(player_id), game.seats[game.host]
    assert invitation is not None
    assert host.player_id is not None
    view: Invitation = {
        "game_id": game.id,
        "from": {"id": host.player_id, "name": host.name},
        "variant": game.rules.variant,
        "rules": rules_view(game.rules),
        "settings": settings_view(game.settings),
        "seats": outline_view(game)["seats"],
        "created_at": timestamp(invitation.at),
    }
    if game.rematch_of is not None:
        view["rematch_of"] = game.rematch_of
    if game.scenario is not None:
        view["scenario"] = True
    return view
