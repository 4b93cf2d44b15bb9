"""Taking a seat: create, join, quick match and rematch. Each is one transaction, so none is ever half done."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate

from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal
from chalicelib.games import lobby
from chalicelib.games.change import Change
from chalicelib.games.game import Game, Person
from chalicelib.games.lobby import Setup
from chalicelib.service.accounts.players import load_player
from chalicelib.service.backend import Backend, P, retried
from chalicelib.service.play.deadlines import enforce_if_overdue
from chalicelib.service.play.saving import save
from chalicelib.service.tables.inbox import require_room_for_a_game
from chalicelib.storage import directory
from chalicelib.storage.codec.fingerprints import create_fingerprint, quick_match_fingerprint
from chalicelib.storage.directory import Receipt
from chalicelib.storage.games import StoredGame, load_game, load_games, prepare_save
from chalicelib.storage.players import StoredPlayer
from chalicelib.storage.pointers import new_pointer
from chalicelib.storage.store import Write


def _retried_for_a_seat(
    use_case: Callable[Concatenate[Backend, P], Game],
) -> Callable[Concatenate[Backend, P], Game]:
    """As `retried`, and once more after `too_many_games`: a copy of the request may have taken the last place."""
    attempts = retried(use_case)

    @wraps(use_case)
    def run(backend: Backend, /, *arguments: P.args, **options: P.kwargs) -> Game:
        try:
            return attempts(backend, *arguments, **options)
        except Refusal as refusal:
            if refusal.code != "too_many_games":
                raise
        return attempts(backend, *arguments, **options)

    return run


@_retried_for_a_seat
def create_game(backend: Backend, player_id: str, idempotency_key: str, setup: Setup) -> Game:
    if setup.scenario is not None and not backend.settings.scenarios:
        raise Refusal("scenarios_disabled", "This server was started without scenarios.")
    request = create_fingerprint(setup)
    if earlier := _game_for_key(backend, player_id, idempotency_key, request):
        return earlier
    host = load_player(backend, player_id)
    opening = lobby.open_table(setup, _person(host), backend.moment())
    receipt = directory.new_receipt(player_id, idempotency_key, Receipt(opening.game.id, request))
    return _save_new_table(backend, host, opening, receipt)


@_retried_for_a_seat
def join_game(backend: Backend, player_id: str, code: str) -> Game:
    game_id = directory.game_id_for_code(backend.store, code)
    if game_id is None:
        raise lobby.no_such_table()
    return _join(backend, player_id, load_game(backend.store, game_id))


@_retried_for_a_seat
def quick_match(backend: Backend, player_id: str, idempotency_key: str, variant: str, seat_count: int) -> Game:
    request = quick_match_fingerprint(variant, seat_count)
    if earlier := _game_for_key(backend, player_id, idempotency_key, request):
        return earlier
    queue, now = directory.load_queue(backend.store, variant, seat_count), backend.clock()
    waiting = [each for each in load_games(backend.store, queue.game_ids) if lobby.is_open(each.game, now)]
    own = [each for each in waiting if each.game.find_seat(player_id) is not None]
    if tables := own or [each for each in waiting if player_id not in each.game.kicked]:
        receipt = directory.new_receipt(player_id, idempotency_key, Receipt(tables[0].game.id, request))
        return _join(backend, player_id, tables[0], receipt)

    host = load_player(backend, player_id)
    opening = lobby.open_table(lobby.quick_match_setup(variant, seat_count), _person(host), backend.moment())
    receipt = directory.new_receipt(player_id, idempotency_key, Receipt(opening.game.id, request))
    queued = queue.replaced_by([*(each.game.id for each in waiting), opening.game.id])
    return _save_new_table(backend, host, opening, receipt, queued)


@_retried_for_a_seat
def rematch(backend: Backend, player_id: str, game_id: str) -> Game:
    finished = load_game(backend.store, game_id)
    finished = enforce_if_overdue(backend, finished, finished.game.seat_of(player_id))
    setup = lobby.rematch_setup(finished.game)
    if finished.game.rematch_id is not None:
        offered = load_game(backend.store, finished.game.rematch_id)
        # A rematch that fell through makes way for another.
        if not lobby.has_lapsed(offered.game, backend.clock()):
            return _join(backend, player_id, offered)

    host = load_player(backend, player_id)
    opening = lobby.open_table(setup, _person(host), backend.moment())
    announcement = lobby.announce_rematch(finished.game, opening.game.id, backend.moment())
    _, announced = prepare_save(backend.store, finished, announcement, backend.clock())
    return _save_new_table(backend, host, opening, announced)


def _game_for_key(backend: Backend, player_id: str, idempotency_key: str, request: bytes) -> Game | None:
    """The game that this key has already led to. Its receipt was committed together with the seat."""
    receipt = directory.find_receipt(backend.store, player_id, idempotency_key)
    if receipt is None:
        return None
    if receipt.fingerprint != request:
        raise Refusal("idempotency_key_reused", "That Idempotency-Key was already used for a different request.")
    telemetry.count("Replays")
    game = load_game(backend.store, receipt.game_id).game
    game.seat_of(player_id)
    return game


def _join(backend: Backend, player_id: str, stored: StoredGame, *alongside: Write) -> Game:
    if stored.game.find_seat(player_id) is not None:
        if alongside:
            backend.store.write(*alongside, load_player(backend, player_id).unchanged())
        return stored.game
    if stored.game.status == "lobby":
        stored = enforce_if_overdue(backend, stored, None)
    guest = load_player(backend, player_id)
    return _save_seat(backend, guest, stored, lobby.join(stored.game, _person(guest), backend.moment()), *alongside)


def _save_new_table(backend: Backend, host: StoredPlayer, opening: Change, *alongside: Write) -> Game:
    return _save_seat(backend, host, StoredGame(opening.game), opening, *directory.listing(opening.game), *alongside)


def _save_seat(backend: Backend, player: StoredPlayer, before: StoredGame, change: Change, *alongside: Write) -> Game:
    require_room_for_a_game(backend, player.player.id)
    # The check on the player keeps one who is being deleted from slipping into a game that the erasure would miss.
    pointer = new_pointer(player.player.id, change.game.id)
    return save(backend, before, change, pointer, player.unchanged(), *alongside).game


def _person(stored: StoredPlayer) -> Person:
    return Person(stored.player.id, stored.player.name)
