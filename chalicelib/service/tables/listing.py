"""Lists a player's games and invitations, and the open tables. Each is read from the game, so none is stale."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal
from chalicelib.games.game import Game
from chalicelib.games.invitations import has_reached
from chalicelib.games.lobby import is_open
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.deadlines import enforce_if_overdue
from chalicelib.storage import blocks, directory, keys, pointers
from chalicelib.storage.clubs import each_membership, load_membership
from chalicelib.storage.games import StoredGame, load_games
from chalicelib.storage.pointers import inviting_game_ids

MOST_UNFINISHED_GAMES = 100
DEADLINES_PER_READ = 5
"""Each may play several computer turns, so one read enforces only a few and leaves the rest to the sweep."""

Filter: TypeAlias = Literal["active", "your_turn", "finished"]
READS_PER_PAGE = 4
"""Entries for tables that have started are skipped; this bounds the reading when there are many."""


class Page(NamedTuple):
    games: list[StoredGame]
    next_position: str | None


class Inbox(NamedTuple):
    page: Page
    active: list[StoredGame]
    your_turn_count: int
    invitations: list[StoredGame]


def read_inbox(backend: Backend, player_id: str, which: Filter, position: str | None, limit: int) -> Inbox:
    active = active_games(backend, player_id)
    your_turn = [each for each in active if is_waiting_for(each.game, player_id)]
    if which == "finished":
        positions = pointers.done_positions(backend.store, player_id, position, limit + 1)
        stored = load_games(backend.store, [keys.last_part(done) for done in positions[:limit]])
        page = Page(stored, positions[limit - 1] if len(positions) > limit else None)
    else:
        listed = your_turn if which == "your_turn" else active
        page = _page([(each.game.updated_at, each) for each in listed], position, limit)
    return Inbox(page, active, len(your_turn), inviting_tables(backend, player_id))


def list_invitations(backend: Backend, player_id: str, position: str | None, limit: int) -> Page:
    tables = [(each.game.open_invitation_for(player_id), each) for each in inviting_tables(backend, player_id)]
    return _page([(invitation.at, each) for invitation, each in tables if invitation], position, limit)


def inviting_tables(backend: Backend, player_id: str) -> list[StoredGame]:
    """Returns the lobbies whose invitation the player could accept now, newest first."""
    found, now = load_games(backend.store, inviting_game_ids(backend.store, player_id)), backend.clock()
    tables = [each for each in found if is_open(each.game, now) and has_reached(each.game, player_id)]
    return without_shut_tables(backend, player_id, tables)


def without_shut_tables(backend: Backend, player_id: str, tables: list[StoredGame]) -> list[StoredGame]:
    open_ids = open_to(backend, player_id, [each.game for each in tables])
    return [each for each in tables if each.game.id in open_ids]


def open_to(backend: Backend, player_id: str, games: list[Game]) -> set[str]:
    """Returns the ids of those that no block keeps the player from, and that are of no club or of one of theirs."""
    avoided = blocks.kept_apart_from(backend.store, player_id, (other for game in games for other in game.player_ids))
    own_clubs = dict(each_membership(backend.store, player_id)) if any(game.club_id for game in games) else {}
    return {game.id for game in games if avoided.isdisjoint(game.player_ids) and game.club_id in (None, *own_clubs)}


def is_waiting_for(game: Game, player_id: str) -> bool:
    return game.find_seat(player_id) in game.waiting_for


def require_room_for_a_game(backend: Backend, player_id: str) -> None:
    """The limit is approximate: simultaneous requests can each take the last place."""
    if len(pointers.active_game_ids(backend.store, player_id)) < MOST_UNFINISHED_GAMES:
        return
    if len(active_games(backend, player_id)) >= MOST_UNFINISHED_GAMES:
        detail = f"You are in {MOST_UNFINISHED_GAMES} unfinished games. Finish or leave one first."
        raise Refusal("too_many_games", detail, limit=MOST_UNFINISHED_GAMES)


def is_done_for(game: Game, seat: int) -> bool:
    """Returns whether the game has ended for that seat. Once true, it stays true."""
    return game.is_over or game.seats[seat].left == "left"


@retried
def retire_pointer(backend: Backend, player_id: str, game: Game) -> None:
    """Moves the game from the player's active ones to their finished ones."""
    pointers.retire_pointer(backend.store, player_id, game)


def active_games(backend: Backend, player_id: str, deadlines: int = DEADLINES_PER_READ) -> list[StoredGame]:
    """Returns the player's unfinished games, and retires any pointer that the stream has not got to."""
    active, allowance = [], deadlines
    for stored in load_games(backend.store, pointers.active_game_ids(backend.store, player_id)):
        seat = stored.game.find_seat(player_id)
        if seat is None:  # The seat was given up between the two reads.
            continue
        current = _try_to_enforce_deadline(backend, stored, seat) if allowance else stored
        allowance -= current is not stored
        # A deal can shuffle the seats, and the player may have given theirs up meanwhile.
        if (seat := current.game.find_seat(player_id)) is None:
            continue
        if is_done_for(current.game, seat):
            retire_pointer(backend, player_id, current.game)
        else:
            active.append(current)
    return active


@retried
def list_lobbies(backend: Backend, player_id: str, variant: str | None, position: str | None, limit: int) -> Page:
    directory.migrate_lobby_entries(backend.store)
    return _open_tables(backend, player_id, partial(directory.lobby_positions, backend.store, variant), position, limit)


def list_club_tables(backend: Backend, player_id: str, club_id: str, position: str | None, limit: int) -> Page:
    load_membership(backend.store, club_id, player_id)
    positions_after = partial(directory.club_lobby_positions, backend.store, club_id)
    return _open_tables(backend, player_id, positions_after, position, limit)


def _open_tables(
    backend: Backend,
    player_id: str,
    positions_after: Callable[[str | None, int], list[str]],
    position: str | None,
    limit: int,
) -> Page:
    page, avoided = Page([], position), blocks.all_kept_apart_from(backend.store, player_id)
    for _ in range(READS_PER_PAGE):
        wanted = limit - len(page.games)
        positions = positions_after(page.next_position, wanted + 1)
        for stored in load_games(backend.store, [keys.last_part(entry) for entry in positions[:wanted]]):
            game = stored.game
            if game.status != "lobby":
                unlist_lobby(backend, game)
            elif is_open(game, backend.clock()) and game.free_seats and avoided.isdisjoint(game.player_ids):
                page.games.append(stored)
        page = Page(page.games, positions[wanted - 1] if len(positions) > wanted else None)
        if page.next_position is None or len(page.games) == limit:
            break
    return page


@retried
def unlist_lobby(backend: Backend, game: Game) -> None:
    directory.unlist_lobby(backend.store, game)


def _try_to_enforce_deadline(backend: Backend, stored: StoredGame, seat: int) -> StoredGame:
    try:
        return enforce_if_overdue(backend, stored, seat)
    except Exception as failure:  # One game that cannot move on must not hide the others.
        telemetry.report("Errors", failure, game_id=stored.game.id)
        return stored


def _page(timed: list[tuple[int, StoredGame]], before: str | None, limit: int) -> Page:
    """Returns a page of the games, latest first."""
    placed = {f"{at:013}#{each.game.id}": each for at, each in timed}
    positions = sorted((position for position in placed if not before or position < before), reverse=True)
    return Page([placed[each] for each in positions[:limit]], positions[limit - 1] if len(positions) > limit else None)
