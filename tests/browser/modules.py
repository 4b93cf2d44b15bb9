"""The server sends the page's modules only as one script. This lets a test call one of them alone."""

import subprocess
from functools import cache

from tests.support.server import ROOT

CLIENT = ROOT / "clients/web"


@cache
def bundled(module, language="en"):
    return subprocess.check_output(["node", "tools/one-module.js", module, language], cwd=CLIENT)


def allow_imports(page, language="en"):
    """After this, `await import('./assets/FOLDER/NAME.js')` gives that module, with its own copy of what it imports."""

    def send(route):
        route.fulfill(body=bundled(route.request.url.split("/assets/")[1], language), content_type="text/javascript")

    page.route("**/assets/*/**", send)
    return page
