"""Statistics, boards, reactions and reports on the wire."""

from chalicelib.accounts.careers import Career
from chalicelib.accounts.players import Player
from chalicelib.api.people import shapes
from chalicelib.common.timestamps import timestamp
from chalicelib.service.people.boards import Place
from chalicelib.storage.reactions import Reaction
from chalicelib.storage.reports import Report


def stats_view(career: Career) -> list[shapes.VariantStats]:
    views = []
    for stats in career.stats:
        view: shapes.VariantStats = {
            "variant": stats.variant,
            "played": stats.played,
            "won": stats.won,
            "abandoned": stats.abandoned,
            "rated_games": stats.rated_games,
        }
        if stats.rated_games:
            view["rating"] = stats.rating.shown
        views.append(view)
    return views


def opponents_view(opponents: list[tuple[Player, int]]) -> list[shapes.Opponent]:
    return [{"id": player.id, "name": player.name, "last_played_at": timestamp(at)} for player, at in opponents]


def place_view(place: Place) -> shapes.LeaderboardEntry:
    view: shapes.LeaderboardEntry = {"player_id": place.player.id, "name": place.player.name, "rating": place.rating}
    if place.rank is not None:
        view["rank"] = place.rank
    return view


def reaction_view(reaction: Reaction) -> shapes.Reaction:
    return {"seat": reaction.seat, "key": reaction.key, "at": timestamp(reaction.at)}


def report_view(report: Report) -> shapes.Report:
    view: shapes.Report = {
        "player_id": report.player_id,
        "game_id": report.game_id,
        "reason": report.reason,
        "created_at": timestamp(report.at),
    }
    if report.note:
        view["note"] = report.note
    return view
