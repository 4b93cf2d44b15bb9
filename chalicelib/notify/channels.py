"""The channels that this server has. Each adapter is imported at first use, so that a move never pays for one."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from chalicelib.common.once import once_property
from chalicelib.common.settings import Settings

if TYPE_CHECKING:
    from chalicelib.notify.deliveries import Connections, Queue
    from chalicelib.notify.push import SnsPush
    from chalicelib.notify.webhooks import Webhooks


class StandIns(NamedTuple):
    """What `rummy serve` has in place of SQS and API Gateway."""

    queue: "Queue | None" = None
    connections: "Connections | None" = None


class Channels:
    def __init__(self, settings: Settings, stand_ins: StandIns, clock: Callable[[], int]) -> None:
        self._settings, self._stand_ins, self._clock = settings, stand_ins, clock
        self.has_queue = bool(stand_ins.queue or settings.delivery_queue_url)
        present = {
            "websocket": stand_ins.connections or settings.websocket_url,
            "push": settings.push_applications,
            "webhooks": settings.webhooks,
            "alerts": settings.alerts and self.has_queue,
        }
        self.features = tuple(feature for feature, is_present in present.items() if is_present)
        self.slow_until: dict[str, int] = {}
        """The receivers that have kept the stream worker waiting, and until when it leaves them to the queue."""
        self.signing_key: tuple[int, tuple[bytes, bytes]] | None = None
        """The key pair for Web Push, after the time at which it was read."""

    @once_property
    def queue(self) -> "Queue":
        if self._stand_ins.queue is not None:
            return self._stand_ins.queue
        from chalicelib.notify.sqs import SqsQueue

        assert self._settings.delivery_queue_url is not None
        return SqsQueue(self._settings.delivery_queue_url, self._settings.webhook_queue_url)

    @once_property
    def sockets(self) -> "Connections":
        if self._stand_ins.connections is not None:
            return self._stand_ins.connections
        from chalicelib.notify.sockets import GatewayConnections

        assert self._settings.websocket_url is not None
        return GatewayConnections(self._settings.websocket_url)

    @once_property
    def push(self) -> "SnsPush":
        from chalicelib.notify.push import SnsPush

        return SnsPush(self._settings.push_applications, self._clock)

    @once_property
    def webhooks(self) -> "Webhooks":
        from chalicelib.notify.webhooks import Webhooks

        return Webhooks(self._clock, allows_loopback=self._settings.webhook_loopback)
