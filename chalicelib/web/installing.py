"""What a browser needs to install the page as an app. The addresses are relative, so they hold behind any prefix."""

import json
from pathlib import Path

from chalicelib.web.assets import Asset, asset

ICONS = {f"icon-{size}.png": size for size in (192, 512)}
_FELT = "#0a241b"


def manifest() -> Asset:
    icons = [
        {"src": f"icons/{name}", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, size in ICONS.items()
        for purpose in ("any", "maskable")
    ]
    app = {"name": "Rummy", "start_url": "./", "display": "standalone", "theme_color": _FELT, "background_color": _FELT}
    return asset(json.dumps(app | {"icons": icons}), "application/manifest+json")


def find_icon(name: str) -> bytes | None:
    return (Path(__file__).with_name("icons") / name).read_bytes() if name in ICONS else None
