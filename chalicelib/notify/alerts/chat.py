"""An alert as a message to Discord, Slack or ntfy, in which no name can ping anybody or become a link."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from chalicelib.notify.alerts.wording import Alert
from chalicelib.notify.posting import Letter

_JSON = {"Content-Type": "application/json"}
_SUPPRESS_EMBEDS = 1 << 2
_ACTIVE_SIGN = re.compile(r"[@#.:](?=\S)")
_MARKDOWN_SIGN = re.compile(r"[^\w\s\x80-\U0010ffff]|_")


class Format(NamedTuple):
    quote: Callable[[str], str]
    letter: Callable[[str, Alert, str], Letter]
    """It takes the URL, an alert whose names are quoted, and the link."""


def _inert(name: str) -> str:
    """An invisible character keeps apps from finding a mention, a channel, a link or an emoji's code in the name."""
    return _ACTIVE_SIGN.sub("\\g<0>\N{WORD JOINER}", name)


def _discord_letter(url: str, alert: Alert, link: str) -> Letter:
    message = {
        "content": f"**{alert.title}**\n{alert.body}\n{link}",
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
    # A 403 can also be Cloudflare shutting out this server's address for a while.
    return Letter(url, _JSON, json.dumps(message).encode(), (401, 404, 410))


def _slack_letter(url: str, alert: Alert, link: str) -> Letter:
    """The channel shows the blocks. A phone's notification, and chats that copy Slack's format, show `text`."""
    link = escape(link, quote=False)
    message = {
        "text": f"{alert.title}\n{alert.body}\n{link}",
        "mrkdwn": False,
        "blocks": [
            {"type": "section", "text": {"type": "mrkdwn", "text": f"*<{link}|{alert.title}>*", "verbatim": True}},
            {"type": "section", "text": {"type": "plain_text", "text": alert.body, "emoji": False}},
        ],
        "unfurl_links": False,
    }
    return Letter(url, _JSON, json.dumps(message).encode(), (403, 404, 410))


def _ntfy_letter(url: str, alert: Alert, link: str) -> Letter:
    title = alert.title if alert.title.isascii() else f"=?UTF-8?B?{b64encode(alert.title.encode()).decode()}?="
    headers = {"Content-Type": "text/plain; charset=utf-8", "Title": title, "Click": link}
    return Letter(url, headers, f"{alert.body}\n{link}".encode(), (401, 403, 404, 410))


FORMATS = {
    "discord": Format(lambda name: _MARKDOWN_SIGN.sub(r"\\\g<0>", _inert(name)), _discord_letter),
    "slack": Format(lambda name: escape(_inert(name), quote=False), _slack_letter),
    "ntfy": Format(_inert, _ntfy_letter),
}
