"""What a browser fetches to install the page."""

import json
from base64 import b64decode

from tests.support.http_api import http_api_event


def fetch(api, path):
    return api.app(api.gateway.event("GET", path, "", [], b""), None)


def test_each_icon_of_the_manifest_is_a_png_of_its_size_behind_either_gateway(stack):
    icons = json.loads(fetch(stack, "/manifest.json")["body"])["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    for icon in icons:
        path = f"/{icon['src']}"
        for answer in (
            fetch(stack, path),
            stack.app(http_api_event("GET", path, {"accept-encoding": "gzip"}), None),
        ):
            png = b64decode(answer["body"])
            width, height = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
            assert (answer["isBase64Encoded"], png[1:4], f"{width}x{height}") == (True, b"PNG", icon["sizes"])
    assert fetch(stack, "/icons/..%2Finstalling.py")["statusCode"] == 404


def test_the_service_worker_is_checked_for_a_new_release_each_time(stack):
    headers = fetch(stack, "/sw.js")["headers"]
    assert ("no-cache" in headers["Cache-Control"], headers["Content-Type"].split(";")[0]) == (True, "text/javascript")
