"""Making a table: for oneself, as a rematch, or for a quick match that finds nobody waiting."""

from collections.abc import Sequence

from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.games import lobby
from chalicelib.games.change import Change
from chalicelib.games.game import Game
from chalicelib.games.setups import MatchSearch, Setup, quick_match_setup, rematch_setup
from chalicelib.service import limits
from chalicelib.service.accounts.players import load_player
from chalicelib.service.backend import Backend
from chalicelib.service.play.deadlines import enforce_if_overdue
from chalicelib.service.play.saving import save
from chalicelib.service.tables import seating
from chalicelib.service.tables.fair_use import (
    charge_public_table,
    require_room_for_invitation,
    require_welcome_in_quick_match,
)
from chalicelib.service.tables.invitations import new_invitation
from chalicelib.service.tables.listing import without_shut_tables
from chalicelib.storage import directory
from chalicelib.storage.clubs import load_membership, load_memberships
from chalicelib.storage.codec.fingerprints import create_fingerprint, quick_match_fingerprint
from chalicelib.storage.directory import Receipt
from chalicelib.storage.games import StoredGame, find_game, load_game, load_games, prepare_save
from chalicelib.storage.players import StoredPlayer, load_living
from chalicelib.storage.store import Write


@seating.retried_for_a_seat
def create_game(backend: Backend, player_id: str, idempotency_key: str, setup: Setup) -> Game:
    require_scenarios(backend, setup)
    key, request = directory.receipt_key(player_id, idempotency_key), create_fingerprint(setup)
    if earlier := seating.game_for_key(backend, key, request):
        earlier.seat_of(player_id)
        return earlier
    opening, writes = new_table(backend, setup, [load_player(backend, player_id)])
    writes += host_charges(backend, player_id, setup, opening.game)
    return save_new_table(backend, opening, *writes, *directory.new_receipt(key, Receipt(opening.game.id, request)))


@seating.retried_for_a_seat
def rematch(backend: Backend, player_id: str, game_id: str) -> Game:
    finished = load_game(backend.store, game_id)
    finished = enforce_if_overdue(backend, finished, finished.game.seat_of(player_id))
    setup = rematch_setup(finished.game, player_id)
    offered = find_game(backend.store, finished.game.rematch_id) if finished.game.rematch_id else None
    # A rematch that fell through makes way for another.
    if offered is not None and not lobby.has_lapsed(offered.game, backend.clock()):
        if seating.is_shut_to(backend, player_id, offered.game):
            raise lobby.no_such_table()
        return seating.sit_down(backend, player_id, offered)

    still_here = load_living(backend.store, setup.invited)
    setup = setup._replace(invited=tuple(each for each in setup.invited if each in still_here))
    everyone = {player_id, *still_here}
    if setup.club_id and load_memberships(backend.store, setup.club_id, everyone).keys() != everyone:
        setup = setup._replace(club_id=None)  # Somebody has left the club, and the others can still play them again.
    opening, writes = new_table(backend, setup, [load_player(backend, player_id)])
    announcement = lobby.announce_rematch(finished.game, opening.game.id, backend.moment())
    _, announced = prepare_save(backend.store, finished, announcement, backend.clock())
    return save_new_table(backend, opening, *writes, announced)


def new_table(backend: Backend, setup: Setup, people: Sequence[StoredPlayer]) -> tuple[Change, list[Write]]:
    """Returns the table, and the writes that must be committed with it."""
    seated, invitees = [each.player.id for each in people], load_living(backend.store, setup.invited)
    invitations, writes = [], list[Write]()
    if setup.club_id is not None:
        writes += [load_membership(backend.store, setup.club_id, each).unchanged() for each in seated]
    for index, player_id in enumerate(setup.invited):
        if player_id in seated or player_id not in invitees:
            raise invalid_field(f"invite.{index}", "has a seat already" if player_id in seated else "is no player's id")
        invitation, conditions = new_invitation(backend, seated[0], invitees[player_id], seated, setup.club_id)
        invitations.append(invitation)
        writes += conditions
    opening = lobby.open_table(setup, list(map(seating.person, people)), backend.moment(), invitations)
    opening, seats = seating.with_seats(backend, people, opening)
    return opening, [*writes, *seats, *directory.listing(opening.game)]


def save_new_table(backend: Backend, opening: Change, *alongside: Write) -> Game:
    game = opening.game
    for invitation in game.open_invitations:
        require_room_for_invitation(backend, game.player_ids[0], invitation.player_id, game.id)
    return save(backend, StoredGame(game._replace(invitations=())), opening, *alongside).game


def host_charges(backend: Backend, host_id: str, setup: Setup, game: Game) -> list[Write]:
    """Counts a new table and its invitations against the host's limits.

    A rematch's invitations are free, since the host does not choose them.
    """
    invitations = [limits.charge(backend, limits.INVITATIONS, host_id, len(setup.invited))] if setup.invited else []
    return [*invitations, *charge_public_table(backend, host_id, game)]


def require_scenarios(backend: Backend, setup: Setup) -> None:
    if setup.scenario is not None and not backend.settings.scenarios:
        raise Refusal("scenarios_disabled", "This server was started without scenarios.")


@seating.retried_for_a_seat
def quick_match(backend: Backend, player_id: str, idempotency_key: str, search: MatchSearch) -> Game:
    setup = quick_match_setup(search)
    key, request = directory.receipt_key(player_id, idempotency_key), quick_match_fingerprint(search)
    if earlier := seating.game_for_key(backend, key, request):
        earlier.seat_of(player_id)
        return earlier
    queue, now = directory.load_queue(backend.store, search), backend.clock()
    waiting = [each for each in load_games(backend.store, queue.game_ids) if lobby.is_open(each.game, now)]
    if table := _table_for(backend, player_id, waiting):
        receipt = directory.new_receipt(key, Receipt(table.game.id, request))
        if table.game.find_seat(player_id) is None:
            # A table of format 2 does not say that it is a quick match, so the new seat's write marks it.
            table = table._replace(game=table.game._replace(settings=setup.settings))
        return seating.sit_down(backend, player_id, table, *receipt)

    require_welcome_in_quick_match(backend, player_id)
    opening, writes = new_table(backend, setup, [load_player(backend, player_id)])
    receipt = directory.new_receipt(key, Receipt(opening.game.id, request))
    writes += charge_public_table(backend, player_id, opening.game)
    queued = queue.replaced_by([*(each.game.id for each in waiting), opening.game.id])
    return save_new_table(backend, opening, *writes, *receipt, queued)


def _table_for(backend: Backend, player_id: str, waiting: list[StoredGame]) -> StoredGame | None:
    """Returns the table at which the player is waiting already, or else the oldest that would have them."""
    own = [each for each in waiting if each.game.find_seat(player_id) is not None]
    tables = [each for each in waiting if each.game.free_seats and player_id not in each.game.kicked]
    return next(iter(own or without_shut_tables(backend, player_id, tables)), None)
