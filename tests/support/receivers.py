"""Loopback servers that stand in for the outside world."""

import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from typing import NamedTuple
from urllib.parse import unquote

PATIENCE = 30
"""Seconds after which a test that is waiting for something has failed."""


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


class Receiver:
    """Answers with `answer(request)`: a status, optional headers and an optional body."""

    def __init__(self):
        self.url = self.port = None
        self.requests = []
        self.arrivals = Queue()
        self.released = threading.Event()
        self.answer = lambda request: (204,)

    def hang(self, request):
        self.released.wait(PATIENCE)
        return (204,)


@contextmanager
def receiving(receiver=None, tls=None):
    receiver = receiver or Receiver()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Request(self.command, self.path, {k.lower(): v for k, v in self.headers.items()}, body)
            receiver.requests.append(request)
            receiver.arrivals.put(request)
            with suppress(OSError):
                self.reply(*receiver.answer(request))

        def reply(self, status, headers=(), body=b""):
            self.send_response(status)
            for name, value in headers:
                self.send_header(name, value)
                self.flush_headers()
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_DELETE = respond  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        receiver.port = server.server_port
        receiver.url = f"http://127.0.0.1:{receiver.port}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.released.set()
            server.shutdown()


class ConnectionsApi(Receiver):
    """API Gateway's `@connections` API. Unlike moto's, it knows that a connection can be gone."""

    def __init__(self):
        super().__init__()
        self.open = set()
        self.frames = defaultdict(list)
        self.answer = self._answer

    def _answer(self, request):
        connection_id = unquote(request.path).removeprefix("/live/@connections/")
        if connection_id not in self.open:
            return 410, [("x-amzn-ErrorType", "GoneException")], b"{}"
        if request.method == "DELETE":
            self.open.remove(connection_id)
            return (204,)
        self.frames[connection_id].append(request.body.decode())
        return (200,)
