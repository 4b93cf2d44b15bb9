"""Carries out deliveries. An address is looked up only now, so one that has been removed gets nothing."""

from collections.abc import Callable
from contextlib import suppress

from chalicelib.api.chat import message_view
from chalicelib.api.games.views import game_result_view
from chalicelib.common import telemetry
from chalicelib.notify.deliveries import Delivery, Gone, Kind, Undelivered
from chalicelib.notify.notices import MESSAGE_TYPES
from chalicelib.notify.push import Endpoint
from chalicelib.notify.webhooks import Hook
from chalicelib.service.accounts import apps
from chalicelib.service.backend import Backend
from chalicelib.service.connections import disconnect
from chalicelib.service.notices import alerts, push, sockets
from chalicelib.service.notices.messages import heard_by
from chalicelib.service.notices.push import push_details
from chalicelib.storage.apps import find_app
from chalicelib.storage.players import living_players
from chalicelib.storage.sockets import StoredConnection, find_connection
from chalicelib.storage.store import Conflict
from chalicelib.workers.frames import frame_for

OPENING_TIME = 5 * 1000
"""For this long, a connection that API Gateway calls gone may only be not yet open."""


def deliver(backend: Backend, delivery: Delivery) -> None:
    """Any exception means that it should be tried again."""
    feature, carry_out = _CARRIERS[delivery.kind]
    if feature in backend.channels.features:
        carry_out(backend, delivery)


def pause_after_failure(backend: Backend, delivery: Delivery, failure: BaseException, attempts: int) -> int | None:
    """Reports the failure, and returns the seconds until the next attempt, or None if there is to be none."""
    facts = {"kind": delivery.kind, "receiver": delivery.receiver, "attempts": attempts}
    if isinstance(failure, Undelivered):  # A receiver's fault is counted apart from our own, which raise an alarm.
        telemetry.report("DeliveryFailures", failure, reason=str(failure), **facts)
    else:
        telemetry.report("Errors", failure, **facts)
    pause = delivery.pause_after(attempts, backend.rng, failure.retry_after if isinstance(failure, Undelivered) else 0)
    if pause is None and delivery.kind == "webhook":
        telemetry.count("DeadLetters")
    return pause


def _to_socket(backend: Backend, delivery: Delivery) -> None:
    stored = find_connection(backend.store, delivery.receiver)
    if stored is None:
        return
    if not sockets.is_still_entitled(backend, stored.connection.subscriber):
        _hang_up(backend, delivery)
        return
    try:
        # The queue keeps no order, so whichever delivery comes first says `ready`.
        _greet(backend, stored)
        frame = delivery.notice and frame_for(backend, stored.connection.subscriber, delivery.notice, delivery.change)
        if frame:
            backend.channels.sockets.post(delivery.receiver, frame)
    except Gone:
        connection = stored.connection
        if not connection.is_greeted and backend.clock() < connection.opened_at + OPENING_TIME:
            raise Undelivered("the connection is not open yet") from None
        disconnect(backend, connection.id)


def _greet(backend: Backend, stored: StoredConnection) -> None:
    if not stored.connection.is_greeted:
        backend.channels.sockets.post(stored.connection.id, {"type": "ready"})
        with suppress(Conflict):  # At worst, `ready` is said again.
            backend.store.write(stored.replaced_by(stored.connection._replace(is_greeted=True)))


def _hang_up(backend: Backend, delivery: Delivery) -> None:
    disconnect(backend, delivery.receiver)
    backend.channels.sockets.close(delivery.receiver)


def _to_device(backend: Backend, delivery: Delivery) -> None:
    """Pushes to a phone or a browser. The kind is compared, since the device may have registered anew meanwhile."""
    assert delivery.notice is not None
    for player in living_players(backend.store, delivery.player_ids).values():
        address = device.push if (device := player.find_device(delivery.receiver)) else None
        if address is None or delivery.kind != ("web_push" if address.browser else "push"):
            continue
        if (details := push_details(backend, player.id, delivery)) is None:
            continue
        try:
            if address.browser:
                alerts.send_to_browser(backend, player.id, address, delivery.notice, details)
            else:
                endpoint = Endpoint(
                    address.platform, address.endpoint, details.other_name, details.badge, details.lifetime
                )
                backend.channels.push.send(endpoint, delivery.notice)
        except Gone:
            push.drop(backend, player.id, address.digest)


def _to_chat(backend: Backend, delivery: Delivery) -> None:
    assert delivery.notice is not None
    for player in living_players(backend.store, delivery.player_ids).values():
        if player.chat is not None and (details := push_details(backend, player.id, delivery)):
            alerts.send_to_chat(backend, player, delivery.notice, details)


def _to_app(backend: Backend, delivery: Delivery) -> None:
    assert delivery.notice is not None
    stored = find_app(backend.store, delivery.receiver)
    if stored is None or stored.app.webhook_url is None:
        return
    notice, message = delivery.notice, {}
    if notice.type in MESSAGE_TYPES:
        if (heard := heard_by(backend, notice, delivery.player_ids)) is None:
            return
        delivery, message = delivery._replace(player_ids=tuple(heard[1])), {"message": message_view(heard[0])}
    own = apps.external_ids(backend, stored.app.id, filter(None, (*delivery.player_ids, *delivery.seated_ids)))
    if not own.keys().isdisjoint(delivery.player_ids):
        hook = Hook(stored.app.webhook_url, stored.app.webhook_secret, _app_fields(delivery, own) | message)
        try:
            backend.channels.webhooks.send(hook, notice)
        except Gone:
            apps.remove_webhook(backend, stored.app)


def _app_fields(delivery: Delivery, own: dict[str, str]) -> dict[str, object]:
    """`own` has the external ids of the app's players, by player id."""
    fields: dict[str, object] = {"external_ids": sorted(own[each] for each in delivery.player_ids if each in own)}
    if delivery.external_ref is not None:
        fields["external_ref"] = delivery.external_ref
    if delivery.result is not None:
        fields["result"] = game_result_view(delivery.result)
        fields["players"] = [
            {"seat": seat, "external_id": own[each]} for seat, each in enumerate(delivery.seated_ids) if each in own
        ]
    return fields


_CARRIERS: dict[Kind, tuple[str, Callable[[Backend, Delivery], None]]] = {
    "greeting": ("websocket", _to_socket),
    "socket": ("websocket", _to_socket),
    "hang_up": ("websocket", _hang_up),
    "push": ("push", _to_device),
    "web_push": ("alerts", _to_device),
    "chat": ("alerts", _to_chat),
    "webhook": ("webhooks", _to_app),
}
