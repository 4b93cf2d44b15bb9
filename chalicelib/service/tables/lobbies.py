"""The public tables that are waiting for players."""

from chalicelib.games.game import Game
from chalicelib.games.lobby import is_open
from chalicelib.service.backend import Backend, retried
from chalicelib.service.tables.inbox import Page
from chalicelib.storage import directory, keys
from chalicelib.storage.games import load_games

READS_PER_PAGE = 4
"""Entries for tables that have started are skipped; this bounds the reading when there are many."""


def list_lobbies(backend: Backend, variant: str | None, position: str | None, limit: int, *, list_all: bool) -> Page:
    """House rules and newer variants are listed only for a client that asks for all, or for a variant by name."""
    page, kinds = Page([], position), directory.LobbyFilter(variant, list_all or variant is not None)
    for _ in range(READS_PER_PAGE):
        wanted = limit - len(page.games)
        positions = directory.lobby_positions(backend.store, kinds, page.next_position, wanted + 1)
        for stored in load_games(backend.store, [keys.last_part(entry) for entry in positions[:wanted]]):
            if is_open(stored.game, backend.clock()):
                page.games.append(stored.game)
            elif stored.game.status != "lobby":
                unlist_lobby(backend, stored.game)
        page = Page(page.games, positions[wanted - 1] if len(positions) > wanted else None)
        if page.next_position is None or len(page.games) == limit:
            break
    return page


@retried
def unlist_lobby(backend: Backend, game: Game) -> None:
    directory.unlist_lobby(backend.store, game)
