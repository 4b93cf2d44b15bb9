"""The routes for a club's tournaments."""

from chalicelib.api.clubs import tournament_shapes as wire
from chalicelib.api.clubs.tournament_views import outline_view, tournament_view
from chalicelib.api.http.call import Call
from chalicelib.api.http.paging import PageQuery, paged
from chalicelib.api.http.routing import Router
from chalicelib.service.clubs import tournaments
from chalicelib.storage.players import living_players

router = Router("Tournaments")

_ORGANISER_ERRORS = ("not_organiser", "wrong_status")


@router.route(
    "POST",
    "/v1/clubs/{id}/tournaments",
    status=201,
    keyed="optionally",
    errors=("not_organiser", "idempotency_key_reused"),
)
def create_tournament(call: Call, body: wire.CreateTournamentRequest) -> wire.Tournament:
    """Create a tournament

    For an organiser of the club. It is `open` for the members to enter, and the organiser is not entered by this."""
    tournament = body.to_tournament(call.id_for_new("tournament"), call.path("id"), call.backend.clock())
    tournaments.create(call.backend, call.player.id, tournament)
    return _view(call, tournament.id)


@router.route("GET", "/v1/clubs/{id}/tournaments")
def list_tournaments(call: Call, query: PageQuery) -> wire.TournamentList:
    """List a club's tournaments

    Newest first."""
    player_id = call.player.id
    page, position = tournaments.list_tournaments(call.backend, player_id, call.path("id"), query.cursor, query.limit)
    return paged(wire.TournamentList(items=[outline_view(each, player_id) for each in page]), position)


@router.route("GET", "/v1/tournaments/{id}", has_etag=True)
def get_tournament(call: Call) -> wire.Tournament:
    """Get a tournament

    For the members of its club, with each round's tables and the standings."""
    return call.answer_if_changed(_view(call, call.path("id")))


@router.route("POST", "/v1/tournaments/{id}/enter", errors=("wrong_status", "tournament_full", "too_many_games"))
def enter_tournament(call: Call, body: wire.EnterRequest) -> wire.Tournament:
    """Enter a tournament

    While it is `open`. The server may then seat the caller with any other entrant, even one who is blocked."""
    tournaments.enter(call.backend, call.player.id, call.path("id"), body.partner_id)
    return _view(call, call.path("id"))


@router.route("POST", "/v1/tournaments/{id}/start", errors=(*_ORGANISER_ERRORS, "not_enough_players"))
def start_tournament(call: Call) -> wire.Tournament:
    """Start a tournament

    For organisers. The server deals the first round now, and each later one when the one before has ended. A tournament
    that has already started is returned as it is."""
    tournaments.start(call.backend, call.player.id, call.path("id"))
    return _view(call, call.path("id"))


@router.route("POST", "/v1/tournaments/{id}/award", errors=_ORGANISER_ERRORS)
def award_table(call: Call, body: wire.AwardRequest) -> wire.Tournament:
    """Award a table

    For organisers. The player wins it, and the others tie behind. A game in play is called off, unless it is rated."""
    tournaments.rule(call.backend, call.player.id, call.path("id"), body.game_id, body.player_id)
    return _view(call, call.path("id"))


@router.route("POST", "/v1/tournaments/{id}/void", errors=_ORGANISER_ERRORS)
def void_table(call: Call, body: wire.VoidRequest) -> wire.Tournament:
    """Void a table

    For organisers. Nobody gets points for it. A game in play is called off, unless it is rated."""
    tournaments.rule(call.backend, call.player.id, call.path("id"), body.game_id, None)
    return _view(call, call.path("id"))


@router.route("POST", "/v1/tournaments/{id}/withdraw", errors=("not_organiser",))
def withdraw_from_tournament(call: Call, body: wire.WithdrawRequest) -> wire.Tournament:
    """Withdraw from a tournament

    After the start it is final: the results so far stand, and the caller also leaves their game in play. A pair
    withdraws together. An organiser can withdraw anybody, whose game in play then goes on."""
    tournaments.withdraw(call.backend, call.player.id, call.path("id"), body.player_id or call.player.id)
    return _view(call, call.path("id"))


@router.route("POST", "/v1/tournaments/{id}/cancel", errors=_ORGANISER_ERRORS)
def cancel_tournament(call: Call) -> wire.Tournament:
    """Cancel a tournament

    For organisers. Nothing more is dealt, and the games in play go on as games of the club."""
    tournaments.cancel(call.backend, call.player.id, call.path("id"))
    return _view(call, call.path("id"))


def _view(call: Call, tournament_id: str) -> wire.Tournament:
    tournament = tournaments.read(call.backend, call.player.id, tournament_id)
    return tournament_view(tournament, call.player.id, living_players(call.backend.store, tournament.player_ids))
