"""What members and organisers do with a tournament. Whoever leaves the club has withdrawn from it."""

from collections.abc import Callable

from chalicelib.clubs import entering, rounds
from chalicelib.clubs.club import Club
from chalicelib.clubs.tournament import Tournament, no_such_tournament
from chalicelib.common.refusals import key_reused
from chalicelib.games.calling_off import call_off
from chalicelib.service import limits
from chalicelib.service.accounts.players import require_allowed_name
from chalicelib.service.backend import Backend, retried
from chalicelib.service.clubs.reading import read_club
from chalicelib.service.clubs.running import run_briefly
from chalicelib.service.play.saving import save
from chalicelib.service.tables.attendance import unseat
from chalicelib.service.tables.listing import require_room_for_a_game
from chalicelib.storage import keys
from chalicelib.storage.clubs import StoredClub, find_club, load_club
from chalicelib.storage.games import find_game
from chalicelib.storage.store import ABSENT, Check, Write
from chalicelib.storage.tournaments import StoredTournament, find_tournament, tournaments_before


@retried
def create(backend: Backend, organiser_id: str, tournament: Tournament) -> None:
    """A repeat of the request must bring the same id."""
    stored = load_club(backend.store, tournament.club_id)
    stored.club.require_organiser(organiser_id)
    if earlier := find_tournament(backend.store, tournament.id):
        if earlier.tournament.fingerprint != tournament.fingerprint:
            raise key_reused()
        return
    entering.require_workable(tournament)
    require_allowed_name(backend, tournament.name)
    charge = limits.charge(backend, limits.CLUB_ENTRIES, organiser_id)
    backend.store.write(*StoredTournament(tournament).changed_to(tournament, None), stored.unchanged(), charge)


def read(backend: Backend, player_id: str, tournament_id: str) -> Tournament:
    stored, club = _load(backend, player_id, tournament_id)
    return entering.keeping(stored.tournament, club.club.members)


def list_tournaments(
    backend: Backend, player_id: str, club_id: str, position: str | None, limit: int
) -> tuple[list[Tournament], str | None]:
    club = read_club(backend, player_id, club_id)
    page, position = tournaments_before(backend.store, club_id, position, limit)
    return [entering.keeping(each, club.members) for each in page], position


@retried
def enter(backend: Backend, player_id: str, tournament_id: str, partner_id: str | None) -> None:
    """Entries are limited, since each makes the others' requests start again."""
    stored, club = _load(backend, player_id, tournament_id)
    entered = entering.enter(stored.tournament, player_id, partner_id, club.club.members)
    if entered != entering.keeping(stored.tournament, club.club.members):
        require_room_for_a_game(backend, player_id)
        _save(backend, stored, entered, club.unchanged(), limits.charge(backend, limits.CLUB_ENTRIES, player_id))


def withdraw(backend: Backend, caller_id: str, tournament_id: str, player_id: str) -> None:
    """One who withdraws themselves also leaves their table, so that nobody waits for them.

    An organiser's withdrawal of another leaves the table alone, or it could be used to win a rated game.
    """

    def withdrawn(tournament: Tournament, club: Club) -> Tournament:
        if caller_id != player_id:
            club.require_organiser(caller_id)
        return entering.withdraw(tournament, player_id)

    tournament = _change(backend, caller_id, tournament_id, withdrawn)
    for game_id, table in tournament.open_tables.items():
        if caller_id == player_id and player_id in tournament.seated_at(table):
            unseat(backend, player_id, game_id)
    run_briefly(backend, tournament_id)


def start(backend: Backend, organiser_id: str, tournament_id: str) -> None:
    def started(tournament: Tournament, club: Club) -> Tournament:
        club.require_organiser(organiser_id)
        return rounds.start(entering.keeping(tournament, club.members), backend.moment())

    _change(backend, organiser_id, tournament_id, started)
    run_briefly(backend, tournament_id)


def cancel(backend: Backend, organiser_id: str, tournament_id: str) -> None:
    def cancelled(tournament: Tournament, club: Club) -> Tournament:
        club.require_organiser(organiser_id)
        return rounds.cancel(entering.keeping(tournament, club.members), backend.clock())

    _change(backend, organiser_id, tournament_id, cancelled)


def rule(backend: Backend, organiser_id: str, tournament_id: str, game_id: str, winner_id: str | None) -> None:
    """Awards a table, or without a winner voids it."""
    _save_ruling(backend, organiser_id, tournament_id, game_id, winner_id)
    run_briefly(backend, tournament_id)


@retried
def _save_ruling(backend: Backend, organiser_id: str, tournament_id: str, game_id: str, winner_id: str | None) -> None:
    """Calls off the table's game in the same write. A rated one is played on, since no organiser decides ratings."""
    stored, club = _load(backend, organiser_id, tournament_id)
    club.club.require_organiser(organiser_id)
    ruled = rounds.rule(stored.tournament, game_id, winner_id, organiser_id)
    if ruled == stored.tournament:
        return
    dealt = find_game(backend.store, game_id)
    if dealt is None:
        _save(backend, stored, ruled, club.unchanged(), Check(keys.game(game_id), ABSENT))
    elif dealt.game.is_over or dealt.game.settings.rated:
        _save(backend, stored, ruled, club.unchanged())
    else:
        called_off = call_off(dealt.game, "organiser", backend.moment())
        save(backend, dealt, called_off, *stored.changed_to(ruled, backend.clock()), club.unchanged())


@retried
def _change(
    backend: Backend, player_id: str, tournament_id: str, change: Callable[[Tournament, Club], Tournament]
) -> Tournament:
    stored, club = _load(backend, player_id, tournament_id)
    changed = change(stored.tournament, club.club)
    if changed != stored.tournament:
        _save(backend, stored, changed, club.unchanged())
    return changed


def _save(backend: Backend, before: StoredTournament, tournament: Tournament, *alongside: Write) -> None:
    """The timer is set to now, so that the sweep does what follows if this request is cut off."""
    backend.store.write(*before.changed_to(tournament, backend.clock()), *alongside)


def _load(backend: Backend, player_id: str, tournament_id: str) -> tuple[StoredTournament, StoredClub]:
    stored = find_tournament(backend.store, tournament_id)
    club = find_club(backend.store, stored.tournament.club_id) if stored else None
    if stored is None or club is None or player_id not in club.club.members:
        raise no_such_tournament()
    return stored, club
