"""Taking a seat: create, join, quick match and rematch. Each is one transaction, so none is ever half done."""

from collections.abc import Callable

from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal
from chalicelib.games import lobby
from chalicelib.games.change import Change
from chalicelib.games.game import Game, Person, TableSettings
from chalicelib.games.lobby import Setup
from chalicelib.rummy.rules import VARIANTS
from chalicelib.service.accounts.players import load_player
from chalicelib.service.backend import Backend
from chalicelib.service.play.deadlines import caught_up
from chalicelib.service.play.saving import save
from chalicelib.service.tables.inbox import require_room_for_a_game
from chalicelib.storage import directory
from chalicelib.storage.codec.packing import fingerprint
from chalicelib.storage.directory import Receipt
from chalicelib.storage.games import StoredGame, load_game, load_games, prepare_save
from chalicelib.storage.pointers import new_pointer
from chalicelib.storage.store import Write

QUICK_MATCH_TARGET = 100

_Alongside = Callable[[Game], list[Write]]
"""Further writes for the transaction that seats a player at this game."""


def create_game(backend: Backend, player_id: str, idempotency_key: str, setup: Setup) -> Game:
    if setup.scenario is not None and not backend.settings.scenarios:
        raise Refusal("scenarios_disabled", "This server was started without scenarios.")
    request = fingerprint(("create", setup))
    return _once(backend, player_id, idempotency_key, request, lambda also: _host(backend, player_id, setup, also))


def join_game(backend: Backend, player_id: str, code: str) -> Game:
    game_id = directory.game_id_for_code(backend.store, code)
    if game_id is None:
        raise lobby.no_such_table()
    return _until_seated(backend, lambda: _join(backend, player_id, load_game(backend.store, game_id)))


def quick_match(backend: Backend, player_id: str, idempotency_key: str, variant: str, seat_count: int) -> Game:
    def take_seat(also: _Alongside) -> Game:
        queue, now = directory.load_queue(backend.store, variant, seat_count), backend.clock()
        waiting = [each for each in load_games(backend.store, queue.game_ids) if lobby.is_open(each.game, now)]
        own = [each for each in waiting if each.game.find_seat(player_id) is not None]
        if tables := own or [each for each in waiting if player_id not in each.game.kicked]:
            return _join(backend, player_id, tables[0], also)
        ahead = [each.game.id for each in waiting]
        rules = VARIANTS[variant]._replace(target_score=QUICK_MATCH_TARGET)
        setup = Setup(variant, rules, TableSettings(seat_count, next_round="auto", visibility="public"))
        return _host(backend, player_id, setup, lambda game: [queue.replaced_by([*ahead, game.id]), *also(game)])

    return _once(backend, player_id, idempotency_key, fingerprint(("quick_match", variant, seat_count)), take_seat)


def rematch(backend: Backend, player_id: str, game_id: str) -> Game:
    def attempt() -> Game:
        finished = load_game(backend.store, game_id)
        finished = caught_up(backend, finished, finished.game.seat_of(player_id))
        setup = lobby.rematch_setup(finished.game)
        if finished.game.rematch_id is not None:
            offered = load_game(backend.store, finished.game.rematch_id)
            # A rematch that fell through makes way for another.
            if not lobby.has_lapsed(offered.game, backend.clock()):
                return _join(backend, player_id, offered)

        def announce(game: Game) -> list[Write]:
            change = lobby.announce_rematch(finished.game, game.id, backend.moment())
            return [prepare_save(backend.store, finished, change, backend.clock())[1]]

        return _host(backend, player_id, setup, announce)

    return _until_seated(backend, attempt)


def _once(backend: Backend, player_id: str, key: str, request: bytes, take_seat: Callable[[_Alongside], Game]) -> Game:
    """Takes a seat once for this key, by committing a receipt in the same transaction."""

    def attempt() -> Game:
        receipt = directory.find_receipt(backend.store, player_id, key)
        if receipt is None:
            return take_seat(lambda game: [directory.new_receipt(player_id, key, Receipt(game.id, request))])
        if receipt.fingerprint != request:
            raise Refusal("idempotency_key_reused", "That Idempotency-Key was already used for a different request.")
        telemetry.count("Replays")
        game = load_game(backend.store, receipt.game_id).game
        game.seat_of(player_id)
        return game

    return _until_seated(backend, attempt)


def _until_seated(backend: Backend, attempt: Callable[[], Game]) -> Game:
    try:
        return backend.retrying(attempt)
    except Refusal as refusal:
        if refusal.code != "too_many_games":
            raise
    # A copy of this request may have taken the last place since the attempt began. If so, the next finds its seat.
    return backend.retrying(attempt)


def _host(backend: Backend, player_id: str, setup: Setup, also: _Alongside) -> Game:
    def open_table(person: Person) -> Change:
        return lobby.open_table(setup, person, backend.moment())

    return _seat(backend, player_id, None, open_table, lambda game: [*directory.listing(game), *also(game)])


def _join(backend: Backend, player_id: str, stored: StoredGame, also: _Alongside = lambda _: []) -> Game:
    if stored.game.find_seat(player_id) is not None:
        if writes := also(stored.game):
            backend.store.write(*writes, load_player(backend, player_id).unchanged())
        return stored.game
    if stored.game.status == "lobby":
        stored = caught_up(backend, stored, None)
    return _seat(backend, player_id, stored, lambda person: lobby.join(stored.game, person, backend.moment()), also)


def _seat(
    backend: Backend, player_id: str, before: StoredGame | None, sit: Callable[[Person], Change], also: _Alongside
) -> Game:
    player = load_player(backend, player_id)
    change = sit(Person(player_id, player.player.name))
    game = change.game
    require_room_for_a_game(backend, player_id)
    # The check on the player keeps one who is being deleted from slipping into a game that the erasure would miss.
    writes = [new_pointer(player_id, game.id), player.unchanged(), *also(game)]
    return save(backend, before or StoredGame(game), change, *writes).game
