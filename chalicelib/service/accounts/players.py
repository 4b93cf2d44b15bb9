"""Who may sign up and under what name, and the save that every change to a player goes through."""

from chalicelib.accounts.players import Device, Player
from chalicelib.accounts.tokens import new_token, token_hash
from chalicelib.common import telemetry
from chalicelib.common.ids import is_id, new_id
from chalicelib.common.refusals import Refusal, invalid_field
from chalicelib.notify.deliveries import Delivery
from chalicelib.service import limits
from chalicelib.service.accounts.authentication import load_even_if_banned
from chalicelib.service.backend import Backend, retried
from chalicelib.service.connections import try_to_queue
from chalicelib.storage import keys
from chalicelib.storage.players import StoredPlayer, find_player, holder_of
from chalicelib.storage.store import Conflict, Write


def create_guest(backend: Backend, name: str, network: str | None = None) -> tuple[Player, str]:
    """Returns the player and their token, which is never shown again."""
    admit_newcomer(backend, name, network)
    player_id = new_id(backend.rng)
    device, token = new_device(backend, player_id)
    player = Player(player_id, name, device.created_at, (device,), seen_at=device.created_at)
    _insert(backend, player)
    return player, token


def new_device(backend: Backend, player_id: str, name: str | None = None) -> tuple[Device, str]:
    token = new_token("player", player_id, backend.rng)
    return Device(new_id(backend.rng), token_hash(token), backend.clock(), name), token


def load_player(backend: Backend, player_id: str) -> StoredPlayer:
    stored = load_even_if_banned(backend, player_id)
    stored.player.require_not_banned()
    return stored


def load_other_player(backend: Backend, player_id: str) -> StoredPlayer:
    """Loads a player whom the request names, or refuses with `not_found`."""
    stored = find_player(backend.store, player_id) if is_id(player_id) else None
    if stored is None or not stored.player.is_active:
        raise Refusal("not_found", "No player has that id.")
    return stored


@retried
def rename(backend: Backend, player_id: str, name: str) -> Player:
    """Tables at which the player already sits keep the old name, by which the others know them."""
    return save_name(backend, load_player(backend, player_id), name)


def save_name(backend: Backend, stored: StoredPlayer, name: str) -> Player:
    if name != stored.player.name:
        require_allowed_name(backend, name)
    return save_player(backend, stored, stored.player._replace(name=name))


@retried
def delete_account(backend: Backend, player_id: str) -> None:
    """Shuts the player out. The sweep then erases them."""
    stored = find_player(backend.store, player_id)
    if stored is not None and stored.player.deleted_at is None:
        save_player(backend, stored, stored.player.deleted(backend.clock()))


def save_player(backend: Backend, before: StoredPlayer, player: Player, *alongside: Write) -> Player:
    """Commits the player if they have changed, and these writes with them, or raises Conflict."""
    if player == before.player:
        return player
    try:
        backend.store.write(*before.changed_to(player), *alongside)
    except Conflict:
        # The write may have landed with its reply lost, and the next attempt would not see what it dropped.
        if latest := find_player(backend.store, player.id):
            _release_what_was_dropped(backend, before.player, latest.player)
        raise
    _release_what_was_dropped(backend, before.player, player)
    return player


def admit_newcomer(backend: Backend, name: str | None, network: str | None) -> None:
    """Checks and counts one who signs up by themselves. An app answers for its own players."""
    if not backend.settings.sign_ups:
        raise Refusal("sign_ups_closed", "This server is not taking new players.")
    if name is not None:
        require_allowed_name(backend, name)
    limits.spend(backend, limits.GUESTS, network)


def require_unbanned(backend: Backend, login: bytes) -> None:
    """The refusal names the banned account, which the operator needs in order to lift the ban."""
    if banned_id := holder_of(backend.store, keys.ban(login)):
        raise Refusal("banned", f"This login belonged to the banned account {banned_id}.")


def require_allowed_name(backend: Backend, name: str) -> None:
    from chalicelib.common.text import skeleton  # Not on the move path.

    compared = skeleton(name)
    if any(word in compared for word in map(skeleton, backend.settings.forbidden_words) if word):
        raise invalid_field("name", "holds a word that is not allowed here", reason="forbidden_word")


@retried
def _insert(backend: Backend, player: Player) -> None:
    backend.store.write(StoredPlayer(player).created())


def _release_what_was_dropped(backend: Backend, before: Player, player: Player) -> None:
    """Hangs up its sockets, and deletes its SNS endpoints. A failure is reported, and does not undo the write."""
    now = backend.clock()
    sockets = [each for each in before.sockets if now < each.expires_at and each not in player.sockets]
    try_to_queue(backend, [Delivery("hang_up", socket.connection_id) for socket in sockets])
    kept = {address.digest for address in player.push_addresses}
    for address in before.sns_addresses:
        if address.digest in kept or "push" not in backend.channels.features:
            continue
        try:
            # A token has one endpoint, which its next holder shares.
            if holder_of(backend.store, keys.push_token(address.digest)) is None:
                backend.channels.push.unregister(address.endpoint)
        except Exception as failure:
            telemetry.report("Errors", failure)
