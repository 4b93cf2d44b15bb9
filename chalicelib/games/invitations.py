"""Holding a seat for somebody. These changes make no event: nothing of them outlasts the lobby."""

from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games.change import Change, Draft, Moment
from chalicelib.games.game import Game, Invitation
from chalicelib.games.lobby import deal_if_ready, no_free_seat

INVITATIONS_KEPT = 30
"""Answered ones included, so that inviting one player after another cannot grow the record without end."""


def invite(game: Game, seat: int, invitation: Invitation, moment: Moment) -> Change:
    game.require_host_of_own_table(seat)
    player_id = invitation.player_id
    if game.find_seat(player_id) == seat:
        raise invalid_field("player_id", "you cannot invite yourself")
    if game.find_seat(player_id) is not None or game.open_invitation_for(player_id):
        return Change(game)
    if game.status != "lobby":
        raise game.wrong_status()
    if not game.free_seats:
        raise no_free_seat(game)
    kept = [each for each in game.invitations if each.player_id != player_id]
    if len(kept) >= INVITATIONS_KEPT:
        kept.remove(next(each for each in kept if each.state != "open"))
    kicked = tuple(each for each in game.kicked if each != player_id)
    return Draft(game._replace(invitations=(*kept, invitation), kicked=kicked), moment).commit()


def withdraw(game: Game, seat: int, player_id: str, moment: Moment) -> Change:
    """Withdraws an invitation, or clears away one that was declined."""
    game.require_host(seat)
    if game.find_seat(player_id) is not None:
        raise Refusal(
            "wrong_status", "That player has already sat down.", game_status=game.status, reason="already_seated"
        )
    return forget(game, player_id, moment)


def forget(game: Game, player_id: str, moment: Moment) -> Change:
    """Takes the player's name out of the invitations."""
    closed = game.with_invitation_closed(player_id)
    return Change(game) if closed == game else deal_if_ready(Draft(closed, moment))


def decline(game: Game, player_id: str, moment: Moment) -> Change:
    """Declines the player's invitation, which must be open."""
    answered = (each._replace(state="declined") if each.player_id == player_id else each for each in game.invitations)
    return deal_if_ready(Draft(game._replace(invitations=tuple(answered)), moment))


def withhold(game: Game, player_id: str) -> Change:
    """Hides an open invitation from its player. The version stays, so that the table cannot tell."""
    hidden = (each._replace(is_withheld=True) if each.player_id == player_id else each for each in game.invitations)
    return Change(game._replace(invitations=tuple(hidden)))


def is_from(game: Game, player_id: str, sender_id: str) -> bool:
    """Says whether the player has an open invitation that this sender sent, or has taken over as the host."""
    invitation = game.open_invitation_for(player_id)
    return invitation is not None and sender_id in (invitation.sender_id, game.seats[game.host].player_id)


def has_reached(game: Game, player_id: str) -> bool:
    """Says whether the player has an open invitation that they were told of."""
    invitation = game.open_invitation_for(player_id)
    return invitation is not None and not invitation.is_withheld
