"""Where a caller finds the WebSocket."""

import re

from chalicelib.api.http.call import Call
from chalicelib.common.settings import LOCAL_SOCKET_PATH

_AUTHORITY = re.compile(r"([A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(:\d{1,5})?")


def websocket_url(call: Call) -> str | None:
    """`rummy serve` goes by the address at which the caller reached it, which is what a phone or an emulator needs."""
    if "websocket" not in call.backend.channels.features:
        return None
    if call.backend.settings.websocket_url:
        return call.backend.settings.websocket_url
    scheme = "wss" if call.header("x-forwarded-proto") == "https" else "ws"
    host = call.header("host")
    return f"{scheme}://{host if _AUTHORITY.fullmatch(host) else 'localhost'}{LOCAL_SOCKET_PATH}"
