"""Clubs, their codes, and each member's own record of belonging, which are all written together."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chalicelib.clubs.club import Club, Membership, no_such_club
from chalicelib.common.ids import is_id
from chalicelib.storage import keys
from chalicelib.storage.codec.layout import Layout
from chalicelib.storage.codec.packing import MARK, pack, unpack
from chalicelib.storage.store import ABSENT, Check, Delete, Item, Key, Put, Store, Write, each_item

CLUB = Layout(Club, "id name join_code created_at fingerprint members organisers removed departed")
_MEMBERSHIP = Layout(Membership, "joined_at played won points")


class StoredClub(NamedTuple):
    club: Club
    revision: int = ABSENT

    def changed_to(self, club: Club, now: int) -> list[Write]:
        """Returns the writes for the record, its code and its members. A club without members is removed.

        Its id is kept, so that neither a restore nor a late copy of the request that made it brings it back.
        """
        old, key = self.club, keys.club(club.id)
        writes: list[Write] = []
        for player_id in sorted(set(club.members) - set(old.members)):
            writes.append(StoredMembership(keys.membership(player_id, club.id)).replaced_by(Membership(now)))
        for player_id in sorted(set(old.members) - set(club.members)):
            writes += [Delete(keys.membership(player_id, club.id)), Delete(keys.last_read(key.partition, player_id))]
        old_code, code = keys.club_code(old.join_code), keys.club_code(club.join_code)
        if not club.members:
            remains = Put(Item(keys.club_remains(club.id), MARK, wake_at=now))
            return [
                Delete(key, self.revision),
                Delete(old_code),
                remains,
                Put(Item(keys.ended_club(club.id), MARK)),
                *writes,
            ]
        if self.revision == ABSENT:
            writes += [Put(Item(code, pack((club.id,))), ABSENT), Check(keys.ended_club(club.id), ABSENT)]
        elif code != old_code:
            writes += [Put(Item(code, pack((club.id,))), ABSENT), Delete(old_code)]
        return [Put(Item(key, CLUB.pack(club), self.revision + 1), self.revision), *writes]

    def unchanged(self) -> Check:
        return Check(keys.club(self.club.id), self.revision)


class StoredMembership(NamedTuple):
    key: Key
    membership: Membership = Membership(0)
    revision: int = ABSENT

    def replaced_by(self, membership: Membership) -> Put:
        return Put(Item(self.key, _MEMBERSHIP.pack(membership), self.revision + 1), self.revision)

    def unchanged(self) -> Check:
        """A member's writes check this rather than the club, since transactions that share a record conflict."""
        return Check(self.key, self.revision)


def find_club(store: Store, club_id: str) -> StoredClub | None:
    item = store.get(keys.club(club_id)) if is_id(club_id) else None
    return StoredClub(CLUB.unpack(item.data), item.revision) if item else None


def has_ended(store: Store, club_id: str) -> bool:
    return store.get(keys.ended_club(club_id)) is not None


def load_club(store: Store, club_id: str) -> StoredClub:
    stored = find_club(store, club_id)
    if stored is None:
        raise no_such_club()
    return stored


def load_clubs(store: Store, club_ids: Iterable[str]) -> list[Club]:
    return [CLUB.unpack(item.data) for item in store.get_many(list(map(keys.club, club_ids))).values()]


def members_of(store: Store, club_id: str) -> tuple[str, ...]:
    return stored.club.members if (stored := find_club(store, club_id)) else ()


def club_id_for_code(store: Store, code: str) -> str | None:
    item = store.get(keys.club_code(code))
    return unpack(item.data)[0] if item else None


def load_memberships(store: Store, club_id: str, player_ids: Iterable[str]) -> dict[str, StoredMembership]:
    """Returns the records of those who are members, by player id."""
    items = store.get_many([keys.membership(each, club_id) for each in player_ids if is_id(each) and is_id(club_id)])
    return {keys.last_part(key.partition): _read_membership(item) for key, item in items.items()}


def load_membership(store: Store, club_id: str, player_id: str) -> StoredMembership:
    stored = load_memberships(store, club_id, [player_id]).get(player_id)
    if stored is None:
        raise no_such_club()
    return stored


def each_membership(store: Store, player_id: str) -> Iterator[tuple[str, Membership]]:
    """Yields the id of each of the player's clubs, with their record there."""
    prefix = keys.membership.prefix
    for item in each_item(store, keys.player(player_id).partition, prefix, prefix + keys.LAST):
        yield keys.last_part(item.key.sort), _read_membership(item).membership


def _read_membership(item: Item) -> StoredMembership:
    return StoredMembership(item.key, _MEMBERSHIP.unpack(item.data), item.revision)
