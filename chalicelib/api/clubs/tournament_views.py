"""A tournament on the wire. Every member of its club sees the same, but for `has_entered`."""

from collections.abc import Iterator, Mapping

from chalicelib.accounts.players import Player
from chalicelib.api.clubs import tournament_shapes as wire
from chalicelib.api.games.rule_options import rules_view
from chalicelib.api.games.views import settings_view
from chalicelib.clubs.standings import standings, table_points
from chalicelib.clubs.tournament import Table, Tournament
from chalicelib.common.timestamps import timestamp
from chalicelib.games.names import ERASED_NAME


def outline_view(tournament: Tournament, player_id: str) -> wire.TournamentOutline:
    view: wire.TournamentOutline = {
        "id": tournament.id,
        "club_id": tournament.club_id,
        "name": tournament.name,
        "format": tournament.format,
        "status": tournament.status,
        "variant": tournament.rules.variant,
        "player_count": len(tournament.player_ids),
        "has_entered": tournament.place_of(player_id) in tournament.active,
        "round_number": len(tournament.rounds),
        "created_at": timestamp(tournament.created_at),
    }
    if tournament.round_count is not None:
        view["round_count"] = tournament.round_count
    if tournament.ended_at is not None:
        view["ended_at"] = timestamp(tournament.ended_at)
    return view


def tournament_view(tournament: Tournament, player_id: str, players: Mapping[str, Player]) -> wire.Tournament:
    """`players` lacks those who are deleted or banned."""
    return {
        **outline_view(tournament, player_id),
        "rules": rules_view(tournament.rules),
        "settings": settings_view(tournament.settings),
        "round_seconds": tournament.round_seconds,
        "has_pairs": tournament.has_pairs,
        "rounds": [
            {
                "number": number,
                "tables": [_table_view(tournament, *table) for table in tournament.tables_of(number).items()],
                "byes": [resting for place in each.byes for resting in tournament.entrants[place].player_ids],
            }
            for number, each in enumerate(tournament.rounds, 1)
        ],
        "standings": list(_standing_views(tournament, players)),
        "partner_requests": [{"player_id": one, "partner_id": other} for one, other in tournament.partner_requests],
    }


def _table_view(tournament: Tournament, game_id: str, table: Table) -> wire.TournamentTable:
    view: wire.TournamentTable = {"game_id": game_id, "status": table.status, "seats": []}
    for number, player_id in enumerate(tournament.seated_at(table)):
        side, seat = number % len(table.entrants), wire.TournamentSeat(player_id=player_id)
        if table.ranks:
            seat["rank"] = table.ranks[side]
            seat["points"] = round(table_points(tournament, table, table.entrants[side]), 2)
        if table.scores:
            seat["score"] = table.scores[side]
        view["seats"].append(seat)
    if table.ruled_by is not None:
        view["ruled_by"] = table.ruled_by
    return view


def _standing_views(tournament: Tournament, players: Mapping[str, Player]) -> Iterator[wire.TournamentStanding]:
    for standing in standings(tournament):
        player_ids, is_withdrawn = tournament.entrants[standing.entrant]
        for player_id, partner_id in zip(player_ids, reversed(player_ids), strict=True):
            view: wire.TournamentStanding = {
                "player_id": player_id,
                "name": players[player_id].name if player_id in players else ERASED_NAME,
                "rank": standing.rank,
                "points": standing.points,
                "played": standing.played,
                "won": standing.won,
                "byes": standing.byes,
                "buchholz": standing.buchholz,
                "sonneborn_berger": standing.sonneborn_berger,
                "withdrawn": is_withdrawn,
            }
            if partner_id != player_id:
                view["partner_id"] = partner_id
            yield view
