"""One POST to a stranger's server, to an address that has been checked and within one deadline.

HTTP libraries look the host up for themselves, and time each read rather than the whole, so that a receiver which
answers a byte at a time could hold a worker for ever.
"""

import re
import socket
import ssl
import threading
import time
from calendar import timegm
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse
from typing import NamedTuple

from chalicelib import __version__
from chalicelib.common.once import once
from chalicelib.notify.deliveries import Gone, Undelivered
from chalicelib.notify.guard import Forbidden, Target, checked_addresses, read_target

ADDRESSES_TRIED = 3


class Letter(NamedTuple):
    url: str
    headers: Mapping[str, str]
    body: bytes
    gone_statuses: Collection[int]
    """These answers mean that the URL will not work again."""


class TimedOut(Undelivered):
    pass


class Answer(NamedTuple):
    status: int
    retry_after: str


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def remaining(self) -> float:
        """Raises TimeoutError once nothing is left."""
        seconds = self._end - time.monotonic()
        if seconds <= 0:
            raise TimeoutError
        return seconds


def send(letter: Letter, seconds: float, now: int, *, allows_loopback: bool) -> None:
    """Posts the letter, if the address guard allows its URL. Raises Gone or Undelivered."""
    deadline, headers = Deadline(seconds), {"User-Agent": f"rummy-api/{__version__}", **letter.headers}
    try:
        target = read_target(letter.url, allows_loopback=allows_loopback)
        addresses = checked_addresses(target, lambda host: resolve(host, deadline), allows_loopback=allows_loopback)
        status, retry_after = post(target, addresses, headers, letter.body, deadline)
    except Forbidden as reason:
        raise Undelivered(f"the URL {reason}") from None
    except TimeoutError:
        raise TimedOut("timed out") from None
    except (OSError, HTTPException) as error:
        raise Undelivered(type(error).__name__) from None
    if status in letter.gone_statuses:
        raise Gone
    if not 200 <= status < 300:
        raise Undelivered(f"status {status}", _seconds_asked_for(retry_after, now // 1000))


def resolve(host: str, deadline: Deadline) -> list[str]:
    """The system's resolver cannot be given a time-out, so it is left behind on a thread if it takes too long."""
    found: Future[list[str]] = Future()

    def look_up() -> None:
        try:
            found.set_result([str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)])
        except OSError as error:
            found.set_exception(error)

    threading.Thread(target=look_up, daemon=True).start()
    return found.result(deadline.remaining())


def post(
    target: Target, addresses: Sequence[str], headers: Mapping[str, str], body: bytes, deadline: Deadline
) -> Answer:
    """Follows no redirect, and does not read the body. Raises OSError or HTTPException."""
    fields = {"Host": target.authority, **headers, "Content-Length": str(len(body)), "Connection": "close"}
    head = "".join([f"POST {target.path} HTTP/1.1\r\n", *(f"{name}: {text}\r\n" for name, text in fields.items())])
    with ExitStack() as stack:
        stream = stack.enter_context(_connect(addresses[:ADDRESSES_TRIED], target.port, deadline))
        stack.enter_context(_cut_off(stream, deadline))
        try:
            if target.is_secure:
                stream = stack.enter_context(_tls().wrap_socket(stream, server_hostname=target.host))
            stream.sendall(f"{head}\r\n".encode() + body)
            response = stack.enter_context(HTTPResponse(stream))
            response.begin()
        except (OSError, HTTPException):
            deadline.remaining()  # Being cut off looks like any other broken connection.
            raise
        deadline.remaining()
        return Answer(response.status, response.headers.get("Retry-After", ""))


def _seconds_asked_for(retry_after: str, now: int) -> int:
    """The header is a number of seconds or a date. One that is neither asks for nothing."""
    if re.fullmatch(r"[0-9]{1,18}", text := retry_after.strip()):
        return int(text)
    try:
        return max(timegm(parsedate_to_datetime(text).utctimetuple()) - now, 0)
    except (ValueError, OverflowError):
        return 0


def _connect(addresses: Sequence[str], port: int, deadline: Deadline) -> socket.socket:
    for tried, address in enumerate(addresses[:-1]):
        with suppress(OSError):
            return socket.create_connection((address, port), deadline.remaining() / (len(addresses) - tried))
    return socket.create_connection((addresses[-1], port), deadline.remaining())


@contextmanager
def _cut_off(stream: socket.socket, deadline: Deadline) -> Iterator[None]:
    def cut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    stream.settimeout(deadline.remaining())
    with stream.dup() as handle:  # TLS takes the original over.
        timer = threading.Timer(deadline.remaining(), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


@once
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
