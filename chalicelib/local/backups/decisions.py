"""Carries over to a restored copy what was decided after the backup about who may get in.

The store that is replaced may be unrelated, older or damaged. So what it lacks proves nothing: a decision is read only
from the mark of an erasure, or from a record that is later than the backup's. Carrying a decision over keeps that
evidence, so a restore can be run again on what it has half written.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.accounts.players import Player
from chalicelib.local.backups.scratch import PAGE, batches, every_item, is_newer, put_all
from chalicelib.service.backend import Backend
from chalicelib.service.operator import moderation as operator
from chalicelib.service.records.kind import Decisions
from chalicelib.service.records.registry import kind_of
from chalicelib.storage import keys
from chalicelib.storage.codec.packing import UnknownFormat
from chalicelib.storage.players import StoredPlayer, claims_of, find_player, holder_of
from chalicelib.storage.store import Delete, Item, Key, StoreUnavailable, Write

Reading: TypeAlias = Literal["read", "partly_read", "unreadable", "unrelated", "empty", "ignored"]
CLOCK_SKEW = 60 * 1000
"""The server's clock may differ by this much from that of the machine which took the backup."""


class CarriedOver(NamedTuple):
    replaced_store: Reading
    counts: Counter[str]
    unknown_players: list[str]
    """The backup's players of whom a related store has no trace. An earlier release may have erased them."""


def carry_over(copy: Backend, replaced: Iterable[Item | None], taken_at: int) -> CarriedOver:
    """In `replaced`, None stands for what could not be read. Raises UnknownFormat."""
    reader = _Reader(Decisions(copy))
    for item in replaced:
        reader.read(item)
    if not reader.is_related:
        return CarriedOver(reader.reading, Counter(), [])
    backed_up = (
        keys.last_part(item.key.partition) for item in every_item(copy.store) if item.key.sort == keys.PLAYER_SORT
    )
    unknown = [player_id for player_id in backed_up if player_id not in reader.known_players]
    decisions = reader.decisions
    put_all(copy.store, decisions.records)
    PlayerDecisions(decisions, taken_at).apply(is_evidence_whole=not reader.has_gaps)
    for step in decisions.last_steps:
        with unless_damaged():
            step()
    return CarriedOver(reader.reading, +decisions.counts, unknown)


class _Reader:
    """Hands each record of the replaced store to its kind, and works out whether the backup is of that store."""

    def __init__(self, decisions: Decisions) -> None:
        self.decisions = decisions
        self.known_players: set[str] = set()
        self.is_related = self.has_gaps = self._has_accounts = False

    @property
    def reading(self) -> Reading:
        if self.has_gaps:
            return "partly_read" if self.is_related else "unreadable"
        return "read" if self.is_related else "unrelated" if self._has_accounts else "empty"

    def read(self, item: Item | None) -> None:
        if item is None:
            self.has_gaps = True
            return
        if is_newer(item):
            raise UnknownFormat
        try:
            self._compare_accounts(item.key)
            if callable(step := kind_of(item.key).restore):
                step(self.decisions, item)
        except StoreUnavailable:
            raise
        except Exception:
            self.has_gaps = True

    def _compare_accounts(self, key: Key) -> None:
        store, player_id = self.decisions.copy.store, keys.last_part(key.partition)
        if key.partition == keys.APPS:
            self._has_accounts = True
            self.is_related |= store.get(key) is not None
        elif key.sort in (keys.PLAYER_SORT, keys.erased.sort):
            self._has_accounts = True
            if store.get_many([keys.player(player_id), keys.erased(player_id)]):
                self.is_related = True
                self.known_players.add(player_id)


class _Amendment(NamedTuple):
    backed_up: Player | None
    player: Player
    revision: int
    """No lower than in either store, so that a later restore can still tell which record is the later."""


class PlayerDecisions:
    def __init__(self, decisions: Decisions, taken_at: int) -> None:
        self._copy, self._taken_at, self._counts = decisions.copy, taken_at, decisions.counts
        self._replaced, self._erased = decisions.players, decisions.erased_ids

    def apply(self, *, is_evidence_whole: bool) -> None:
        amendments = []
        for player_id in sorted(self._erased | self._replaced.keys()):
            with unless_damaged():
                if amendment := self._amendment(player_id, is_evidence_whole):
                    amendments.append(amendment)
                    self._counts.update(_differences(amendment.backed_up, amendment.player))
                    self._change_ban(amendment)
        # A claim may have passed from one player to another, so all are given up before any is taken.
        for make_writes in (self._releasing, self._saving):
            for writes in batches((write for each in amendments for write in make_writes(each)), PAGE):
                self._copy.store.write(*writes)
        for amendment in amendments:
            with unless_damaged():
                self._finish(amendment)

    def _amendment(self, player_id: str, is_evidence_whole: bool) -> _Amendment | None:
        backed_up, replaced = find_player(self._copy.store, player_id), self._replaced.get(player_id)
        if backed_up is None:
            # One who joined after the backup is kept only so that their deletion or their ban stands.
            return replaced and _Amendment(None, replaced.player._replace(sockets=()), replaced.revision)
        player = _merged(backed_up, replaced, self._taken_at) if replaced else backed_up.player
        if player_id in self._erased:
            # Its push addresses were given up then, and may be somebody else's now.
            player = _deleted(player, self._copy.clock())._replace(devices=())
            if replaced is None and is_evidence_whole:
                player = player._replace(banned_at=None)  # An erasure keeps the record of one who is banned.
        amended = StoredPlayer(player, max(backed_up.revision, replaced.revision if replaced else 0))
        return None if amended == backed_up else _Amendment(backed_up.player, *amended)

    def _change_ban(self, amendment: _Amendment) -> None:
        """The operator's own use case does it, since the leaderboards must change too."""
        backed_up, player, _ = amendment
        if backed_up and (backed_up.banned_at is None) != (player.banned_at is None):
            operator.set_banned(self._copy, player.id, player.banned_at is not None)

    def _releasing(self, amendment: _Amendment) -> list[Write]:
        return [Delete(key) for key in claims_of(amendment.backed_up, 0)] if amendment.backed_up else []

    def _saving(self, amendment: _Amendment) -> list[Write]:
        player = self._without_others_claims(amendment.player)
        bare = StoredPlayer(Player(player.id, player.name, player.created_at), amendment.revision - 1)
        return [write._replace(if_revision=None) for write in bare.changed_to(player)]  # type: ignore[arg-type]

    def _without_others_claims(self, player: Player) -> Player:
        """The backup may give one to a player whom the replaced store never had."""
        store = self._copy.store
        for identity in player.identities:
            if holder_of(store, keys.identity(identity.digest)):
                player = player.without_identity(identity.provider)
        for address in player.push_addresses:
            if holder_of(store, keys.push_token(address.digest)):
                player = player.without_push_token(address.digest)
        if player.app_login and holder_of(store, keys.identity(player.app_login)):
            player = player._replace(former_logins=player.logins, external_id=None)
        return player

    def _finish(self, amendment: _Amendment) -> None:
        """Does in the restored games what was done in those that are replaced."""
        backed_up, player, _ = amendment
        if player.deleted_at is not None:
            list(operator.erase_from_games(self._copy, player.id))
            if not player.sns_addresses:  # Only the server can remove those from SNS, so its sweep does the rest.
                operator.erase_the_rest(self._copy, player.id)
        elif backed_up and backed_up.is_active and not player.is_active:
            list(operator.take_out_of_games(self._copy, player.id))
        elif backed_up and not backed_up.is_active and player.is_active:
            list(operator.restore_name(self._copy, player))


@contextmanager
def unless_damaged() -> Iterator[None]:
    """A record that is damaged in the backup is restored as it is, and must not stop the restore."""
    try:
        yield
    except StoreUnavailable:
        raise
    except Exception:
        pass


def _merged(backed_up: StoredPlayer, replaced: StoredPlayer, taken_at: int) -> Player:
    old, new = backed_up.player, replaced.player
    if new.created_at < old.created_at:
        return old  # Releases before format 3 gave the id of an app's deleted player to the next one.
    if new.deleted_at is not None or new.created_at > old.created_at:
        logins = tuple(dict.fromkeys((*old.logins, *new.logins)))
        gone = old._replace(
            former_logins=logins, banned_at=new.banned_at, devices=new.devices if new.deleted_at else ()
        )
        return _deleted(gone, new.deleted_at or new.created_at)
    if old.deleted_at is None and replaced.revision > backed_up.revision and _can_follow(old, new, taken_at):
        # A new transfer code is left out, since the note of the app that made it would not come with it.
        code = old.transfer_code if old.transfer_code == new.transfer_code else None
        return new._replace(name=old.name, sockets=(), transfer_code=code)
    return old.banned(new.banned_at) if new.banned_at and new.banned_at >= taken_at else old


def _can_follow(old: Player, new: Player, taken_at: int) -> bool:
    """Returns False if `new` still has a way in that had ended before the backup, as an old copy still in use has."""
    devices = [device.created_at for device in new.devices if not old.find_device(device.id)]
    identities = [identity.linked_at for identity in new.identities if identity not in old.identities]
    new_keys = [key.created_at for key in [new.recovery_key] if key and key != old.recovery_key]
    return all(made_at >= taken_at - CLOCK_SKEW for made_at in (*devices, *identities, *new_keys))


def _deleted(player: Player, at: int) -> Player:
    return player.deleted(player.deleted_at or at)


def _differences(old: Player | None, new: Player) -> dict[str, int]:
    was_banned, is_banned = bool(old and old.banned_at), bool(new.banned_at)
    bans = {"bans": int(is_banned > was_banned), "bans_lifted": int(was_banned > is_banned)}
    if old is None or old.deleted_at is not None:
        return bans
    if new.deleted_at is not None:
        return bans | {"accounts_deleted": 1}
    return bans | {
        "devices_signed_out": sum(not new.find_device(device.id) for device in old.devices),
        "devices_signed_in": sum(not old.find_device(device.id) for device in new.devices),
        "identities_unlinked": sum(not new.find_identity(identity.digest) for identity in old.identities),
        "identities_linked": sum(not old.find_identity(identity.digest) for identity in new.identities),
        "transfer_codes_ended": int(old.transfer_code != new.transfer_code),
        "recovery_keys_changed": int(old.recovery_key != new.recovery_key),
    }
