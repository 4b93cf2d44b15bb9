"""Pairing a TV with a game, what the TV then shows, and unpairing it."""

from contextlib import suppress
from typing import NamedTuple

from chalicelib.accounts.screens import Screen
from chalicelib.accounts.tokens import new_token, token_hash
from chalicelib.common.ids import new_code, new_id
from chalicelib.common.refusals import Refusal
from chalicelib.games.game import Game
from chalicelib.games.watching import belongs
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.deadlines import enforce_if_overdue
from chalicelib.service.watching import onlookers
from chalicelib.service.watching.onlookers import games_for
from chalicelib.storage import keys
from chalicelib.storage.games import find_game, load_game
from chalicelib.storage.screens import (
    StoredScreen,
    find_screen,
    find_screen_by_code,
    follower_ids,
    load_unpairings,
    new_follower,
    new_screen_code,
)
from chalicelib.storage.store import Conflict, Delete

CODE_LIFETIME = 10 * 60 * 1000
PAIRED_LIFETIME = 30 * 24 * 3600 * 1000


class NewScreen(NamedTuple):
    code: str
    token: str
    expires_at: int


@retried
def create_screen(backend: Backend) -> NewScreen:
    now, rng = backend.moment()
    screen_id, code = new_id(rng), new_code(rng)
    token = new_token("screen", screen_id, rng)
    screen = Screen(screen_id, token_hash(token), now + CODE_LIFETIME)
    backend.store.write(StoredScreen(screen).replaced_by(screen), new_screen_code(code, screen))
    return NewScreen(code, token, screen.expires_at)


@retried
def pair_screen(backend: Backend, player_id: str, game_id: str, code: str) -> None:
    game = load_game(backend.store, game_id).game
    game.seat_of(player_id)
    if not belongs(game, player_id):
        raise Refusal("not_found", "You have left this game, so you cannot show it on a TV.", reason="left_game")
    now = backend.clock()
    stored = find_screen_by_code(backend.store, code, now)
    if stored is None or stored.screen.game_id not in (None, game_id):
        raise Refusal("not_found", "No TV is showing that code.", reason="unknown_screen_code")
    screen = stored.screen
    if not games_for(backend, screen):
        screen = screen._replace(
            game_id=game_id,
            paired_by=player_id,
            unpairings_before=load_unpairings(backend.store, game_id).unpairings.latest,
            expires_at=now + PAIRED_LIFETIME,
        )
        backend.store.write(stored.replaced_by(screen))
    onlookers.tell_screen_of_pairing(backend, screen)


@retried
def unpair_screens(backend: Backend, player_id: str, game_id: str) -> None:
    """The host unpairs every TV, and anybody else their own. The game is not written, so no move goes stale."""
    game = load_game(backend.store, game_id).game
    whose = None if game.is_host(game.seat_of(player_id)) else player_id
    stored = load_unpairings(backend.store, game_id)
    backend.store.write(stored.replaced_by(stored.unpairings.with_one_more(whose)))
    onlookers.hang_up_on_screens_of(backend, game_id, whose)
    for screen_id in follower_ids(backend.store, game_id):
        _unpair_follower(backend, player_id, game, screen_id)


def _unpair_follower(backend: Backend, player_id: str, game: Game, screen_id: str) -> None:
    if stored := find_screen(backend.store, screen_id, backend.clock()):
        if not _may_unpair(backend, player_id, game, stored.screen):
            return
        backend.store.write(stored.replaced_by(stored.screen._replace(paired_by=None)))
        onlookers.hang_up_on_screen(backend, screen_id)
    # The record goes last, so that a request which is cut off can be sent again.
    backend.store.write(Delete(keys.follower(game.id, screen_id)))


def _may_unpair(backend: Backend, player_id: str, game: Game, follower: Screen) -> bool:
    """The host of a finished game keeps their say over others' TVs only at a rematch in which they belong."""
    if follower.paired_by in (player_id, None):
        return True
    assert follower.game_id is not None
    shown = find_game(backend.store, follower.game_id)
    return game.is_host(game.seat_of(player_id)) and shown is not None and belongs(shown.game, player_id)


@retried
def end_screen(backend: Backend, screen_id: str) -> None:
    # A repeat of this request is refused, so all that can fail comes first. The second call catches a late socket.
    onlookers.hang_up_on_screen(backend, screen_id)
    if stored := find_screen(backend.store, screen_id, backend.clock()):
        backend.store.write(stored.ended())
    onlookers.hang_up_on_screen(backend, screen_id)


def game_on_screen(backend: Backend, stored: StoredScreen) -> Game | None:
    games = games_for(backend, stored.screen)
    if not games:
        return None
    screen, now = _moved_on(backend, stored.screen, [each.game for each in games]), backend.clock()
    if screen != stored.screen or screen.expires_at - now < PAIRED_LIFETIME // 2:
        with suppress(Conflict):
            backend.store.write(stored.replaced_by(screen._replace(expires_at=now + PAIRED_LIFETIME)))
    return enforce_if_overdue(backend, games[-1], None).game


def _moved_on(backend: Backend, screen: Screen, games: list[Game]) -> Screen:
    """Returns the screen paired with the last rematch that was dealt. A lobby may yet fall through and be replaced.

    The TV is listed with the games that it leaves and checked afterwards, so an unpairing at the same moment either
    finds it there or keeps it from moving.
    """
    dealt = [game.id for game in games if game.status != "lobby"]
    if len(dealt) < 2:
        return screen
    with suppress(Conflict):
        backend.store.write(*(new_follower(game_id, screen.id) for game_id in dealt[:-1]))
        if dealt[-1] in (each.game.id for each in games_for(backend, screen)):
            return screen._replace(game_id=dealt[-1], unpairings_before=0)
    return screen
