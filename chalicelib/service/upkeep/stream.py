"""What follows a commit or a message, from the change feed. Each step may be repeated, or come late, without harm."""

from collections.abc import Callable, Sequence

from chalicelib.games.game import Game
from chalicelib.notify.deliveries import Delivery
from chalicelib.service.backend import Backend, retried
from chalicelib.service.clubs.running import follow_table
from chalicelib.service.notices.announcing import deliveries_for
from chalicelib.service.notices.messages import deliveries_for_message
from chalicelib.service.people.counting import count_game
from chalicelib.service.tables.app_lists import retire_entries
from chalicelib.service.tables.listing import is_done_for, retire_pointer, unlist_lobby
from chalicelib.storage import keys
from chalicelib.storage.games import StoredGame, read_stored_game
from chalicelib.storage.messages import read_message
from chalicelib.storage.score_sheet import copy_latest_results
from chalicelib.storage.store import ItemChange


def follow_change(
    backend: Backend, change: ItemChange, send: Callable[[Sequence[Delivery]], None] | None = None
) -> None:
    """Without `send`, its deliveries are queued at once."""
    if not keys.is_followed(change.key) or change.new is None:
        return
    if change.old is not None and change.old.data == change.new.data:
        return  # Only the timer moved.
    if keys.is_message(change.key):
        if backend.channels.has_queue and (deliveries := deliveries_for_message(backend, read_message(change.new))):
            (send or backend.channels.queue.put)(deliveries)
        return
    before = read_stored_game(change.old).game if change.old else None
    stored = read_stored_game(change.new)
    _retire_pointers_and_entries(backend, before, stored.game)
    if stored.game.last_round != (before and before.last_round):
        _copy_results(backend, stored)
    if backend.channels.has_queue and (deliveries := deliveries_for(backend, before, stored)):
        (send or backend.channels.queue.put)(deliveries)
    if stored.game.status == "finished" and (before is None or before.status != "finished"):
        count_game(backend, stored.game)
    if stored.game.is_over and not (before and before.is_over):
        follow_table(backend, stored.game)


def _retire_pointers_and_entries(backend: Backend, before: Game | None, game: Game) -> None:
    was_lobby = before is not None and before.status == "lobby"
    if was_lobby and game.status != "lobby" and game.is_listed:
        unlist_lobby(backend, game)
    if game.is_over and not (before and before.is_over):
        retire_entries(backend, game)
    for number, seat in enumerate(game.seats):
        was_done = before is not None and not was_lobby and is_done_for(before, number)
        if seat.player_id is not None and is_done_for(game, number) and not was_done:
            retire_pointer(backend, seat.player_id, game)


@retried
def _copy_results(backend: Backend, stored: StoredGame) -> None:
    copy_latest_results(backend.store, stored)
