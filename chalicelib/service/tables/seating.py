"""Taking a seat at a table that exists. Each way of getting one is a single transaction, so none is ever half done."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate

from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal, key_reused
from chalicelib.games import lobby
from chalicelib.games.change import Change
from chalicelib.games.game import Game, Person
from chalicelib.service import limits
from chalicelib.service.accounts.players import load_player
from chalicelib.service.backend import Backend, P, retried
from chalicelib.service.play.deadlines import enforce_if_overdue
from chalicelib.service.play.saving import save
from chalicelib.service.tables.fair_use import require_welcome_in_quick_match
from chalicelib.service.tables.listing import open_to, require_room_for_a_game
from chalicelib.storage import blocks, directory
from chalicelib.storage.app_index import with_apps
from chalicelib.storage.clubs import load_membership
from chalicelib.storage.games import StoredGame, find_game, load_game
from chalicelib.storage.players import StoredPlayer
from chalicelib.storage.pointers import new_pointer
from chalicelib.storage.store import Key, Write


def retried_for_a_seat(
    use_case: Callable[Concatenate[Backend, P], Game],
) -> Callable[Concatenate[Backend, P], Game]:
    """Retries like `retried`, and once more at a limit, since a copy of the request may have taken the last place."""
    attempts = retried(use_case)

    @wraps(use_case)
    def run(backend: Backend, /, *arguments: P.args, **options: P.kwargs) -> Game:
        try:
            return attempts(backend, *arguments, **options)
        except Refusal as refusal:
            if refusal.code not in ("too_many_games", "rate_limited"):
                raise
        return attempts(backend, *arguments, **options)

    return run


@retried_for_a_seat
def join_game(backend: Backend, player_id: str, code: str) -> Game:
    return sit_down(backend, player_id, _table_with_code(backend, player_id, code))


def preview_table(backend: Backend, player_id: str, code: str) -> Game:
    """It is refused as joining would be, unless the player sits there."""
    game = _table_with_code(backend, player_id, code).game
    if game.find_seat(player_id) is None and (game.status != "lobby" or player_id in game.kicked):
        lobby.require_seat_for(game, player_id)
    return game


def is_shut_to(backend: Backend, player_id: str, game: Game) -> bool:
    """Returns whether a block, or not being in its club, keeps the player from a table. One who sits there stays."""
    return game.find_seat(player_id) is None and not open_to(backend, player_id, [game])


def sit_down(backend: Backend, player_id: str, stored: StoredGame, *alongside: Write) -> Game:
    """Seats the player at a table that is not shut to them.

    Raises Conflict, also if a block has come since that was checked.
    """
    if stored.game.find_seat(player_id) is not None:
        if alongside:
            backend.store.write(*alongside, load_player(backend, player_id).unchanged())
        return stored.game
    if stored.game.settings.quick_match:  # Its code is in the public list too.
        require_welcome_in_quick_match(backend, player_id)
    welcome = blocks.still_unblocked(player_id, stored.game.player_ids)
    if stored.game.club_id is not None:
        welcome.append(load_membership(backend.store, stored.game.club_id, player_id).unchanged())
    guest = load_player(backend, player_id)
    change, writes = with_seats(backend, [guest], lobby.join(stored.game, person(guest), backend.moment()))
    return save(backend, stored, change, *writes, *welcome, *alongside).game


def with_seats(backend: Backend, people: Sequence[StoredPlayer], change: Change) -> tuple[Change, list[Write]]:
    """Returns the change that seats these people within their limits, and the writes that go with it."""
    game, writes = seat_writes(people, change.game)
    for each in people:
        require_room_for_a_game(backend, each.player.id)
        writes.append(limits.charge(backend, limits.GAMES, each.player.id))
    return change._replace(game=game), writes


def seat_writes(people: Sequence[StoredPlayer], game: Game) -> tuple[Game, list[Write]]:
    """Returns the game as listed for these people's apps, and the writes that lead them to it."""
    game, writes = with_apps(game, (*game.app_ids, *(each.player.app_id for each in people)))
    for each in people:
        # The check keeps one who is being deleted from slipping into a game that the erasure would miss.
        writes += [new_pointer(each.player.id, game.id), each.unchanged()]
    return game, writes


def game_for_key(backend: Backend, receipt_key: Key, request: bytes) -> Game | None:
    """Returns the game that an Idempotency-Key has already led to. Its receipt was committed together with the seat."""
    receipt = directory.find_receipt(backend.store, receipt_key)
    if receipt is None:
        return None
    if receipt.fingerprint != request:
        raise key_reused()
    telemetry.count("Replays")
    return load_game(backend.store, receipt.game_id).game


def current_lobby(backend: Backend, stored: StoredGame) -> StoredGame:
    """Closes a lobby whose time is up."""
    return enforce_if_overdue(backend, stored, None) if stored.game.status == "lobby" else stored


def person(stored: StoredPlayer) -> Person:
    return Person(stored.player.id, stored.player.name)


def _table_with_code(backend: Backend, player_id: str, code: str) -> StoredGame:
    game_id = directory.game_id_for_code(backend.store, code)
    found = find_game(backend.store, game_id) if game_id else None
    stored = current_lobby(backend, found) if found else None
    if stored is None or is_shut_to(backend, player_id, stored.game):
        raise lobby.no_such_table()
    return stored
