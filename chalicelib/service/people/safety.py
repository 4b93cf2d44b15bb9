"""Blocking and reporting a player. Nothing here changes what the other player can see."""

from chalicelib.accounts.players import Player
from chalicelib.common.ids import is_id
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games.game import Game, no_such_game
from chalicelib.service import limits
from chalicelib.service.accounts.players import load_other_player
from chalicelib.service.backend import Backend, retried
from chalicelib.service.tables.invitations import drop_invitations
from chalicelib.storage import blocks, reports
from chalicelib.storage.games import load_game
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


@retried
def report(backend: Backend, reporter_id: str, player_id: str, game_id: str, reason: Reason, note: str | None) -> None:
    """Files the report, unless the reporter has sent the same one before."""
    if player_id == reporter_id:
        raise invalid_field("player_id", "you cannot report yourself")
    are_ids = is_id(player_id) and is_id(game_id)
    earlier = reports.reports_in_game(backend.store, reporter_id, player_id, game_id) if are_ids else []
    if any((each.reason, each.note) == (reason, note) for each in earlier):
        return
    game = load_game(backend.store, game_id).game
    if not _could_have_seen(backend, game, reporter_id):
        raise no_such_game()
    if not _has_sat_at(game, player_id):
        raise Refusal("not_found", "That player is not at this table.", reason="not_at_table")
    reported, seat = load_other_player(backend, player_id), game.find_seat(player_id)
    name = reported.player.name if seat is None else game.seats[seat].name
    filed = Report(reporter_id, player_id, game_id, reason, note, name, backend.clock(), number=len(earlier))
    backend.store.write(
        *reports.filing(filed), reported.unchanged(), limits.charge(backend, limits.REPORTS, reporter_id)
    )


def _has_sat_at(game: Game, player_id: str) -> bool:
    return player_id in (*game.player_ids, *game.kicked, *game.departed)


def _could_have_seen(backend: Backend, game: Game, player_id: str) -> bool:
    """An invitation counts even if it has ended, or a block has hidden it since.

    A cancelled lobby has forgotten whom it invited, so there it must be enough to know the lobby's random id.
    """
    return (
        game.settings.visibility == "public"
        or game.status == "cancelled"
        or _has_sat_at(game, player_id)
        or any(each.player_id == player_id for each in game.invitations)
        or has_declined(backend.store, player_id, game.id)
    )
