"""The routes for a club: its members, its leaderboard and its tables."""

from typing import NotRequired, cast

from chalicelib.api.accounts.shapes import NameRequest
from chalicelib.api.http.call import Call
from chalicelib.api.http.fields import CodeRequest
from chalicelib.api.http.paging import PageQuery, paged
from chalicelib.api.http.routing import Router
from chalicelib.api.http.shapes import Points, Shape, Time
from chalicelib.api.tables.lists import LobbyList, lobby_view
from chalicelib.clubs import club as domain
from chalicelib.common.timestamps import timestamp
from chalicelib.service.chat.messages import unread_counts
from chalicelib.service.clubs import membership, reading
from chalicelib.service.limits import trying_a_code
from chalicelib.service.tables import listing
from chalicelib.storage.messages import Room

router = Router("Clubs")


class ClubOutline(Shape):
    id: str
    name: str
    member_count: int
    is_organiser: bool
    """Whether the caller is one."""
    unread_messages: int
    """It counts up to 99."""
    created_at: Time


class ClubMember(Shape):
    player_id: str
    name: str
    is_organiser: bool


class Club(ClubOutline):
    members: list[ClubMember]
    """In the order in which they joined."""
    join_code: NotRequired[str]
    """For organisers."""


class ClubList(Shape):
    items: list[ClubOutline]


class ClubRecord(Shape):
    points: Points
    """1 for each opponent who finished behind the member, and a half for a tie. Computer players do not count."""
    played: int
    won: int


class ClubLeaderboardEntry(ClubRecord):
    rank: int
    """By points, and then by wins. Equals share one."""
    player_id: str
    name: str


class ClubLeaderboard(Shape):
    items: list[ClubLeaderboardEntry]


@router.route(
    "POST",
    "/v1/clubs",
    status=201,
    keyed="optionally",
    errors=("not_found", "too_many_clubs", "idempotency_key_reused"),
)
def create_club(call: Call, body: NameRequest) -> Club:
    """Create a club

    The caller organises it. It is private: to anyone who has not joined with its `join_code`, it is `not_found`."""
    return _club_view(call, membership.create_club(call.backend, call.player.id, call.id_for_new("club"), body.name))


@router.route("POST", "/v1/clubs/join", errors=("not_found", "club_full", "too_many_clubs"))
def join_club(call: Call, body: CodeRequest) -> Club:
    """Join a club by its code

    A member gets the club too. A club has 200 members at most, and a player 20 clubs."""
    with trying_a_code(call.backend, call.network):
        return _club_view(call, membership.join(call.backend, call.player.id, body.code))


@router.route("GET", "/v1/clubs")
def list_clubs(call: Call) -> ClubList:
    """List the caller's clubs

    In the order in which they were joined."""
    clubs = [club for club, _ in reading.list_clubs(call.backend, call.player.id)]
    return {"items": _outlines(call, clubs)}


@router.route("GET", "/v1/clubs/{id}", has_etag=True)
def get_club(call: Call) -> Club:
    """Get a club

    With its members' present names."""
    return call.answer_if_changed(_club_view(call, reading.read_club(call.backend, call.player.id, call.path("id"))))


@router.route("PATCH", "/v1/clubs/{id}", errors=("not_organiser",))
def rename_club(call: Call, body: NameRequest) -> Club:
    """Rename a club

    For organisers."""
    return _club_view(call, membership.rename(call.backend, call.player.id, call.path("id"), body.name))


@router.route("POST", "/v1/clubs/{id}/join-code", errors=("not_organiser",))
def replace_club_code(call: Call) -> Club:
    """Replace a club's code

    For organisers. The old code ends at once. The new one also lets in those who were removed."""
    return _club_view(call, membership.replace_code(call.backend, call.player.id, call.path("id")))


@router.route("PUT", "/v1/clubs/{id}/organisers/{player_id}", errors=("not_organiser",))
def appoint_organiser(call: Call) -> Club:
    """Make a member an organiser

    For organisers, who all have the same rights."""
    return _club_view(call, membership.appoint(call.backend, call.player.id, call.path("id"), call.path("player_id")))


@router.route("DELETE", "/v1/clubs/{id}/organisers/{player_id}", errors=("not_organiser", "last_organiser"))
def dismiss_organiser(call: Call) -> Club:
    """Make an organiser an ordinary member

    For organisers, who can also step down themselves. The last one cannot."""
    return _club_view(call, membership.dismiss(call.backend, call.player.id, call.path("id"), call.path("player_id")))


@router.route("DELETE", "/v1/clubs/{id}/members/{player_id}", status=204, errors=("not_organiser",))
def remove_club_member(call: Call) -> None:
    """Remove a member

    For organisers. The present code no longer lets that player in. Games at which they sit go on."""
    membership.remove_member(call.backend, call.player.id, call.path("id"), call.path("player_id"))


@router.route("GET", "/v1/clubs/{id}/leaderboard")
def get_club_leaderboard(call: Call) -> ClubLeaderboard:
    """Read a club's leaderboard

    The members who have finished one of the club's games against a person, in any variant and under any rules."""
    places = reading.read_leaderboard(call.backend, call.player.id, call.path("id"))
    return {
        "items": [
            {"rank": rank, "player_id": player.id, "name": player.name, **record_view(record)}
            for rank, player, record in places
        ]
    }


@router.route("GET", "/v1/clubs/{id}/tables")
def list_club_tables(call: Call, query: PageQuery) -> LobbyList:
    """List a club's open tables

    Those that were made with its `club_id` and have a free seat, the longest waiting first. Join one by its code."""
    page = listing.list_club_tables(call.backend, call.player.id, call.path("id"), query.cursor, query.limit)
    return paged(LobbyList(items=[lobby_view(each.game) for each in page.games]), page.next_position)


@router.route("POST", "/v1/clubs/{id}/leave", status=204)
def leave_club(call: Call) -> None:
    """Leave a club

    If the last organiser leaves, the member of longest standing takes over. With its last member a club is deleted."""
    membership.leave(call.backend, call.player.id, call.path("id"))


def record_view(record: domain.Membership) -> ClubRecord:
    return {"points": record.points, "played": record.played, "won": record.won}


def _outlines(call: Call, clubs: list[domain.Club]) -> list[ClubOutline]:
    unread = unread_counts(call.backend, call.player.id, [Room("club", club.id) for club in clubs])
    return [
        {
            "id": club.id,
            "name": club.name,
            "member_count": len(club.members),
            "is_organiser": call.player.id in club.organisers,
            "unread_messages": unread.get(Room("club", club.id), 0),
            "created_at": timestamp(club.created_at),
        }
        for club in clubs
    ]


def _club_view(call: Call, club: domain.Club) -> Club:
    members: list[ClubMember] = [
        {"player_id": each.id, "name": each.name, "is_organiser": each.id in club.organisers}
        for each in reading.list_members(call.backend, club)
    ]
    view = cast(Club, _outlines(call, [club])[0])
    view |= {"member_count": len(members), "members": members}
    if view["is_organiser"]:
        view["join_code"] = club.join_code
    return view
