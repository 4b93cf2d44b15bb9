"""The load, decide and save that every change to a game goes through."""

from collections.abc import Callable

from chalicelib.common import telemetry
from chalicelib.games.change import Change, Moment
from chalicelib.games.events import TurnTimedOut
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend
from chalicelib.storage.games import StoredGame, load_game, prepare_save
from chalicelib.storage.store import Write


def save(
    backend: Backend, before: StoredGame, change: Change, *also: Write, move: tuple[int, bytes] | None = None
) -> StoredGame:
    """Commits the change, and `also` with it, or raises Conflict."""
    after, write = prepare_save(backend.store, before, change, backend.clock(), move)
    backend.store.write(write, *also)
    telemetry.count("TimeOuts", sum([isinstance(event, TurnTimedOut) for event in change.events]))
    for failure in change.bot_failures:
        telemetry.report("BotFailures", failure, game_id=after.game.id)
    return after


def update_game(
    backend: Backend,
    game_id: str,
    decide: Callable[[Game, Moment], Change],
    also: Callable[[Game], list[Write]] = lambda _: [],
) -> StoredGame:
    """`decide` must leave alone a game that already shows its change. `also` is given the game as it was loaded."""

    def attempt() -> StoredGame:
        stored = load_game(backend.store, game_id)
        change = decide(stored.game, backend.moment())
        return stored if change.game is stored.game else save(backend, stored, change, *also(stored.game))

    return backend.retrying(attempt)
