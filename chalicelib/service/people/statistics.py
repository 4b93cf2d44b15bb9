"""Reads players' profiles and opponents, and has the games that release 0.1.0 finished counted."""

from chalicelib.accounts.careers import Career
from chalicelib.accounts.players import Player
from chalicelib.service.accounts.players import load_other_player
from chalicelib.service.backend import Backend, retried
from chalicelib.service.people.counting import count_game
from chalicelib.service.tables.listing import active_games, is_done_for, retire_pointer
from chalicelib.storage import keys, pointers
from chalicelib.storage.careers import load_career, uncounted
from chalicelib.storage.games import load_game, load_games
from chalicelib.storage.players import living_players, load_living
from chalicelib.storage.store import ABSENT

OLD_GAMES_AT_A_TIME = 25


def count_old_games(backend: Backend, player_id: str) -> Career:
    """Counts some of the games that an earlier release finished, if any are left. The sweep does the rest."""
    stored = load_career(backend.store, player_id)
    before = stored.career.unchecked_before
    if before is None:
        return stored.career
    positions = pointers.done_positions(backend.store, player_id, before, OLD_GAMES_AT_A_TIME)
    if not positions and stored.revision == ABSENT:
        return Career()
    for old in load_games(backend.store, uncounted(backend.store, [keys.last_part(each) for each in positions])):
        if old.game.status == "finished":
            count_game(backend, old.game)
    return _note_progress(backend, player_id, before, positions[-1] if len(positions) == OLD_GAMES_AT_A_TIME else None)


def read_profile(backend: Backend, player_id: str) -> tuple[Player, Career]:
    return load_other_player(backend, player_id).player, count_old_games(backend, player_id)


def list_opponents(backend: Backend, player_id: str) -> list[tuple[Player, int]]:
    """Returns each opponent with the time of the last game together, latest first. Games under way count too."""
    under_way = [each.game for each in active_games(backend, player_id, deadlines=0) if each.game.round_number]
    career = count_old_games(backend, player_id)
    for game in under_way:
        career = career.with_opponents((each for each in game.player_ids if each != player_id), game.updated_at)
    players = living_players(backend.store, dict(career.opponents))
    return [(players[other_id], at) for other_id, at in career.opponents if other_id in players]


@retried
def hide_game(backend: Backend, player_id: str, game_id: str) -> None:
    game = load_game(backend.store, game_id).game
    if not is_done_for(game, game.seat_of(player_id)):
        raise game.wrong_status()
    if game.status == "finished":
        count_game(backend, game)  # Old games are found through the list that this one is leaving.
    retire_pointer(backend, player_id, game)
    pointers.hide_pointer(backend.store, player_id, game)


@retried
def _note_progress(backend: Backend, player_id: str, was_before: str, now_before: str | None) -> Career:
    stored = load_career(backend.store, player_id)
    player = load_living(backend.store, [player_id], banned_too=True).get(player_id)
    career = stored.career._replace(unchecked_before=now_before)
    if player is None or stored.career.unchecked_before != was_before:
        return stored.career
    backend.store.write(
        *stored.changed_to(career, backend.clock(), is_banned=not player.player.is_active), player.unchanged()
    )
    return career
