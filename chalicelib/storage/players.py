"""Player records. A player's token hashes are inside the record, so that authenticating is one read.

An identity, an external id, a push token, a transfer code or a recovery key leads to its player through an item of its
own, a claim. Claims change in the same transaction as the record, so that each has one holder and none outlives its
player. The claim of an external id is a copy of the whole record, so that acting as an app's player is one read too. An
app's list of its players is made of claims as well.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from chalicelib.accounts.players import (
    Browser,
    ChatAddress,
    Device,
    Identity,
    Player,
    PushAddress,
    RecoveryKey,
    Socket,
    TransferCode,
)
from chalicelib.common.ids import id_from, is_id
from chalicelib.storage import keys
from chalicelib.storage.codec.layout import Each, Layout
from chalicelib.storage.codec.packing import MARK, pack, unpack
from chalicelib.storage.store import ABSENT, Check, Delete, Item, Key, Put, Store, Write

_PUSH_ADDRESS = Layout(
    PushAddress,
    "platform digest endpoint types",
    added=["browser"],
    nested={"browser": Layout(Browser, "p256dh auth language page_url")},
)
PLAYER = Layout(
    Player,
    "id name created_at devices deleted_at identities transfer_code sockets app_id external_id",
    added=["banned_at", "former_logins", "seen_at", "recovery_key", "chat"],
    nested={
        "devices": Each(Layout(Device, "id token_hash created_at name push", nested={"push": _PUSH_ADDRESS})),
        "identities": Each(Layout(Identity, "provider digest linked_at")),
        "transfer_code": Layout(TransferCode, "digest expires_at"),
        "recovery_key": Layout(RecoveryKey, "digest created_at device_id"),
        "chat": Layout(ChatAddress, "url format language page_url device_id"),
        "sockets": Each(Layout(Socket, "connection_id device_id expires_at")),
    },
)


class StoredPlayer(NamedTuple):
    player: Player
    revision: int = ABSENT

    def created(self) -> Put:
        """The record of a new player who has no claims. The id is fresh, so the write may safely be repeated."""
        return Put(_record(self.player, self.revision + 1))

    def changed_to(self, player: Player) -> list[Write]:
        """Returns the writes for the record, its claims, the marks of its ban and the connections that it ends."""
        return [Put(_record(player, self.revision + 1), self.revision), *self._changes_beside(player)]

    def erased(self, residue: Player | None) -> list[Write]:
        """Returns the last writes of an erasure, whose mark keeps a restore from bringing the player back."""
        mark = Put(Item(keys.erased(self.player.id), MARK))
        if residue is None:
            claims = claims_of(self.player, self.revision)
            return [Delete(keys.player(self.player.id), self.revision), *map(Delete, claims), mark]
        at_rest = _record(residue, self.revision + 1)._replace(wake_at=None)
        return [Put(at_rest, self.revision), *self._changes_beside(residue), mark]

    def unchanged(self) -> Check:
        return Check(keys.player(self.player.id), self.revision)

    def _changes_beside(self, player: Player) -> list[Write]:
        held = claims_of(self.player, self.revision) if self.revision != ABSENT else {}
        wanted = claims_of(player, self.revision + 1)
        ended = [each.connection_id for each in self.player.sockets if each not in player.sockets]
        lifted = ban_marks(self.player) if player.banned_at is None else []
        return [
            *(Put(claim, None if key in held else ABSENT) for key, claim in wanted.items() if claim != held.get(key)),
            *(Delete(key) for key in held if key not in wanted),
            *(Delete(keys.connection(connection_id)) for connection_id in ended),
            *map(Put, ban_marks(player)),
            *(Delete(mark.key) for mark in lifted),
        ]


def read_stored_player(item: Item) -> StoredPlayer:
    return StoredPlayer(PLAYER.unpack(item.data), item.revision)


def find_player(store: Store, player_id: str) -> StoredPlayer | None:
    item = store.get(keys.player(player_id))
    return read_stored_player(item) if item else None


def is_deleted(store: Store, player_id: str) -> bool:
    stored = find_player(store, player_id)
    return stored is None or stored.player.deleted_at is not None


def load_living(store: Store, player_ids: Iterable[str], *, banned_too: bool = False) -> dict[str, StoredPlayer]:
    """Returns the players by id, without those who are unknown, deleted or banned."""
    items = store.get_many([keys.player(player_id) for player_id in player_ids if is_id(player_id)])
    found = [stored for stored in map(read_stored_player, items.values()) if stored.player.deleted_at is None]
    return {stored.player.id: stored for stored in found if banned_too or stored.player.is_active}


def living_players(store: Store, player_ids: Iterable[str]) -> dict[str, Player]:
    return {player_id: stored.player for player_id, stored in load_living(store, player_ids).items()}


def app_player_keys(login: bytes) -> tuple[Key, Key]:
    """Where an app's player can be found: in their claim, or under the id that earlier releases derived."""
    return keys.identity(login), keys.player(id_from(login))


def app_player_in(items: Mapping[Key, Item], login: bytes) -> StoredPlayer | None:
    """Picks the player out of a batch that asked for `app_player_keys`. None if they are unknown or deleted."""
    found = (read_stored_player(items[key]) for key in app_player_keys(login) if key in items)
    return next((stored for stored in found if stored.player.deleted_at is None), None)


def holder_of(store: Store, claim: Key) -> str | None:
    """Every claim, and the mark of a ban, begins with its player's id."""
    item = store.get(claim)
    return unpack(item.data)[0] if item else None


def claims_of(player: Player, revision: int) -> dict[Key, Item]:
    holder = pack((player.id,))
    items = [Item(keys.identity(identity.digest), holder) for identity in player.identities]
    items += [Item(keys.push_token(address.digest), holder) for address in player.push_addresses]
    if code := player.transfer_code:
        items.append(Item(keys.transfer_code(code.digest), holder, expires_at=code.expires_at // 1000))
    if key := player.recovery_key:
        items.append(Item(keys.recovery_key(key.digest), holder))
    if (login := player.app_login) and player.id != id_from(login):
        items.append(Item(keys.identity(login), PLAYER.pack(player), revision))
    return {item.key: item for item in (*items, *app_entries(player))}


def app_entries(player: Player) -> list[Item]:
    """Returns the entry in their app's list of players, if they have an app and have not been deleted."""
    if player.app_id is None or player.external_id is None or player.deleted_at is not None:
        return []
    return [Item(keys.app_player(player.app_id, player.created_at, player.id), pack((player.id,)))]


def ban_marks(player: Player) -> list[Item]:
    return [Item(keys.ban(login), pack((player.id,))) for login in player.logins if player.banned_at is not None]


def still_unbanned(login: bytes) -> Check:
    return Check(keys.ban(login), ABSENT)


def _record(player: Player, revision: int) -> Item:
    return Item(keys.player(player.id), PLAYER.pack(player), revision, wake_at=player.deleted_at)
