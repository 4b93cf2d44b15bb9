"""Blocks, reports, holidays, reactions and statistics."""

from chalicelib.api.accounts.shapes import Player
from chalicelib.api.accounts.views import own_view, player_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.paging import paged
from chalicelib.api.http.routing import Router
from chalicelib.api.people import shapes, views
from chalicelib.common.refusals import Refusal
from chalicelib.rummy.variants.registry import REGISTRY
from chalicelib.service.people import boards, holidays, reactions, safety, statistics

router = Router("People")


@router.route("PUT", "/v1/me/blocks/{player_id}", status=204)
def block_player(call: Call) -> None:
    """Block a player

    The two are no longer matched, and do not see each other's tables, invitations, reactions or messages. Games
    under way go on. The other player is never told."""
    safety.block(call.backend, call.player.id, call.path("player_id"))


@router.route("DELETE", "/v1/me/blocks/{player_id}", status=204)
def unblock_player(call: Call) -> None:
    """Unblock a player

    A block that the other player has made stays."""
    safety.unblock(call.backend, call.player.id, call.path("player_id"))


@router.route("GET", "/v1/me/blocks")
def list_blocks(call: Call, query: shapes.BlocksQuery) -> shapes.BlockList:
    """List the players whom the caller has blocked

    With their present names."""
    blocked, position = safety.list_blocks(call.backend, call.player.id, query.cursor, query.limit)
    return paged(shapes.BlockList(items=list(map(player_view, blocked))), position)


@router.route("POST", "/v1/reports", status=204, errors=("not_found",))
def report_player(call: Call, body: shapes.ReportRequest) -> None:
    """Report a player to the operator

    The player must have sat at that table, which the caller sat at, was invited to, or could see in the public list.
    A message can be reported at its table or in its club. A report with the same reason, note and message
    as an earlier one counts once."""
    safety.report(call.backend, call.player.id, body.to_complaint())


@router.route("PUT", "/v1/me/away", errors=("no_away_days_left",))
def start_holiday(call: Call, body: shapes.AwayRequest) -> Player:
    """Start a holiday, or move its end

    At tables with turns of a day or more, the player's clock stands still while they are away. Any quick match
    that they are waiting for is given up. A player has 30 days a year, and each day that is begun counts."""
    taken = holidays.set_return(call.backend, call.player.id, body.until_milliseconds)
    return own_view(call.player, taken, call.backend.clock())


@router.route("DELETE", "/v1/me/away", status=204)
def end_holiday(call: Call) -> None:
    """End a holiday now

    The days that were not begun are given back."""
    holidays.set_return(call.backend, call.player.id, None)


@router.route("POST", "/v1/games/{id}/reactions", status=204, errors=("wrong_status",))
def react(call: Call, body: shapes.ReactionRequest) -> None:
    """Send a reaction to the table

    From the deal on. It raises no `version`, and reaches the players' sockets as a `reaction` notice. The same one
    again within ten seconds counts once."""
    reactions.react(call.backend, call.player.id, call.game_id, body.key)


@router.route("GET", "/v1/games/{id}/reactions")
def list_reactions(call: Call) -> shapes.ReactionList:
    """Read a game's reactions

    The last 20, oldest first."""
    latest = reactions.latest_reactions(call.backend, call.player.id, call.game_id)
    return {"items": list(map(views.reaction_view, latest))}


@router.route("GET", "/v1/me/opponents")
def list_opponents(call: Call) -> shapes.OpponentList:
    """List the people whom the caller has played with

    The last 50, latest first."""
    return {"items": views.opponents_view(statistics.list_opponents(call.backend, call.player.id))}


@router.route("GET", "/v1/players/{id}")
def get_profile(call: Call) -> shapes.Profile:
    """Get a player's name and statistics

    A game is counted shortly after its end. Games with a scenario do not count."""
    player, career = statistics.read_profile(call.backend, call.path("id"))
    profile: shapes.Profile = {"id": player.id, "name": player.name, "stats": views.stats_view(career)}
    if career.unchecked_before is not None:
        profile["counting"] = True
    return profile


@router.route("GET", "/v1/leaderboards/{variant}")
def get_leaderboard(call: Call) -> shapes.Leaderboard:
    """Read a leaderboard

    The best 100 of those with five rated games or more."""
    if call.path("variant") not in REGISTRY:
        raise Refusal("not_found", "No variant has that name. /v1/variants lists them.")
    places, own = boards.read_board(call.backend, call.path("variant"), call.player)
    board: shapes.Leaderboard = {"items": list(map(views.place_view, places))}
    if own is not None:
        board["you"] = views.place_view(own)
    return board


@router.route("DELETE", "/v1/me/games/{id}", status=204, errors=("wrong_status",))
def hide_game(call: Call) -> None:
    """Take a finished game off the caller's list

    The game itself stays, and so does its part in the statistics."""
    statistics.hide_game(call.backend, call.player.id, call.game_id)
