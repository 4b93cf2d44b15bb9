"""What a tournament may be made of, and entering and withdrawing."""

from collections.abc import Collection, Container

from chalicelib.clubs.club import no_such_member
from chalicelib.clubs.tournament import Entrant, Tournament
from chalicelib.common.refusals import Refusal, invalid_field

MOST_IN_A_ROUND_ROBIN = 40
"""The record grows with the square of this."""
MOST_SWISS_ROUNDS = 20


def require_workable(tournament: Tournament) -> None:
    if tournament.format == "round_robin" and tournament.sides > 2:
        raise invalid_field("format", "round_robin is for two players or two pairs at a table; use swiss")
    if tournament.format == "round_robin" and tournament.round_count is not None:
        raise invalid_field("rounds", "cannot go with round_robin, where everybody meets everybody once")


def enter(tournament: Tournament, player_id: str, partner_id: str | None, members: Collection[str]) -> Tournament:
    """A pair has entered once each has named the other."""
    tournament = keeping(tournament, members)
    own = tournament.place_of(player_id)
    is_entered = own is not None and not tournament.entrants[own].is_withdrawn
    if own is not None and is_entered and partner_id in (None, *tournament.entrants[own].player_ids):
        return tournament
    if tournament.status != "open":
        raise tournament.wrong_status()
    if tournament.has_pairs != (partner_id is not None):
        fault = "is required: this game is entered in pairs" if tournament.has_pairs else "this game has no partners"
        raise invalid_field("partner_id", fault)
    if tournament.format == "round_robin" and len(tournament.entrants) >= MOST_IN_A_ROUND_ROBIN:
        detail = f"A round robin takes {MOST_IN_A_ROUND_ROBIN} entries at most."
        raise Refusal("tournament_full", detail, limit=MOST_IN_A_ROUND_ROBIN)
    if partner_id is None:
        return tournament._replace(entrants=(*tournament.entrants, Entrant((player_id,))))
    if partner_id == player_id:
        raise invalid_field("partner_id", "you cannot be your own partner")
    if partner_id not in members:
        raise no_such_member()
    if is_entered or tournament.place_of(partner_id) is not None:
        raise Refusal("wrong_status", "One of you has entered with somebody else.", reason="has_partner")
    return _with_request(tournament, player_id, partner_id)


def withdraw(tournament: Tournament, player_id: str) -> Tournament:
    """A pair withdraws together. After the start, what they have played stands."""
    everybody = {*tournament.player_ids, *(each for request in tournament.partner_requests for each in request)}
    return keeping(tournament, everybody - {player_id})


def keeping(tournament: Tournament, player_ids: Container[str]) -> Tournament:
    """Withdraws everybody but these players, unless the tournament is over."""
    if tournament.status not in ("open", "playing"):
        return tournament
    entrants = [
        entrant if all(each in player_ids for each in entrant.player_ids) else entrant._replace(is_withdrawn=True)
        for entrant in tournament.entrants
    ]
    requests = (pair for pair in tournament.partner_requests if all(each in player_ids for each in pair))
    return tournament._replace(
        entrants=tuple(each for each in entrants if tournament.status == "playing" or not each.is_withdrawn),
        partner_requests=tuple(requests),
    )


def _with_request(tournament: Tournament, player_id: str, partner_id: str) -> Tournament:
    requests, pair = dict(tournament.partner_requests), (partner_id, player_id)
    if requests.get(partner_id) != player_id:
        return tournament._replace(partner_requests=tuple((requests | {player_id: partner_id}).items()))
    others = tuple(request for request in requests.items() if set(request).isdisjoint(pair))
    return tournament._replace(entrants=(*tournament.entrants, Entrant(pair)), partner_requests=others)
