"""Where an alert may go. Any guest can name an address, so only the services' own hosts and the operator's will do."""

import re
from typing import Literal, NamedTuple, TypeAlias

from chalicelib.common.settings import Settings
from chalicelib.notify.guard import Forbidden, Target, is_loopback, read_target

ChatFormat: TypeAlias = Literal["discord", "slack", "ntfy"]

# These are the push services of Chrome and its relatives, Firefox, Safari, and Edge on Windows.
_PUSH_HOSTS = re.compile(
    r"fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com"
)


class _Service(NamedTuple):
    hosts: str
    path: str
    query: str
    """No other is allowed: ntfy, for one, sends e-mail and fetches files for a query."""


_SERVICES: dict[ChatFormat, _Service] = {
    "discord": _Service(
        r"((ptb|canary)\.)?discord(app)?\.com", r"/api(/v\d+)?/webhooks/\d+/[\w-]+", r"((thread_id|wait)=\w+&?)*"
    ),
    "slack": _Service(r"hooks\.slack(-gov)?\.com", r"/services/\w+/\w+/\w+", ""),
    "ntfy": _Service(r"ntfy\.sh", r"/[\w-]{1,64}", r"(auth=[\w%=+/-]+)?"),
}


def check_push_endpoint(url: str, settings: Settings) -> None:
    """Raises Forbidden."""
    target = read_target(url, allows_loopback=settings.webhook_loopback)
    if not _PUSH_HOSTS.fullmatch(_authority(target)) and not _is_listed(target, settings):
        raise Forbidden("is not at a push service that this server sends to")


def chat_format(url: str, named: str | None, settings: Settings) -> ChatFormat:
    """Returns the format that the URL takes, which its path tells unless one is named. Raises Forbidden."""
    target = read_target(url, allows_loopback=settings.webhook_loopback)
    path, _, query = target.path.partition("?")
    by_host = [name for name, service in _SERVICES.items() if re.fullmatch(service.hosts, _authority(target))]
    by_path = [name for name, service in _SERVICES.items() if re.fullmatch(service.path, path)]
    if by_host:
        if by_path != by_host or named not in (None, *by_host):
            raise Forbidden(f"is not the address of a {named or by_host[0]} webhook or topic")
        found = by_host
    elif _is_listed(target, settings):
        found = [name for name in _SERVICES if name == named] or by_path
    else:
        raise Forbidden("is not at Discord, Slack, ntfy.sh or a host that this server's operator has listed")
    if not found:
        raise Forbidden("does not show its format, so name one")
    if not re.fullmatch(_SERVICES[found[0]].query, query):
        raise Forbidden("has a query that is not allowed")
    return found[0]


def _authority(target: Target) -> str:
    return target.host if target.port == 443 else f"{target.host}:{target.port}"


def _is_listed(target: Target, settings: Settings) -> bool:
    """The guard has already refused loopback, unless the settings allow it."""
    return is_loopback(target.host) or _authority(target) in settings.alert_hosts
