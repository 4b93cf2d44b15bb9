"""Asking a player to a table, and answering."""

from chalicelib.api.games import shapes as wire
from chalicelib.api.games import views
from chalicelib.api.http.call import Call
from chalicelib.api.http.paging import PageQuery, paged
from chalicelib.api.http.routing import Router
from chalicelib.api.invitations import shapes
from chalicelib.api.invitations.views import invitation_view
from chalicelib.service.tables import inbox, invitations

router = Router("Invitations")


@router.route("POST", "/v1/games/{id}/invitations", errors=("not_host", "game_full", "wrong_status"))
def invite_player(call: Call, body: shapes.InviteRequest) -> wire.Game:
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
def list_invitations(call: Call, query: PageQuery) -> shapes.InvitationList:
    """List the caller's invitations

    Those that can be accepted now, rematches included, newest first."""
    page = inbox.list_invitations(call.backend, call.player.id, query.cursor, query.limit)
    items = [invitation_view(each.game, call.player.id) for each in page.games]
    return paged(shapes.InvitationList(items=items), page.next_position)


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
