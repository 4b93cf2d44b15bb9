"""A player's copy of their data."""

from chalicelib.api.accounts.views import device_view, identity_view, player_view
from chalicelib.api.games.views import player_view as game_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.paging import paged
from chalicelib.api.http.routing import Router
from chalicelib.api.invitations.views import invitation_view
from chalicelib.api.people import shapes, views
from chalicelib.common.timestamps import timestamp
from chalicelib.service.people import export, holidays, profiles
from chalicelib.service.tables.inbox import inviting_tables

router = Router("Accounts")


@router.route("GET", "/v1/me/export")
def export_me(call: Call, query: shapes.ExportQuery) -> shapes.DataExport:
    """Export all that is kept about the caller

    Follow `next_cursor` to the end. Other players' blocks and reports are left out, since they are never disclosed."""
    player_id = call.player.id
    # First, since it can move a game that has just ended from one part of the list to another.
    account = _account_view(call) if query.cursor is None else None
    page = export.export_page(call.backend, player_id, query.cursor)
    answer: shapes.DataExport = {
        "games": [
            {"game": game_view(game, player_id), "reactions": list(map(views.reaction_view, reactions))}
            for game, reactions in page.games
        ],
        "blocks": list(map(player_view, page.blocked)),
        "reports": list(map(views.report_view, page.reports)),
    }
    if account is not None:
        answer["account"] = account
    return paged(answer, page.next_position)


def _account_view(call: Call) -> shapes.ExportedAccount:
    backend, player = call.backend, call.player
    taken = holidays.read_holidays(backend, player.id).taken
    view: shapes.ExportedAccount = {
        "player": player_view(player),
        "created_at": timestamp(player.created_at),
        "devices": [device_view(device, call.caller.device_id) for device in player.devices],
        "identities": list(map(identity_view, player.identities)),
        "holidays": [{"start": timestamp(each.start), "until": timestamp(each.until)} for each in taken],
        "opponents": views.opponents_view(profiles.list_opponents(backend, player.id)),
        "stats": views.stats_view(profiles.read_profile(backend, player.id)[1]),
        "invitations": [invitation_view(each.game, player.id) for each in inviting_tables(backend, player.id)],
    }
    if player.external_id is not None:
        view["external_id"] = player.external_id
    return view
