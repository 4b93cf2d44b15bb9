"""Every kind of record, and the way to find a key's kind."""

import re
from functools import partial

from chalicelib.service.records import accounts, clubs, games, people
from chalicelib.service.records.kind import ALONE, AS_BACKED_UP, NOT_RESTORED, UNRELATED, Decisions, Kind, Skip
from chalicelib.storage import keys
from chalicelib.storage.store import Item, Key

_SHORT_LIVED = Skip("It goes once it is delivered or given up.")
_of_server = partial(Kind, erase=UNRELATED, remove=UNRELATED, export=UNRELATED, links=ALONE)


def _carry_over_web_push_key(decisions: Decisions, item: Item) -> None:
    """Browsers that subscribed after the backup are carried over with their players, and accept only this key."""
    if decisions.copy.store.get(item.key) is None:
        decisions.records.append(item)


KINDS = (
    *games.KINDS,
    *accounts.KINDS,
    *people.KINDS,
    *clubs.KINDS,
    _of_server([keys.uptime], restore=NOT_RESTORED),
    _of_server([keys.web_push_key], restore=_carry_over_web_push_key),
    _of_server([keys.retention], remove=Skip("It is only a place in a scan."), restore=AS_BACKED_UP),
    _of_server([keys.waiting_webhook], erase=_SHORT_LIVED, remove=_SHORT_LIVED, restore=NOT_RESTORED),
)
UNKNOWN = _of_server([], restore=AS_BACKED_UP)
"""A record that is not ours is backed up as it is, and is deleted with the player or the game that it lies under."""


def _pattern(kind: Kind) -> str:
    spellings = (re.split(r"{.*?}", f"{key.partition}\n{key.sort}") for key in kind.keys)
    return "|".join(".*".join(map(re.escape, fixed_parts)) for fixed_parts in spellings)


_ANY_KIND = re.compile("|".join(f"({_pattern(kind)})" for kind in KINDS))


def kind_of(key: Key) -> Kind:
    match = _ANY_KIND.fullmatch(f"{key.partition}\n{key.sort}")
    return KINDS[match.lastindex - 1] if match and match.lastindex else UNKNOWN
