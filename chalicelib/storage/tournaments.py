"""Tournaments. Each is one record, with an entry in its club's list. Its timer is set while it is being played."""

from typing import Any, NamedTuple

from chalicelib.clubs.tournament import Entrant, Round, Table, Tournament
from chalicelib.common.ids import is_id
from chalicelib.rummy.rules import Rules
from chalicelib.storage import keys
from chalicelib.storage.codec.games import SETTINGS
from chalicelib.storage.codec.layout import Each, Layout
from chalicelib.storage.codec.packing import MARK
from chalicelib.storage.codec.rounds import read_rules, write_rules
from chalicelib.storage.store import ABSENT, Check, Delete, Item, Key, Put, Store, Write, positions_before


class _RulesAfterTheirVariant:
    is_stored_as_is = False

    def write(self, rules: Rules) -> Any:
        return rules.variant, write_rules(rules)

    def read(self, stored: Any) -> Rules:
        return read_rules(*stored)


_TABLE = Layout(Table, "entrants status ranks scores", added=["ruled_by"])
_TOURNAMENT = Layout(
    Tournament,
    "id club_id name format rules settings round_count round_seconds created_at fingerprint status entrants "
    "partner_requests rounds ended_at",
    nested={
        "rules": _RulesAfterTheirVariant(),
        "settings": SETTINGS,
        "entrants": Each(Layout(Entrant, "player_ids is_withdrawn")),
        "rounds": Each(Layout(Round, "tables byes", nested={"tables": Each(_TABLE)})),
    },
)


class StoredTournament(NamedTuple):
    tournament: Tournament
    revision: int = ABSENT
    wake_at: int | None = None

    @property
    def entry(self) -> Key:
        return keys.club_tournament(self.tournament.club_id, self.tournament.created_at, self.tournament.id)

    def changed_to(self, tournament: Tournament, wake_at: int | None) -> list[Write]:
        wake_at = wake_at if tournament.status == "playing" else None
        item = Item(keys.tournament(tournament.id), _TOURNAMENT.pack(tournament), self.revision + 1, wake_at)
        return [Put(item, self.revision), *([Put(Item(self.entry, MARK))] if self.revision == ABSENT else [])]

    def removal(self) -> list[Write]:
        return [Delete(keys.tournament(self.tournament.id), self.revision), Delete(self.entry)]

    def unchanged(self) -> Check:
        return Check(keys.tournament(self.tournament.id), self.revision)


def read_stored_tournament(item: Item) -> StoredTournament:
    return StoredTournament(_TOURNAMENT.unpack(item.data), item.revision, item.wake_at)


def find_tournament(store: Store, tournament_id: str) -> StoredTournament | None:
    item = store.get(keys.tournament(tournament_id)) if is_id(tournament_id) else None
    return read_stored_tournament(item) if item else None


def tournaments_before(
    store: Store, club_id: str, before: str | None, limit: int
) -> tuple[list[Tournament], str | None]:
    """Returns a page of a club's tournaments, newest first, and the position of the next."""
    positions = positions_before(store, keys.club(club_id).partition, keys.club_tournament.prefix, before, limit + 1)
    wanted = [keys.tournament(keys.last_part(each)) for each in positions[:limit]]
    items = store.get_many(wanted)
    page = [read_stored_tournament(items[key]).tournament for key in wanted if key in items]
    return page, positions[limit - 1] if len(positions) > limit else None
