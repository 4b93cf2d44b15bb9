"""Looking at a club. Names are looked up now, so none is ever stale."""

from typing import NamedTuple

from chalicelib.accounts.players import Player
from chalicelib.clubs.club import Club, Membership
from chalicelib.service.backend import Backend
from chalicelib.storage.clubs import each_membership, load_club, load_clubs, load_memberships
from chalicelib.storage.players import living_players


class Place(NamedTuple):
    rank: int
    player: Player
    record: Membership


def read_club(backend: Backend, player_id: str, club_id: str) -> Club:
    club = load_club(backend.store, club_id).club
    club.require_member(player_id)
    return club


def list_clubs(backend: Backend, player_id: str) -> list[tuple[Club, Membership]]:
    """Returns the player's clubs in the order in which they joined them."""
    own = dict(each_membership(backend.store, player_id))
    clubs = [(club, own[club.id]) for club in load_clubs(backend.store, own) if player_id in club.members]
    return sorted(clubs, key=lambda each: (each[1].joined_at, each[0].id))


def list_members(backend: Backend, club: Club) -> list[Player]:
    players = living_players(backend.store, club.members)
    return [players[each] for each in club.members if each in players]


def read_leaderboard(backend: Backend, player_id: str, club_id: str) -> list[Place]:
    """Ranks the members who have played by their points, and then by their wins."""
    club = read_club(backend, player_id, club_id)
    stored = load_memberships(backend.store, club_id, club.members)
    records = {each: stored[each].membership for each in club.members if each in stored}
    players = living_players(backend.store, [each for each, record in records.items() if record.played])
    merits = {each: (record.points, record.won) for each, record in records.items() if each in players}
    places = (
        Place(1 + sum(other > own for other in merits.values()), players[each], records[each])
        for each, own in merits.items()
    )
    return sorted(places, key=lambda place: place.rank)
