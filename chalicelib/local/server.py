"""`rummy serve`: the Chalice app and its workers in one process."""

import errno
import signal
import socket

import uvicorn

from chalicelib.common.settings import Settings
from chalicelib.local.background import attempt_delivery, running_workers
from chalicelib.local.errors import CannotRun
from chalicelib.local.gateway import Gateway, Message, Receive, Send
from chalicelib.local.queue import LocalQueue
from chalicelib.local.sockets import LocalConnections, SocketGateway
from chalicelib.local.stores import describe_store, open_store
from chalicelib.notify.channels import StandIns
from chalicelib.service.backend import Backend
from chalicelib.storage.adapters.sqlite import SqliteStore
from chalicelib.wiring import app_for

SHUTDOWN_SECONDS = 3
LONGEST_FRAME = 32 * 1024
"""As on API Gateway."""


def serve(settings: Settings, host: str, port: int) -> None:
    # Uvicorn raises the signal again once it has stopped; this lets SIGTERM unwind as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(host, port) as listener:
        store = open_store(settings)
        queue = LocalQueue(lambda delivery, attempt: attempt_delivery(backend, delivery, attempt))
        connections = LocalConnections()
        if settings.table is not None and settings.dynamodb_endpoint is None:
            backend = Backend(settings, store)  # A deployed table's notices are sent by its own workers.
        else:
            backend = Backend(_with_local_defaults(settings), store, stand_ins=StandIns(queue, connections))
        http, websocket = Gateway(app_for(backend)), SocketGateway(backend, connections)

        async def gateway(scope: Message, receive: Receive, send: Send) -> None:
            await (websocket if scope["type"] == "websocket" else http)(scope, receive, send)

        config = uvicorn.Config(
            gateway,
            interface="asgi3",
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=LONGEST_FRAME,
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        try:
            with running_workers(backend, store):
                print(f"Serving on {_address(listener)}\nData is in {describe_store(settings)}", flush=True)
                uvicorn.Server(config).run(sockets=[listener])
        finally:
            queue.close()
            if isinstance(store, SqliteStore):
                store.close()
            print("Stopped.", flush=True)


def _with_local_defaults(settings: Settings) -> Settings:
    return settings if "webhooks" in settings.model_fields_set else settings.model_copy(update={"webhooks": True})


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)[0]
        listener = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotRun(
                f"port {port} is already in use; stop what is using it, or choose another with --port"
            ) from None
        raise CannotRun(f"cannot listen on {host} port {port}: {error}") from None
    # Without this, each answer on a kept-alive connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
