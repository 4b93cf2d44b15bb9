"""What the declaration of a kind of record must say."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple, TypeAlias

from chalicelib.accounts.players import Player
from chalicelib.games.game import Game
from chalicelib.service.backend import Backend
from chalicelib.storage.keys import Template
from chalicelib.storage.players import StoredPlayer
from chalicelib.storage.store import Delete, Item, Key, Store, Write

AnyTemplate: TypeAlias = Template[*tuple[Any, ...]]


class Skip(NamedTuple):
    """Nothing is done with the record, for this reason."""

    reason: str


class Via(NamedTuple):
    """The step of the kind with this key deals with the record too."""

    key: AnyTemplate


UNRELATED = Skip("It names no player, or no game.")
EXPIRES = Skip("It expires.")
ALONE = Skip("No other record has to agree with it.")
AS_BACKED_UP = Skip("It is restored as the backup has it.")
NOT_RESTORED = Skip("It may have been used up since the backup, so a restore leaves it out.")


class WithGame(NamedTuple):
    """The record leads to a game from another partition. These writes remove it in one transaction with the game."""

    writes: Callable[[Store, Game], Iterable[Write]]


class Afterwards(NamedTuple):
    """The record is in a game's or a club's partition. Once that has gone, it is deleted with these others."""

    others: Callable[[Key], list[Key]] = lambda _: []


class InAccount(NamedTuple):
    """The export has these fields in its `account`."""

    load: Callable[[Backend, str], dict[str, Any]]


class InPages(NamedTuple):
    """A player can have any number, so the export lists them under `field`. `load` is given a page of their keys."""

    field: str
    load: Callable[[Store, str, list[Key]], list[Any]]


class Link(NamedTuple):
    """Says whether a backup's copy of another record agrees with this one. If not, both are read again."""

    key: Key
    holds: bool


@dataclass
class Decisions:
    """What a restore has found in the store that it replaces, and will carry over to the backup's `copy`."""

    copy: Backend
    records: list[Item] = field(default_factory=list)
    players: dict[str, StoredPlayer] = field(default_factory=dict)
    erased_ids: set[str] = field(default_factory=set)
    last_steps: list[Callable[[], None]] = field(default_factory=list)
    """These run once the records and the players have been carried over."""
    counts: Counter[str] = field(default_factory=Counter)

    def keep_if_later(self, item: Item) -> Item | None:
        """Carries the record over if the backup has an earlier revision of it, and then returns that one."""
        backed_up = self.copy.store.get(item.key)
        if backed_up is None or backed_up.revision >= item.revision:
            return None
        self.records.append(item)
        return backed_up


@dataclass(frozen=True, eq=False)
class Kind:
    keys: list[AnyTemplate]
    _: KW_ONLY
    erase: Callable[[Backend, Player, Key], list[Write]] | Via | Skip
    """When an account is deleted, this is called for each record in the player's partition. It returns the writes
    that delete the record, having first dealt with whatever the record leads to."""
    remove: WithGame | Afterwards | Via | Skip
    """This says what happens to the record when its game or its club is removed."""
    export: InAccount | InPages | Via | Skip
    links: Callable[[Store, Item], Iterable[Link]] | Via | Skip
    """A backup of DynamoDB is no snapshot. This checks the record against those that are written with it."""
    restore: Callable[[Decisions, Item], None] | Via | Skip
    """This is called for each record of the store that is replaced, to carry over what ended somebody's access."""
    is_credential: bool = False
    """A restore puts such records on hold while it works, since a request begins by reading one."""


def just_delete(_: Backend, __: Player, key: Key) -> list[Write]:
    return [Delete(key)]


def present(copy: Store, wanted: Iterable[Key]) -> list[Link]:
    """Returns links that hold for as long as the copy has those records."""
    found = copy.get_many(wanted := list(wanted))
    return [Link(key, key in found) for key in wanted]
