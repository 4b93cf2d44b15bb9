"""Guests, who a token belongs to, and the load, decide and save that every change to a player goes through."""

from collections.abc import Callable, Sequence
from hmac import compare_digest

from chalicelib.accounts.players import Device, Player
from chalicelib.accounts.tokens import new_token, owner_of, token_hash, unknown_token
from chalicelib.common import telemetry
from chalicelib.common.ids import new_id
from chalicelib.notify.deliveries import Delivery
from chalicelib.service.backend import Backend
from chalicelib.service.connections import try_to_queue
from chalicelib.storage import keys
from chalicelib.storage.players import StoredPlayer, find_player, holder_of


def create_guest(backend: Backend, name: str) -> tuple[Player, str]:
    """Returns the player and their token, which is never shown again."""
    player_id = new_id(backend.rng)
    device, token = new_device(backend, player_id)
    player = Player(player_id, name, device.created_at, (device,))
    # The id is fresh, so the write needs no condition, and boto3 may safely repeat it.
    backend.store.write(StoredPlayer(player).replaced_by(player)._replace(if_revision=None))
    return player, token


def new_device(backend: Backend, player_id: str, name: str | None = None) -> tuple[Device, str]:
    token = new_token("player", player_id, backend.rng)
    return Device(new_id(backend.rng), token_hash(token), backend.clock(), name), token


def authenticate(backend: Backend, token: str) -> tuple[StoredPlayer, Device]:
    stored, presented = load_player(backend, owner_of("player", token)), token_hash(token)
    for device in stored.player.devices:
        if compare_digest(device.token_hash, presented):
            return stored, device
    raise unknown_token()


def load_player(backend: Backend, player_id: str) -> StoredPlayer:
    stored = find_player(backend.store, player_id)
    if stored is None or stored.player.deleted_at is not None:
        raise unknown_token()
    return stored


def update_player(backend: Backend, player_id: str, decide: Callable[[Player], Player]) -> Player:
    """`decide` must leave alone a player who already shows its change."""

    def decide_if_living(player: Player) -> Player:
        if player.deleted_at is not None:
            raise unknown_token()
        return decide(player)

    player = update_record(backend, player_id, decide_if_living)
    if player is None:
        raise unknown_token()
    return player


def update_record(backend: Backend, player_id: str, decide: Callable[[Player], Player]) -> Player | None:
    """As `update_player`, but also for one who is being erased. None if there is no such player."""
    # Every state seen is kept, since after a lost reply the last one no longer shows what the write dropped.
    seen: list[Player] = []

    def attempt() -> Player | None:
        stored = find_player(backend.store, player_id)
        if stored is None:
            return None
        seen.append(stored.player)
        player = decide(stored.player)
        if player != stored.player:
            backend.store.write(*stored.changed_to(player))
        return player

    player = backend.retrying(attempt)
    if player is not None:
        release_what_was_dropped(backend, seen, player)
    return player


def rename(backend: Backend, player_id: str, name: str) -> Player:
    """Tables at which the player already sits keep the old name: changing them would make others' moves stale."""
    return update_player(backend, player_id, lambda player: player._replace(name=name))


def release_what_was_dropped(backend: Backend, earlier: Sequence[Player], player: Player) -> None:
    """Hangs up the sockets, and deletes the SNS endpoints, that an earlier state of the player had and this lacks."""
    now = backend.clock()
    sockets = {socket for each in earlier for socket in each.sockets if now < socket.expires_at} - set(player.sockets)
    try_to_queue(backend, [Delivery("hang_up", socket.connection_id) for socket in sorted(sockets, key=str)])
    addresses = {address.digest: address for each in earlier for address in each.push_addresses}
    for digest in addresses.keys() - {address.digest for address in player.push_addresses}:
        try:
            # A token has one endpoint, which its next holder shares.
            if "push" in backend.channels.features and holder_of(backend.store, keys.push_token(digest)) is None:
                backend.channels.push.unregister(addresses[digest].endpoint_arn)
        except Exception as failure:
            telemetry.report("Errors", failure)


def delete_account(backend: Backend, player_id: str) -> None:
    def decide(player: Player) -> Player:
        if player.deleted_at is not None:
            return player
        # The identities are let go now, so that signing in again at once makes a new player.
        return player._replace(deleted_at=backend.clock(), identities=(), transfer_code=None, sockets=())

    update_record(backend, player_id, decide)
