"""Playing: moves, staged moves, wishes and decisions."""

from typing import NamedTuple

from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal
from chalicelib.games import play, wishes
from chalicelib.games.game import Choice, Game
from chalicelib.rummy.actions import Actions
from chalicelib.rummy.cards import Cards
from chalicelib.rummy.moves import Preview
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.saving import save, save_if_changed
from chalicelib.storage.codec.fingerprints import move_fingerprint
from chalicelib.storage.games import StoredGame, load_game
from chalicelib.storage.history import LoggedEvent, first_commit_after, numbered


class MoveOutcome(NamedTuple):
    game: Game
    events: list[LoggedEvent]
    replayed: bool


@retried
def submit_move(backend: Backend, player_id: str, game_id: str, expected_version: int, actions: Actions) -> MoveOutcome:
    stored = load_game(backend.store, game_id)
    seat = stored.game.seat_of(player_id)
    move = (seat, move_fingerprint(actions))
    if not stored.is_current(expected_version):
        return _replay_or_refuse(backend, stored, expected_version, move)
    change = play.make_move(stored.game, seat, actions, backend.moment())
    saved = save(backend, stored, change, move=move)
    telemetry.count("Moves")
    return MoveOutcome(saved.game, numbered(saved.tail[-1], change.events), replayed=False)


def check_move(
    backend: Backend, player_id: str, game_id: str, expected_version: int | None, actions: Actions
) -> tuple[Game, Preview]:
    stored = load_game(backend.store, game_id)
    seat = stored.game.seat_of(player_id)
    if expected_version is not None and not stored.is_current(expected_version):
        raise _stale(stored.game)
    return stored.game, play.check_move(stored.game, seat, actions)


@retried
def decide(backend: Backend, player_id: str, game_id: str, round_number: int, choice: Choice) -> Game:
    stored = load_game(backend.store, game_id)
    change = play.decide(stored.game, stored.game.seat_of(player_id), round_number, choice, backend.moment())
    return save_if_changed(backend, stored, change)


@retried
def set_wishes(
    backend: Backend, player_id: str, game_id: str, cards: Cards, round_number: int | None, buys_left: int | None
) -> Game:
    stored = load_game(backend.store, game_id)
    seat = stored.game.seat_of(player_id)
    change = wishes.set_wishes(stored.game, seat, cards, round_number, buys_left, backend.clock())
    return save_if_changed(backend, stored, change)


def _replay_or_refuse(backend: Backend, stored: StoredGame, version: int, move: tuple[int, bytes]) -> MoveOutcome:
    commit = first_commit_after(backend.store, stored, version)
    if commit is None or (commit.mover, commit.fingerprint) != move:
        raise _stale(stored.game)
    telemetry.count("Replays")
    return MoveOutcome(stored.game, numbered(commit, commit.events()), replayed=True)


def _stale(game: Game) -> Refusal:
    return Refusal("stale_version", "The game has changed since you last saw it.", current_version=game.version)
