"""Where a webhook or an alert may go: over HTTPS to public addresses, and never into the server's own network."""

import re
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

_HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z][a-z0-9-]{0,62}\.?")
_IPV6_UNICAST = ip_network("2000::/3")
# Python counts some of these as global, depending on its version. Most are tunnels that end at an IPv4 address.
_NOT_PUBLIC = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")))


class Forbidden(ValueError):
    """The message never repeats the URL, which may hold a secret."""


class Target(NamedTuple):
    is_secure: bool
    host: str
    port: int
    authority: str
    path: str


def read_target(url: str, *, allows_loopback: bool) -> Target:
    """Refuses what can be seen to be wrong without looking the host up."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise Forbidden("is not a URL") from None
    literal, is_local = _literal(host), is_loopback(host)
    if parts.scheme != "https" and not (parts.scheme == "http" and is_local and allows_loopback):
        raise Forbidden("must begin with https://")
    if not re.fullmatch(r"[!-~]+", url) or port == 0 or not (literal or _HOST_NAME.fullmatch(host)):
        raise Forbidden("is not a URL, written in ASCII")
    if "@" in parts.netloc:
        raise Forbidden("must not hold a user name or password")
    if (is_local and not allows_loopback) or (literal and not is_local and not _is_public(literal)):
        raise Forbidden("must lead to a public address")
    is_secure, path = parts.scheme == "https", (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Target(is_secure, host, port or (443 if is_secure else 80), parts.netloc, path)


def checked_addresses(target: Target, resolve: Callable[[str], Sequence[str]], *, allows_loopback: bool) -> list[str]:
    """Returns the addresses to connect to. Looking the name up again could give others, which nobody has checked."""
    addresses = [ip_address(address) for address in dict.fromkeys(resolve(target.host))]
    is_public = target.is_secure and all(map(_is_public, addresses))
    is_local = allows_loopback and all(address.is_loopback for address in addresses)
    if not addresses or not (is_public or is_local):
        raise Forbidden("must lead to a public address")
    # Outside a VPC, Lambda cannot reach IPv6 hosts.
    return [str(address) for address in sorted(addresses, key=lambda address: address.version)]


def is_loopback(host: str) -> bool:
    literal = _literal(host)
    return literal.is_loopback if literal else host.rstrip(".").rpartition(".")[2] == "localhost"


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address.version == 6 and address not in _IPV6_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in net for net in _NOT_PUBLIC)
