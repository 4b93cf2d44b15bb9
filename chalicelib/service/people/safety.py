"""Blocking and reporting a player. Nothing here changes what the other player can see."""

from typing import NamedTuple

from chalicelib.accounts.players import Player
from chalicelib.common.ids import is_id
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games.game import Game, no_such_game
from chalicelib.service import limits
from chalicelib.service.accounts.players import load_other_player
from chalicelib.service.backend import Backend, retried
from chalicelib.service.tables.invitations import drop_invitations
from chalicelib.storage import blocks, reports
from chalicelib.storage.clubs import load_membership
from chalicelib.storage.games import load_game
from chalicelib.storage.messages import Room, find_message
from chalicelib.storage.players import living_players
from chalicelib.storage.pointers import has_declined
from chalicelib.storage.reports import Reason, Report


@retried
def block(backend: Backend, player_id: str, other_id: str) -> None:
    if other_id == player_id:
        raise invalid_field("player_id", "you cannot block yourself")
    # The check keeps a record from landing under a player whose erasure has finished.
    backend.store.write(*blocks.blocking(player_id, other_id), load_other_player(backend, other_id).unchanged())
    drop_invitations(backend, other_id, player_id)
    drop_invitations(backend, player_id, other_id)


@retried
def unblock(backend: Backend, player_id: str, other_id: str) -> None:
    if is_id(other_id):
        backend.store.write(*blocks.unblocking(player_id, other_id))


def list_blocks(backend: Backend, player_id: str, after: str | None, limit: int) -> tuple[list[Player], str | None]:
    """A page of those whom the player has blocked, and the id after which the next begins."""
    blocked = blocks.blocked_ids(backend.store, player_id, after, limit + 1)
    players = living_players(backend.store, blocked[:limit])
    return [players[each] for each in blocked if each in players], blocked[limit - 1] if len(blocked) > limit else None


class Complaint(NamedTuple):
    """What a reporter says. Only a message can be reported in a club."""

    player_id: str
    room: Room
    reason: Reason
    note: str | None
    message_id: str | None


@retried
def report(backend: Backend, reporter_id: str, complaint: Complaint) -> None:
    """Files the report, unless the reporter has sent the same one before."""
    player_id, room, reason, note, message_id = complaint
    if player_id == reporter_id:
        raise invalid_field("player_id", "you cannot report yourself")
    are_ids = is_id(player_id) and is_id(room.id)
    earlier = reports.reports_in(backend.store, reporter_id, player_id, room.id) if are_ids else []
    if any((each.reason, each.note, each.message_id) == (reason, note, message_id) for each in earlier):
        return
    if room.kind == "club":
        load_membership(backend.store, room.id, reporter_id)
        game_id, club_id, seat_name = "", room.id, None
    else:
        game_id, club_id, seat_name = room.id, None, _name_at_table(backend, reporter_id, complaint)
    text = None if message_id is None else _text_of(backend, room, message_id, player_id)
    reported = load_other_player(backend, player_id)
    filed = Report(reporter_id, player_id, game_id, reason, note, seat_name or reported.player.name, backend.clock())
    filed = filed._replace(number=len(earlier), club_id=club_id, message_id=message_id, message=text)
    backend.store.write(
        *reports.filing(filed), reported.unchanged(), limits.charge(backend, limits.REPORTS, reporter_id)
    )


def _name_at_table(backend: Backend, reporter_id: str, complaint: Complaint) -> str | None:
    """Returns the reported player's name, if they still have a seat. Only one who sat there can have seen a message."""
    game = load_game(backend.store, complaint.room.id).game
    if not (_has_sat_at(game, reporter_id) if complaint.message_id else _could_have_seen(backend, game, reporter_id)):
        raise no_such_game()
    if not _has_sat_at(game, complaint.player_id):
        raise Refusal("not_found", "That player is not at this table.", reason="not_at_table")
    seat = game.find_seat(complaint.player_id)
    return None if seat is None else game.seats[seat].name


def _text_of(backend: Backend, room: Room, message_id: str, sender_id: str) -> str:
    message = find_message(backend.store, room, int(message_id))
    if message is None or message.sender_id != sender_id:
        raise Refusal("not_found", "That player has sent no message with that id here.", reason="unknown_message")
    return message.text


def _has_sat_at(game: Game, player_id: str) -> bool:
    return player_id in (*game.player_ids, *game.kicked, *game.departed)


def _could_have_seen(backend: Backend, game: Game, player_id: str) -> bool:
    """An invitation counts even if it has ended, or a block has hidden it since.

    A cancelled lobby has forgotten whom it invited, so there it must be enough to know the lobby's random id.
    """
    return (
        game.settings.visibility == "public"
        or (game.status == "cancelled" and not game.round_number)
        or _has_sat_at(game, player_id)
        or any(each.player_id == player_id for each in game.invitations)
        or has_declined(backend.store, player_id, game.id)
    )
