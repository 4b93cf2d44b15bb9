"""Looking into a game, checking it and ending it, even if its record is damaged.

A record of a newer format is not damaged, so UnknownFormat is never caught here.
"""

from collections.abc import Iterator
from contextlib import suppress

from chalicelib.common.ids import is_id, parse_code
from chalicelib.common.refusals import Refusal
from chalicelib.games.deadlines import end_now
from chalicelib.games.events import Event
from chalicelib.games.game import Game
from chalicelib.games.verifying import Mismatch
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.saving import save_if_changed
from chalicelib.service.records.erasure import clear_remains, remove_game
from chalicelib.storage import directory, keys
from chalicelib.storage.codec.packing import UnknownFormat
from chalicelib.storage.games import StoredGame, load_game, read_stored_game
from chalicelib.storage.history import each_event_after
from chalicelib.storage.pointers import all_game_ids
from chalicelib.storage.score_sheet import LOG_PAGE
from chalicelib.storage.store import Item, StoreUnavailable


def look_up(backend: Backend, id_or_code: str) -> Item:
    """Players know a game by its join code."""
    game_id = id_or_code if is_id(id_or_code) else None
    with suppress(ValueError):
        game_id = directory.game_id_for_code(backend.store, parse_code(id_or_code))
    item = backend.store.get(keys.game(game_id)) if game_id else None
    if item is None:
        raise Refusal("not_found", "no game has that id or join code")
    return item


def require_known_formats(backend: Backend, player_id: str) -> None:
    """Raises UnknownFormat for any of the player's games, so that a command can stop before it changes the first."""
    for game_id in all_game_ids(backend.store, player_id, (*keys.INVITATIONS, *keys.POINTERS)):
        if item := backend.store.get(keys.game(game_id)):
            try_to_read(item)


def try_to_read(item: Item) -> StoredGame | None:
    try:
        return read_stored_game(item)
    except UnknownFormat:
        raise
    except Exception:
        return None


def whole_history(backend: Backend, stored: StoredGame) -> Iterator[Event]:
    """Raises Mismatch."""
    count = 0
    try:
        for logged in each_event_after(backend.store, stored, 0, LOG_PAGE):
            if logged.seq != count + 1:
                raise LookupError
            count += 1
            yield logged.event
    except (StoreUnavailable, UnknownFormat):
        raise
    except Exception:
        raise Mismatch(f"the history is missing or unreadable from event {count + 1}") from None


def can_be_ended(backend: Backend, item: Item) -> bool:
    """If not, it can only be removed."""
    try:
        end_now(read_stored_game(item).game, backend.moment())
    except UnknownFormat:
        raise
    except Exception:
        return False
    return True


@retried
def end(backend: Backend, game_id: str) -> Game:
    stored = load_game(backend.store, game_id)
    return save_if_changed(backend, stored, end_now(stored.game, backend.moment()))


@retried
def remove_broken(backend: Backend, game_id: str) -> None:
    if item := backend.store.get(keys.game(game_id)):
        if can_be_ended(backend, item):
            raise Refusal("wrong_status", "the game has become readable, so it was not removed")
        stored = try_to_read(item)
        remove_game(backend, item, stored.game if stored else None)
    clear_remains(backend, keys.remains(game_id), lambda: True)
