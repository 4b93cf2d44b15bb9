"""The two HTML documents, and what a browser may let them do."""

import re
from base64 import b64encode
from hashlib import sha256
from urllib.parse import quote, urlsplit

from chalicelib.web.assets import FOLDER, Asset, asset, find_asset

_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_ASSET_LINK = re.compile(r"(?<=\{root\}assets/)[\w.-]+")
# The style sheets hold their images as data URLs.
_POLICY = (
    "default-src 'none'; script-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
REFERENCE_POLICY = f"{_POLICY}; style-src 'self'; connect-src 'self'"


def document(name: str, root: str) -> Asset:
    text = _ASSET_LINK.sub(lambda link: _with_digest(link[0]), (FOLDER / name).read_text(encoding="utf-8"))
    return asset(text.replace("{root}", root), "text/html; charset=utf-8")


def _with_digest(name: str) -> str:
    linked = find_asset(name)
    if linked is None:
        raise FileNotFoundError(name)
    return f"{linked.digest}.{name}"


def root_of(route: str, requested_path: str) -> str:
    """Returns the path from a document to the API's root, which on AWS is /STAGE/.

    It is relative where it can be, so that a proxy may add or drop a prefix."""
    if route != "/":
        return "../" if requested_path.endswith("/") else "./"
    prefix = requested_path.strip("/")
    return f"/{quote(prefix, safe='/%')}/" if prefix and not requested_path.endswith("/") else "./"


def page_policy(websocket_url: str | None) -> str:
    """The socket is named even when it is on the same host, which older Safari does not count as 'self'."""
    socket = urlsplit(websocket_url or "")
    origin = f" {socket.scheme}://{socket.netloc}" if _HOST.fullmatch(socket.netloc) else ""
    own = f"style-src {_style_source()}; manifest-src 'self'; connect-src 'self'{origin}"
    return f"{_POLICY}; {own}; require-trusted-types-for 'script'"


def _style_source() -> str:
    """The page's style sheet is in its document, which saves a request. The policy allows that one by its digest."""
    styles = (FOLDER / "index.html").read_text(encoding="utf-8").partition("<style>")[2].partition("</style>")[0]
    return f"'sha256-{b64encode(sha256(styles.encode()).digest()).decode()}'"
