"""The files that the page and the API reference load. Each is read when it is first asked for."""

import re
from functools import lru_cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "static"
"""`make page` builds this folder from clients/web."""
BUILT_FILES = ("page.js", "docs.js", "sw.js")
VIEWER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")
_SCRIPT = re.compile(r"[a-z-]{1,40}-[A-Z0-9]{8}\.js")
VIEWER_PACKAGE = "flask_swagger_ui"
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class Asset(NamedTuple):
    text: str
    content_type: str
    digest: str


def asset(text: str, content_type: str) -> Asset:
    return Asset(text, content_type, sha256(text.encode()).hexdigest()[:20])


def find_asset(name: str) -> Asset | None:
    """Returns None for any name that is not listed, so a request cannot reach another file."""
    if name not in BUILT_FILES + VIEWER_FILES:
        return None
    path = (FOLDER if name in BUILT_FILES else _viewer_folder()) / name
    return _read(path, path.stat().st_mtime_ns)


def find_script(name: str) -> Asset | None:
    """Finds one of the scripts that page.js loads. The build has put a digest in each of their names."""
    path = FOLDER / name
    return _read(path, path.stat().st_mtime_ns) if _SCRIPT.fullmatch(name) and path.exists() else None


def _viewer_folder() -> Path:
    # The package is located without importing it, which would import Flask.
    viewer = find_spec(VIEWER_PACKAGE)
    if viewer is None or viewer.origin is None:
        raise ModuleNotFoundError(VIEWER_PACKAGE)
    return Path(viewer.origin).parent / "dist"


@lru_cache(maxsize=32)
def _read(path: Path, modified: int) -> Asset:
    """`modified` is part of the cache's key, so that a new build shows without a restart."""
    return asset(path.read_text(encoding="utf-8"), CONTENT_TYPES[path.suffix])
