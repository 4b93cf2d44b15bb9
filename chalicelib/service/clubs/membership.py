"""Making a club, joining and leaving it, and what its organisers decide."""

from collections.abc import Callable

from chalicelib.clubs.club import Club, no_club_with_code, no_such_club, no_such_member
from chalicelib.common.ids import is_id, new_code
from chalicelib.common.refusals import Refusal, key_reused
from chalicelib.service import limits
from chalicelib.service.accounts.players import require_allowed_name
from chalicelib.service.backend import Backend, retried
from chalicelib.storage.clubs import StoredClub, club_id_for_code, each_membership, find_club, has_ended, load_club
from chalicelib.storage.codec.fingerprints import club_fingerprint
from chalicelib.storage.store import Write

MOST_CLUBS = 20
"""The home screen reads each of a player's clubs for its unread count."""


@retried
def create_club(backend: Backend, player_id: str, club_id: str, name: str) -> Club:
    """A repeat of the request must bring the same `club_id`."""
    fingerprint = club_fingerprint(name)
    if earlier := find_club(backend.store, club_id):
        earlier.club.require_member(player_id)
        if earlier.club.fingerprint != fingerprint:
            raise key_reused()
        return earlier.club
    if has_ended(backend.store, club_id):
        raise no_such_club()
    require_allowed_name(backend, name)
    empty = StoredClub(Club(club_id, name, new_code(backend.rng), backend.clock(), fingerprint))
    return _admit(backend, empty, player_id)


@retried
def join(backend: Backend, player_id: str, code: str) -> Club:
    club_id = club_id_for_code(backend.store, code)
    stored = find_club(backend.store, club_id) if club_id else None
    if stored is None or stored.club.join_code != code:
        raise no_club_with_code()
    return stored.club if player_id in stored.club.members else _admit(backend, stored, player_id)


@retried
def leave(backend: Backend, player_id: str, club_id: str) -> None:
    stored = load_club(backend.store, club_id)
    if player_id not in stored.club.departed:
        stored.club.require_member(player_id)
        save_club(backend, stored, stored.club.left_by(player_id))


def rename(backend: Backend, organiser_id: str, club_id: str, name: str) -> Club:
    def renamed(club: Club) -> Club:
        require_allowed_name(backend, name)
        return club._replace(name=name)

    return _as_organiser(backend, organiser_id, club_id, renamed)


def replace_code(backend: Backend, organiser_id: str, club_id: str) -> Club:
    return _as_organiser(backend, organiser_id, club_id, lambda club: club.with_code(new_code(backend.rng)))


def remove_member(backend: Backend, organiser_id: str, club_id: str, player_id: str) -> None:
    """An organiser who names themselves leaves."""
    if player_id == organiser_id:
        leave(backend, player_id, club_id)
    elif is_id(player_id):
        _as_organiser(backend, organiser_id, club_id, lambda club: club.removing(player_id))
    else:
        raise no_such_member()


def appoint(backend: Backend, organiser_id: str, club_id: str, player_id: str) -> Club:
    return _as_organiser(backend, organiser_id, club_id, lambda club: club.with_organiser(player_id))


@retried
def dismiss(backend: Backend, organiser_id: str, club_id: str, player_id: str) -> Club:
    """Whoever has stepped down is no organiser any more, and must still be able to send that again."""
    stored = load_club(backend.store, club_id)
    (stored.club.require_member if player_id == organiser_id else stored.club.require_organiser)(organiser_id)
    return save_club(backend, stored, stored.club.without_organiser(player_id))


def leave_every_club(backend: Backend, player_id: str) -> None:
    """Takes a banned player out of their clubs."""
    for club_id, _ in list(each_membership(backend.store, player_id)):
        drop_member(backend, player_id, club_id)


@retried
def drop_member(backend: Backend, player_id: str, club_id: str) -> None:
    """Takes a deleted or banned player out of a club, and leaves no trace of them in it."""
    if stored := find_club(backend.store, club_id):
        save_club(backend, stored, stored.club.without(player_id))


def save_club(backend: Backend, before: StoredClub, club: Club, *alongside: Write) -> Club:
    """Commits the club if it has changed, or raises Conflict."""
    if club != before.club:
        backend.store.write(*before.changed_to(club, backend.clock()), *alongside)
    return club


def _admit(backend: Backend, stored: StoredClub, player_id: str) -> Club:
    """The counter is read first, so that two requests cannot both take a player's last place."""
    club, charge = stored.club.joined_by(player_id), limits.charge(backend, limits.CLUB_ENTRIES, player_id)
    if sum(club_id != club.id for club_id, _ in each_membership(backend.store, player_id)) >= MOST_CLUBS:
        raise Refusal("too_many_clubs", f"You are in {MOST_CLUBS} clubs. Leave one first.", limit=MOST_CLUBS)
    return save_club(backend, stored, club, charge)


@retried
def _as_organiser(backend: Backend, organiser_id: str, club_id: str, change: Callable[[Club], Club]) -> Club:
    stored = load_club(backend.store, club_id)
    stored.club.require_organiser(organiser_id)
    return save_club(backend, stored, change(stored.club))
