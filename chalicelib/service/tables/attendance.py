"""Starting a table, leaving it and coming back, and removing a player who is kicked, banned or deleted."""

from chalicelib.bots.players import Level
from chalicelib.common.refusals import Refusal
from chalicelib.games import absence, invitations, lobby, partners
from chalicelib.games.change import Change
from chalicelib.games.game import ErasedRating, Game
from chalicelib.games.names import erase_name
from chalicelib.service.backend import Backend, retried
from chalicelib.service.play.saving import save, save_if_changed
from chalicelib.service.tables.app_lists import with_seated_apps
from chalicelib.service.tables.fair_use import charge_walkout
from chalicelib.service.tables.seating import current_lobby
from chalicelib.storage import keys
from chalicelib.storage.careers import load_career
from chalicelib.storage.games import StoredGame, find_game, load_game
from chalicelib.storage.pointers import dropped_pointer
from chalicelib.storage.store import Delete, Write


@retried
def start(backend: Backend, player_id: str, game_id: str, fill_with_bots: Level | None) -> Game:
    stored = load_game(backend.store, game_id)
    change = lobby.start(stored.game, stored.game.seat_of(player_id), fill_with_bots, backend.moment())
    return save_if_changed(backend, stored, change)


@retried
def choose_partner(backend: Backend, host_id: str, game_id: str, partner: str) -> Game:
    stored = load_game(backend.store, game_id)
    change = partners.choose_partner(stored.game, stored.game.seat_of(host_id), partner, backend.moment())
    return save_if_changed(backend, stored, change)


@retried
def leave(backend: Backend, player_id: str, game_id: str, *, lobby_only: bool = False, by_choice: bool = True) -> None:
    stored = load_game(backend.store, game_id)
    game = stored.game
    if player_id in game.departed:
        return
    seat = game.seat_of(player_id)
    change = absence.leave(game, seat, backend.moment())
    if change.game is game:
        return
    if game.status == "lobby":
        _save_without_player(backend, stored, change, dropped_pointer(player_id, game_id))
    elif lobby_only:
        raise game.wrong_status()
    else:
        save(backend, stored, change, *(charge_walkout(backend, game, seat) if by_choice else ()))


@retried
def resume(backend: Backend, player_id: str, game_id: str) -> Game:
    stored = load_game(backend.store, game_id)
    change = absence.resume(stored.game, stored.game.seat_of(player_id), backend.moment())
    return save_if_changed(backend, stored, change)


@retried
def kick(backend: Backend, host_id: str, game_id: str, player_id: str) -> Game:
    stored = load_game(backend.store, game_id)
    change = lobby.kick(stored.game, stored.game.seat_of(host_id), player_id, backend.moment())
    if change.game is stored.game:
        return stored.game
    return _save_without_player(backend, stored, change, dropped_pointer(player_id, game_id))


def unseat(backend: Backend, player_id: str, game_id: str) -> None:
    """Takes a deleted or banned player out of a game. It can be repeated, and the game may have gone."""
    try:
        leave(backend, player_id, game_id, by_choice=False)
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise


@retried
def uninvite(backend: Backend, player_id: str, game_id: str) -> None:
    if found := find_game(backend.store, game_id):
        stored = current_lobby(backend, found)
        save_if_changed(backend, stored, invitations.forget(stored.game, player_id, backend.moment()))


def erase_from_game(backend: Backend, player_id: str, game_id: str) -> None:
    unseat(backend, player_id, game_id)
    _erase_name(backend, player_id, game_id)


@retried
def _erase_name(backend: Backend, player_id: str, game_id: str) -> None:
    stored = find_game(backend.store, game_id)
    if stored and (seat := stored.game.find_seat(player_id)) is not None:
        change = erase_name(_keeping_rating(backend, stored.game, player_id), player_id, backend.moment())
        _save_without_player(backend, stored, change, Delete(keys.reactions(game_id, seat)))


def _save_without_player(backend: Backend, before: StoredGame, change: Change, *alongside: Write) -> Game:
    """The game also leaves the list of an app that has no other player there."""
    game, writes = with_seated_apps(backend, change.game) if change.game.app_ids else (change.game, [])
    return save(backend, before, change._replace(game=game), *alongside, *writes).game


def _keeping_rating(backend: Backend, game: Game, player_id: str) -> Game:
    """Copies the player's rating into a rated game that is still to be counted, since their career will be gone."""
    is_settled = game.status == "cancelled" or (game.result and (game.result.rating_changes or game.result.is_void))
    if not game.settings.rated or is_settled:
        return game
    stats = load_career(backend.store, player_id).career.stats_in(game.rules.variant)
    kept = ErasedRating(game.seat_of(player_id), *stats.rating, stats.rated_games)
    return game._replace(erased_ratings=(*game.erased_ratings, kept))
