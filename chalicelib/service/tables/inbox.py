"""A player's list of games. It is read from the games themselves, so it is never stale about whose turn it is."""

from typing import Literal, NamedTuple, TypeAlias

from chalicelib.common import telemetry
from chalicelib.common.refusals import Refusal
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.deadlines import enforce_if_overdue
from chalicelib.storage import keys, pointers
from chalicelib.storage.games import StoredGame, load_games

MOST_UNFINISHED_GAMES = 100
DEADLINES_PER_READ = 5
"""Each may play several computer turns, so one read enforces only a few and leaves the rest to the sweep."""

Filter: TypeAlias = Literal["active", "your_turn", "finished"]


class Page(NamedTuple):
    games: list[Game]
    next_position: str | None


def read_inbox(backend: Backend, player_id: str, which: Filter, position: str | None, limit: int) -> Page:
    active = _active_games(backend, player_id)
    if which == "finished":
        positions = pointers.done_positions(backend.store, player_id, position, limit + 1)
        stored = load_games(backend.store, [keys.last_part(done) for done in positions[:limit]])
        return Page([each.game for each in stored], positions[limit - 1] if len(positions) > limit else None)
    if which == "your_turn":
        active = [game for game in active if game.seat_of(player_id) in game.waiting_for]
    games = sorted((game for game in active if not position or _position(game) < position), key=_position, reverse=True)
    return Page(games[:limit], _position(games[limit - 1]) if len(games) > limit else None)


def require_room_for_a_game(backend: Backend, player_id: str) -> None:
    """The limit is approximate: simultaneous requests can each take the last place."""
    if len(pointers.active_game_ids(backend.store, player_id)) < MOST_UNFINISHED_GAMES:
        return
    if len(_active_games(backend, player_id)) >= MOST_UNFINISHED_GAMES:
        detail = f"You are in {MOST_UNFINISHED_GAMES} unfinished games. Finish or leave one first."
        raise Refusal("too_many_games", detail, limit=MOST_UNFINISHED_GAMES)


def is_done_for(game: Game, seat: int) -> bool:
    """Once true, it stays true."""
    return game.is_over or game.seats[seat].left == "left"


@retried
def retire_pointer(backend: Backend, player_id: str, game: Game) -> None:
    """Moves the game from the player's active ones to their finished ones."""
    pointers.retire_pointer(backend.store, player_id, game)


def _active_games(backend: Backend, player_id: str) -> list[Game]:
    """Also retires any pointer that the stream has not got to."""
    active, allowance = [], DEADLINES_PER_READ
    for stored in load_games(backend.store, pointers.active_game_ids(backend.store, player_id)):
        seat = stored.game.find_seat(player_id)
        if seat is None:  # The seat was given up between the two reads.
            continue
        game = _try_to_enforce_deadline(backend, stored, seat) if allowance else stored.game
        allowance -= game is not stored.game
        if is_done_for(game, seat):
            retire_pointer(backend, player_id, game)
        else:
            active.append(game)
    return active


def _try_to_enforce_deadline(backend: Backend, stored: StoredGame, seat: int) -> Game:
    try:
        return enforce_if_overdue(backend, stored, seat).game
    except Exception as failure:  # One game that cannot move on must not hide the others.
        telemetry.report("Errors", failure, game_id=stored.game.id)
        return stored.game


def _position(game: Game) -> str:
    return f"{game.updated_at:013}#{game.id}"
