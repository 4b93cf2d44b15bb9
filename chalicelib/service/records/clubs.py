"""The kinds of record that hold clubs, their tournaments, and the messages of clubs and games."""

from collections.abc import Iterator
from functools import partial

from chalicelib.accounts.players import Player
from chalicelib.clubs.club import Club
from chalicelib.service.backend import Backend
from chalicelib.service.clubs.membership import drop_member, save_club
from chalicelib.service.clubs.reading import list_clubs
from chalicelib.service.records.kind import (
    ALONE,
    AS_BACKED_UP,
    UNRELATED,
    Afterwards,
    Decisions,
    InAccount,
    InPages,
    Kind,
    Link,
    Skip,
    Via,
    present,
)
from chalicelib.storage import keys, messages
from chalicelib.storage.clubs import CLUB, find_club, members_of
from chalicelib.storage.codec.packing import unpack
from chalicelib.storage.store import Delete, Item, Key, Store, Write
from chalicelib.storage.tournaments import read_stored_tournament

_ID_ONLY = Skip("It has ids, never names.")


def _club_links(copy: Store, item: Item) -> list[Link]:
    club = CLUB.unpack(item.data)
    return present(copy, [keys.club_code(club.join_code), *(keys.membership(each, club.id) for each in club.members)])


def _code_links(copy: Store, item: Item) -> Iterator[Link]:
    stored = find_club(copy, club_id := unpack(item.data)[0])
    yield Link(keys.club(club_id), stored is not None and keys.club_code(stored.club.join_code) == item.key)


def _membership_links(copy: Store, item: Item) -> Iterator[Link]:
    player_id, club_id = map(keys.last_part, item.key)
    yield Link(keys.club(club_id), player_id in members_of(copy, club_id))


def _tournament_links(copy: Store, item: Item) -> list[Link]:
    stored = read_stored_tournament(item)
    in_play = (game_id for game_id, table in stored.tournament.open_tables.items() if table.status == "playing")
    return present(copy, [keys.club(stored.tournament.club_id), stored.entry, *map(keys.game, in_play)])


def _carry_over_club(decisions: Decisions, item: Item) -> None:
    """Whoever has gone or was dismissed since the backup stays so, and a code that was replaced stays ended."""
    backed_up = decisions.copy.store.get(item.key)
    if backed_up is not None and backed_up.revision < item.revision:
        decisions.last_steps.append(partial(_end_access, decisions, CLUB.unpack(item.data)))


def _end_access(decisions: Decisions, later: Club) -> None:
    if (stored := find_club(decisions.copy.store, later.id)) is None:
        return
    before = stored.club
    members = tuple(each for each in before.members if each in later.members)
    organisers = tuple(each for each in later.organisers if each in members) or members[:1]
    club = before._replace(join_code=later.join_code, members=members, organisers=organisers, removed=later.removed)
    save_club(decisions.copy, stored, club)
    decisions.counts["club_memberships_ended"] += len(before.members) - len(members)
    decisions.counts["club_codes_replaced"] += before.join_code != club.join_code


def _ended_links(copy: Store, item: Item) -> Iterator[Link]:
    club_id = keys.last_part(item.key.partition)
    yield Link(keys.club(club_id), find_club(copy, club_id) is None)


def _carry_over_ending(decisions: Decisions, item: Item) -> None:
    decisions.records.append(item)
    if stored := find_club(decisions.copy.store, keys.last_part(item.key.partition)):
        decisions.last_steps.append(partial(_end_access, decisions, stored.club._replace(members=())))


def _erase_membership(backend: Backend, player: Player, key: Key) -> list[Write]:
    drop_member(backend, player.id, keys.last_part(key.sort))
    return [Delete(key)]


def _erase_message(backend: Backend, _: Player, pointer: Key) -> list[Write]:
    item = backend.store.get(pointer)
    return [Delete(pointer), *([Delete(messages.pointed_at(item))] if item else [])]


def _listed_tournament(entry: Key) -> list[Key]:
    return [keys.tournament(keys.last_part(entry.sort))]


_as_backed_up = partial(Kind, restore=AS_BACKED_UP)
_of_nobody = partial(_as_backed_up, erase=UNRELATED, export=UNRELATED)

KINDS = (
    Kind(
        [keys.club],
        erase=Skip("The player's membership takes them out. The id of one who had left or was removed may stay."),
        remove=UNRELATED,
        export=Via(keys.membership),
        links=_club_links,
        restore=_carry_over_club,
    ),
    _of_nobody([keys.club_code], remove=UNRELATED, links=_code_links, restore=Via(keys.club)),
    _of_nobody([keys.ended_club], remove=UNRELATED, links=_ended_links, restore=_carry_over_ending),
    _of_nobody([keys.club_remains], remove=Afterwards(), links=ALONE),
    Kind(
        [keys.membership],
        erase=_erase_membership,
        remove=UNRELATED,
        export=InAccount(lambda backend, player_id: {"clubs": list_clubs(backend, player_id)}),
        links=_membership_links,
        restore=Via(keys.club),
    ),
    _as_backed_up(
        [keys.tournament],
        erase=_ID_ONLY,
        remove=Via(keys.club_tournament),
        export=Skip("The club's own routes have it."),
        links=_tournament_links,
    ),
    _of_nobody(
        [keys.club_tournament],
        remove=Afterwards(_listed_tournament),
        links=lambda copy, item: present(copy, _listed_tournament(item.key)),
    ),
    _as_backed_up(
        [keys.message],
        erase=Via(keys.own_message),
        remove=Afterwards(lambda key: [messages.pointer_to(key)]),
        export=Via(keys.own_message),
        links=lambda copy, item: present(
            copy, [messages.pointer_to(item.key), keys.latest_messages(item.key.partition)]
        ),
    ),
    _as_backed_up(
        [keys.own_message],
        erase=_erase_message,
        remove=Via(keys.message),
        export=InPages("messages", lambda store, _, pointers: messages.messages_at(store, pointers)),
        links=lambda copy, item: present(copy, [messages.pointed_at(item)]),
    ),
    _as_backed_up(
        [keys.latest_messages, keys.last_read], erase=_ID_ONLY, remove=Afterwards(), export=_ID_ONLY, links=ALONE
    ),
)
