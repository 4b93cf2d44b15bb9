"""Runs a tournament with nobody at the controls.

Each step compares the record with its tables' games, and does what is missing. A game has a derived id, and is dealt on
condition that it is absent and that the tournament is unchanged. A result is written only to a table that has none. So
the stream worker, the sweep and a request can all try, in any order and any number of times.
"""

from collections.abc import Callable
from itertools import count

from chalicelib.clubs import entering, rounds
from chalicelib.clubs.tournament import Table, Tournament
from chalicelib.games import lobby
from chalicelib.games.deadlines import end_now
from chalicelib.games.game import Clock, Game
from chalicelib.games.setups import Setup
from chalicelib.games.stoppages import allows_holidays, deadline_with
from chalicelib.service.backend import Backend, retried
from chalicelib.service.limits import DAY
from chalicelib.service.play.deadlines import known_outages
from chalicelib.service.play.saving import save, stoppages_of
from chalicelib.service.tables.seating import person, seat_writes
from chalicelib.storage import directory, keys
from chalicelib.storage.clubs import members_of
from chalicelib.storage.games import StoredGame, read_stored_game
from chalicelib.storage.holidays import load_holidays_of
from chalicelib.storage.players import load_living
from chalicelib.storage.store import Conflict
from chalicelib.storage.tournaments import StoredTournament, find_tournament

TABLES_AT_ONCE = 16
"""A request or the stream worker deals this many, and leaves the rest to the sweep, so that nobody waits for it."""
LONGEST_SLEEP = DAY
"""A table's time limit can come closer, as when a holiday is cut short, so the sweep looks at least this often."""


def follow_table(backend: Backend, game: Game) -> None:
    """Enters the result of a game that is over, and deals the next round if it was the last of its own."""
    if game.tournament_id is not None and _enter_result(backend, game.tournament_id, game):
        run_briefly(backend, game.tournament_id)


def run_briefly(backend: Backend, tournament_id: str) -> None:
    tables = count(1)
    run(backend, tournament_id, lambda: next(tables) < TABLES_AT_ONCE)


@retried
def run(backend: Backend, tournament_id: str, has_time: Callable[[], bool]) -> None:
    """Goes on until the tournament waits for its players. If time runs out first, it stays due for the sweep."""
    while stored := find_tournament(backend.store, tournament_id):
        if stored.wake_at is None or backend.clock() < stored.wake_at:
            return
        if stored.tournament.open_tables:
            tournament, wake_at = _tend_tables(backend, stored, has_time)
        else:
            tournament = rounds.next_round(_without_absentees(backend, stored.tournament), backend.moment())
            wake_at = None
        backend.store.write(*stored.changed_to(tournament, wake_at or backend.clock()))
        if wake_at is not None:
            return


@retried
def _enter_result(backend: Backend, tournament_id: str, game: Game) -> bool:
    """Returns whether the round is now over."""
    stored = find_tournament(backend.store, tournament_id)
    if stored is None or (table := stored.tournament.open_tables.get(game.id)) is None:
        return False
    tournament = stored.tournament.with_tables({game.id: table.following(game)})
    backend.store.write(*stored.changed_to(tournament, stored.wake_at if tournament.open_tables else backend.clock()))
    return not tournament.open_tables


def _tend_tables(
    backend: Backend, stored: StoredTournament, has_time: Callable[[], bool]
) -> tuple[Tournament, int | None]:
    """Returns the tournament as it is to be saved, and when to look again. None asks for another step at once."""
    tournament, tables = stored.tournament, stored.tournament.open_tables
    items = backend.store.get_many([keys.game(game_id) for game_id in tables]).values()
    games = {each.game.id: each for each in map(read_stored_game, items)}
    undealt = {game_id: table for game_id, table in tables.items() if game_id not in games}
    if undealt and (ready := _ready_to_deal(backend, tournament, undealt)) != tournament:
        return ready, None
    limits = _time_limits(backend, tournament, [each.game for each in games.values() if not each.game.is_over])
    overdue = [game_id for game_id, limit in limits.items() if limit <= backend.clock()]
    wake_at = backend.clock() + min(tournament.round_seconds * 1000, LONGEST_SLEEP)
    wake_at = min([wake_at, *(limit for game_id, limit in limits.items() if game_id not in overdue)])
    for done, game_id in enumerate([*undealt, *overdue]):
        if done and not has_time():
            wake_at = backend.clock()
            break
        if late := games.get(game_id):
            games[game_id] = save(backend, late, end_now(late.game, backend.moment(), "time_limit"))
        else:
            games[game_id] = _deal(backend, stored, game_id, undealt[game_id])
    tournament = tournament.with_tables({game_id: tables[game_id].following(games[game_id].game) for game_id in games})
    return tournament, wake_at if tournament.open_tables else None


def _ready_to_deal(backend: Backend, tournament: Tournament, undealt: dict[str, Table]) -> Tournament:
    """A withdrawal is saved before its table is changed, since until then another worker may still deal that table."""
    if (present := _without_absentees(backend, tournament)) != tournament:
        return present
    changed = {
        # A table that was playing has lost its game: the operator has removed it.
        game_id: rounds.without_withdrawn(tournament, table)
        if table.status == "waiting"
        else Table(table.entrants, "void")
        for game_id, table in undealt.items()
    }
    return tournament.with_tables(changed)


def _without_absentees(backend: Backend, tournament: Tournament) -> Tournament:
    """Withdraws whoever has left the club, or has been banned or deleted."""
    members = members_of(backend.store, tournament.club_id)
    return entering.keeping(tournament, load_living(backend.store, filter(members.__contains__, tournament.player_ids)))


def _time_limits(backend: Backend, tournament: Tournament, games: list[Game]) -> dict[str, int]:
    """Holidays and outages are added to a table's time, so that whoever leads cannot sit the round out."""
    away_ids = [each for game in games if allows_holidays(game) for each in game.player_ids]
    records, outages = load_holidays_of(backend.store, away_ids), known_outages(backend)
    limits = {}
    for game in games:
        holidays = [
            each for player_id in game.player_ids if player_id in records for each in stoppages_of(records[player_id])
        ]
        clock = Clock(game.created_at, game.created_at + tournament.round_seconds * 1000)
        limits[game.id] = deadline_with(clock, [*holidays, *outages])
    return limits


def _deal(backend: Backend, stored: StoredTournament, game_id: str, table: Table) -> StoredGame:
    """The players agreed to these games when they entered, so no limit or block stands in the way."""
    tournament = stored.tournament
    player_ids = tournament.seated_at(table)
    living = load_living(backend.store, player_ids)
    if len(living) < len(player_ids):
        raise Conflict  # One has been banned or deleted this moment. The next attempt withdraws them.
    people = [living[each] for each in player_ids]
    setup = Setup(tournament.rules, tournament.settings._replace(seat_count=len(people)), club_id=tournament.club_id)
    opening = lobby.open_table(setup, list(map(person, people)), backend.moment())
    game, writes = seat_writes(people, opening.game._replace(id=game_id, tournament_id=tournament.id))
    return save(
        backend, StoredGame(game), opening._replace(game=game), *writes, *directory.listing(game), stored.unchanged()
    )
