import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import HOME_NETWORK_HOST, Room
from tests.browser.own_server import OwnServer
from tests.browser.servers import serve_command
from tests.support.server import serving

# The shell draws the same pages for half the processor time, since it has no window around them.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

for name in [name for name in os.environ if name.startswith("RUMMY_")]:
    del os.environ[name]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), "--scenarios", command=serve_command()) as running:
        yield running


@pytest.fixture(scope="session")
def launch():
    """Gives a function that starts the program in CHROMIUM, or else the first of these that is installed."""
    # The made-up host is not a secure context, like a home network. No other name resolves, so all runs offline.
    rules = f"MAP {HOME_NETWORK_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    options = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic"]

    def launch(names):
        path = next(
            filter(None, map(shutil.which, [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else names)), None
        )
        if path is None:
            pytest.exit(f"{names[0]} was not found: install it, or set CHROMIUM to its path.", 1)
        return playwright.chromium.launch(executable_path=path, args=options)

    with sync_playwright() as playwright:
        yield launch


@pytest.fixture(scope="session")
def browser(launch):
    return launch(BROWSERS)


@pytest.fixture(scope="module")
def whole_browser(launch):
    """The shell can neither show a notification nor install a page."""
    with launch(BROWSERS[1:]) as browser:
        yield browser


@pytest.fixture
def room(browser, server):
    """Hands out phones and TVs. A script error or a breach of the content security policy on any fails the test."""
    room = Room(browser, server.url)
    yield room
    room.close()
    assert room.faults == []


@pytest.fixture
def own_server(browser, tmp_path):
    """A server that the test may set up, stop and command as its operator would. Its `room` is checked as above."""
    with OwnServer(browser, tmp_path) as server:
        yield server
    assert server.room.faults == []
