"""Statistics, boards, reactions, reports and what else is exported, on the wire."""

from chalicelib.accounts.careers import Career
from chalicelib.accounts.players import Player
from chalicelib.api.clubs.routes import record_view
from chalicelib.api.people import shapes
from chalicelib.clubs.club import Club, Membership
from chalicelib.common.timestamps import timestamp
from chalicelib.service.people.boards import Place
from chalicelib.storage.messages import Message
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
    if report.club_id:
        view["club_id"] = report.club_id
    if report.message_id:
        view["message_id"] = report.message_id
    return view


def exported_club(club: Club, record: Membership, player_id: str) -> shapes.ExportedClub:
    return {
        "id": club.id,
        "name": club.name,
        "is_organiser": player_id in club.organisers,
        "joined_at": timestamp(record.joined_at),
        **record_view(record),
    }


def exported_message(message: Message) -> shapes.ExportedMessage:
    view: shapes.ExportedMessage = {"id": message.id, "text": message.text, "at": timestamp(message.at)}
    view["game_id" if message.room.kind == "game" else "club_id"] = message.room.id
    return view
