"""Sending, withdrawing and answering invitations."""

from collections.abc import Sequence

from chalicelib.clubs.club import no_such_member
from chalicelib.common.refusals import Refusal
from chalicelib.games import invitations
from chalicelib.games.game import Game, Invitation, no_such_game
from chalicelib.service import limits
from chalicelib.service.accounts.players import load_other_player
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.saving import save, save_if_changed
from chalicelib.service.tables import seating
from chalicelib.service.tables.fair_use import require_room_for_invitation
from chalicelib.storage import blocks
from chalicelib.storage.clubs import load_memberships
from chalicelib.storage.games import load_game, load_games
from chalicelib.storage.players import StoredPlayer
from chalicelib.storage.pointers import decline_note, has_declined, open_invitation_game_ids
from chalicelib.storage.store import Write


@retried
def invite(backend: Backend, host_id: str, game_id: str, player_id: str) -> Game:
    stored = seating.current_lobby(backend, load_game(backend.store, game_id))
    seat = stored.game.seat_of(host_id)
    invitee = load_other_player(backend, player_id)
    invitation, conditions = new_invitation(backend, host_id, invitee, stored.game.player_ids, stored.game.club_id)
    change = invitations.invite(stored.game, seat, invitation, backend.moment())
    if change.game is stored.game:
        return stored.game
    charge = limits.charge(backend, limits.INVITATIONS, host_id)
    require_room_for_invitation(backend, host_id, player_id, game_id)
    return save(backend, stored, change, *conditions, charge).game


@retried
def withdraw(backend: Backend, host_id: str, game_id: str, player_id: str) -> Game:
    stored = seating.current_lobby(backend, load_game(backend.store, game_id))
    change = invitations.withdraw(stored.game, stored.game.seat_of(host_id), player_id, backend.moment())
    return save_if_changed(backend, stored, change)


@seating.retried_for_a_seat
def accept(backend: Backend, player_id: str, game_id: str) -> Game:
    stored = seating.current_lobby(backend, load_game(backend.store, game_id))
    if stored.game.find_seat(player_id) is None:
        _require_invitation(backend, player_id, stored.game)
    return seating.sit_down(backend, player_id, stored)


@retried
def decline(backend: Backend, player_id: str, game_id: str) -> None:
    stored = seating.current_lobby(backend, load_game(backend.store, game_id))
    if stored.game.find_seat(player_id) is not None:
        raise Refusal(
            "wrong_status",
            "You have already sat down. Leave instead.",
            game_status=stored.game.status,
            reason="already_seated",
        )
    if stored.game.open_invitation_for(player_id) is None and has_declined(backend.store, player_id, game_id):
        return
    _require_invitation(backend, player_id, stored.game)
    change = invitations.decline(stored.game, player_id, backend.moment())
    save(backend, stored, change, decline_note(player_id, change.game))


def drop_invitations(backend: Backend, sender_id: str, player_id: str) -> None:
    """Takes the sender's invitations out of the player's list for good. To the sender they still look open."""
    for stored in load_games(backend.store, open_invitation_game_ids(backend.store, player_id)):
        if invitations.has_reached(stored.game, player_id) and invitations.is_from(stored.game, player_id, sender_id):
            _withhold(backend, stored.game.id, player_id)


@retried
def _withhold(backend: Backend, game_id: str, player_id: str) -> None:
    stored = load_game(backend.store, game_id)
    if invitations.has_reached(stored.game, player_id):
        save(backend, stored, invitations.withhold(stored.game, player_id))


def new_invitation(
    backend: Backend, sender_id: str, invitee: StoredPlayer, seated: Sequence[str], club_id: str | None
) -> tuple[Invitation, list[Write]]:
    """Returns the invitation and its conditions: that the invitee is not being deleted, and that no block has come."""
    player = invitee.player
    if club_id is not None and not load_memberships(backend.store, club_id, [player.id]):
        raise no_such_member()
    is_withheld = bool(blocks.kept_apart_from(backend.store, player.id, seated))
    conditions = [invitee.unchanged(), *(() if is_withheld else blocks.still_unblocked(player.id, seated))]
    return Invitation(player.id, player.name, backend.clock(), "open", is_withheld, sender_id), list(conditions)


def _require_invitation(backend: Backend, player_id: str, game: Game) -> None:
    if not invitations.has_reached(game, player_id) or seating.is_shut_to(backend, player_id, game):
        raise no_such_game()
