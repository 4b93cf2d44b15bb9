"""A player's copy of their data, for the player and for the operator alike."""

from collections.abc import Callable
from typing import Any

from chalicelib.accounts.players import Player
from chalicelib.api.accounts.views import device_view, identity_view, player_view, private_view
from chalicelib.api.games.views import player_view as game_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.paging import paged
from chalicelib.api.http.routing import EVEN_IF_BANNED, Router
from chalicelib.api.invitations import invitation_view
from chalicelib.api.people import shapes, views
from chalicelib.common.timestamps import timestamp
from chalicelib.service.backend import Backend
from chalicelib.service.records.export import export_page

router = Router("Accounts")

_VIEWS: dict[str, Callable[[Any, str], object]] = {
    "holidays": lambda taken, _: [{"start": timestamp(each.start), "until": timestamp(each.until)} for each in taken],
    "opponents": lambda opponents, _: views.opponents_view(opponents),
    "stats": lambda career, _: views.stats_view(career),
    "invitations": lambda tables, player_id: [invitation_view(each.game, player_id) for each in tables],
    "games": lambda games, player_id: [
        {"game": game_view(game, player_id), "reactions": list(map(views.reaction_view, own))} for game, own in games
    ],
    "clubs": lambda clubs, player_id: [views.exported_club(club, record, player_id) for club, record in clubs],
    "messages": lambda messages, _: list(map(views.exported_message, messages)),
    "blocks": lambda players, _: list(map(player_view, players)),
    "reports": lambda found, _: [views.report_view(each.report) for each in found],
}
"""Each field that a kind of record exports has a view here, which takes its value and the player's id."""


@router.route("GET", "/v1/me/export", access=EVEN_IF_BANNED)
def export_me(call: Call, query: shapes.ExportQuery) -> shapes.DataExport:
    """Export all that is kept about the caller

    Follow `next_cursor` to the end. Other players' blocks and reports are left out, since they are never disclosed."""
    return paged(*export_view(call.backend, call.player, call.caller.device_id, query.cursor))


def export_view(
    backend: Backend, player: Player, device_id: str | None, after: str | None
) -> tuple[shapes.DataExport, str | None]:
    """Returns a page, and the position after which the next begins."""
    page = export_page(backend, player.id, after)
    answer: Any = {name: _VIEWS[name](value, player.id) for name, value in page.lists.items()}
    if after is None:
        answer["account"] = {
            "player": private_view(player),
            "created_at": timestamp(player.created_at),
            "devices": [device_view(player, device, device_id) for device in player.devices],
            "identities": list(map(identity_view, player.identities)),
            **{name: _VIEWS[name](value, player.id) for name, value in page.account.items()},
            **({} if player.external_id is None else {"external_id": player.external_id}),
        }
    return answer, page.next_position
