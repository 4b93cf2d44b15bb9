"""Tickets, and opening a WebSocket with one."""

from chalicelib.accounts.players import Player, Socket
from chalicelib.accounts.tokens import new_token, owner_of, token_hash, unknown_token
from chalicelib.common.ids import new_id
from chalicelib.notify.deliveries import Delivery
from chalicelib.service.accounts.players import load_player, release_what_was_dropped
from chalicelib.service.backend import Backend
from chalicelib.service.connections import disconnect
from chalicelib.service.watching import onlookers
from chalicelib.storage.apps import find_app
from chalicelib.storage.sockets import (
    Connection,
    StoredConnection,
    Subscriber,
    find_connection,
    find_ticket,
    new_ticket,
)
from chalicelib.storage.store import Write

TICKET_LIFETIME = 60 * 1000
CONNECTION_LIFETIME = 2 * 3600 * 1000
"""API Gateway's limit."""
MOST_PLAYER_SOCKETS = 10
"""A further one ends the oldest, which most likely belongs to a phone that went out of range."""


def issue_ticket(backend: Backend, subscriber: Subscriber) -> tuple[str, int]:
    """Returns the ticket and when it expires."""
    ticket, expires_at = new_token("ticket", new_id(backend.rng), backend.rng), backend.clock() + TICKET_LIFETIME
    backend.store.write(new_ticket(token_hash(ticket), subscriber, expires_at))
    return ticket, expires_at


def connect(backend: Backend, connection_id: str, ticket: str) -> None:
    """Spends the ticket and lists the connection, in one transaction. Raises a Refusal."""
    owner_of("ticket", ticket)
    player_states: list[Player] = []

    def attempt() -> Subscriber:
        now = backend.clock()
        found = find_ticket(backend.store, token_hash(ticket), now)
        if found is None:
            if own := find_connection(backend.store, connection_id):
                return own.connection.subscriber
            raise unknown_token()
        connection = Connection(connection_id, found.subscriber, now, now + CONNECTION_LIFETIME)
        if found.subscriber.player_id is not None:
            writes = _list_with_player(backend, connection, found.subscriber.player_id, player_states)
        else:
            writes = onlookers.first_listing(backend, connection)
        backend.store.write(found.spent(), *writes)
        return found.subscriber

    subscriber = backend.retrying(attempt)
    if player_states:
        before, after = player_states[-2:]
        release_what_was_dropped(backend, [before], after)
    try:
        onlookers.admit(backend, connection_id, subscriber)
    except Exception:
        disconnect(backend, connection_id)  # The gateway reports no end for a handshake that failed.
        raise
    # API Gateway cannot be posted to until this handler has returned.
    backend.channels.queue.put([Delivery("greeting", connection_id)])


def is_ping(text: str) -> bool:
    return "".join(text.split()) in ("ping", '{"type":"ping"}')


def is_still_entitled(backend: Backend, subscriber: Subscriber) -> bool:
    """An app's token is revoked without touching its players, so its sockets are checked as they are used."""
    if subscriber.app_id is None:
        return True
    stored = find_app(backend.store, subscriber.app_id)
    return stored is not None and stored.app.token_hash == subscriber.token_hash


def _list_with_player(backend: Backend, connection: Connection, player_id: str, states: list[Player]) -> list[Write]:
    """Adds the player to `states`, as they are and as they will be."""
    stored, subscriber = load_player(backend, player_id), connection.subscriber
    is_signed_out = subscriber.device_id is not None and stored.player.find_device(subscriber.device_id) is None
    if is_signed_out or not is_still_entitled(backend, subscriber):
        raise unknown_token()
    sockets = [socket for socket in stored.player.sockets if connection.opened_at < socket.expires_at]
    sockets.append(Socket(connection.id, subscriber.device_id, connection.expires_at))
    player = stored.player._replace(sockets=tuple(sockets[-MOST_PLAYER_SOCKETS:]))
    states += (stored.player, player)
    return [StoredConnection(connection).replaced_by(connection), *stored.changed_to(player)]
