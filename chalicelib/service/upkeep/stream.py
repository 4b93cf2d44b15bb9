"""What follows a commit, from the change feed. Each step may be repeated, or come late, without harm."""

from functools import partial

from chalicelib.games.game import Game
from chalicelib.service.backend import Backend
from chalicelib.service.tables.inbox import is_done_for
from chalicelib.storage import directory, keys, pointers
from chalicelib.storage.games import read_stored_game
from chalicelib.storage.score_sheet import copy_latest_results
from chalicelib.storage.store import ItemChange


def follow_change(backend: Backend, change: ItemChange) -> None:
    if not keys.is_game(change.key) or change.new is None:
        return
    if change.old is not None and change.old.data == change.new.data:
        return  # Only the timer moved.
    before = read_stored_game(change.old).game if change.old else None
    stored = read_stored_game(change.new)
    _retire_pointers_and_entries(backend, before, stored.game)
    if stored.game.last_round != (before and before.last_round):
        backend.retrying(partial(copy_latest_results, backend.store, stored))
    if backend.channels.has_queue:
        from chalicelib.service.notices.announcing import announce  # Not on the move path.

        announce(backend, before, stored)


def _retire_pointers_and_entries(backend: Backend, before: Game | None, game: Game) -> None:
    was_lobby = before is not None and before.status == "lobby"
    if was_lobby and game.status != "lobby" and game.settings.visibility == "public":
        backend.retrying(partial(directory.unlist_lobby, backend.store, game))
    for number, seat in enumerate(game.seats):
        was_done = before is not None and not was_lobby and is_done_for(before, number)
        if seat.player_id is not None and is_done_for(game, number) and not was_done:
            backend.retrying(partial(pointers.retire_pointer, backend.store, seat.player_id, game))
