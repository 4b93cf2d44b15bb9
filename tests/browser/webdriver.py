"""Debian's Firefox and WebKit, which Playwright cannot drive. Both take WebDriver's commands, each in its own way."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from itertools import count

from tests.support.waiting import eventually

LOOPBACK = "127.0.0.1"
ANSWER_SECONDS = 180
"""The limit only keeps a fault from hanging the run."""
TIMEOUTS = {"script": ANSWER_SECONDS * 1000, "pageLoad": ANSWER_SECONDS * 1000}
WEBKIT_ROUTES = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "PerformActions": ("POST", "actions"),
    "SetWindowRect": ("POST", "window/rect"),
}
# Marionette turns most background services off, but only once Firefox has started.
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.type": 1,
    "network.proxy.http": LOOPBACK,
    "network.proxy.ssl": LOOPBACK,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def firefox(folder):
    """Yields a function that sends a command. Debian has no geckodriver, so it speaks Firefox's own Marionette."""
    with ExitStack() as stack:
        dead_end = stack.enter_context(_held_port())
        preferences = FIREFOX_PREFERENCES | {"network.proxy.http_port": dead_end, "network.proxy.ssl_port": dead_end}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items())
        (folder / "user.js").write_text("\n".join(lines))
        command = [_program("firefox-esr", "firefox-esr"), "--headless", "--marionette", "--profile", folder]
        wait_for = stack.enter_context(_running(command, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"))
        port_file = folder / "MarionetteActivePort"
        port = int(wait_for(lambda: port_file.exists() and port_file.read_text()))
        connection = stack.enter_context(socket.create_connection((LOOPBACK, port), ANSWER_SECONDS))
        answers, numbers = stack.enter_context(connection.makefile("rb")), count()

        def receive():
            length = b"".join(iter(lambda: answers.read(1) or b":", b":"))
            assert length, "Firefox has closed the connection"
            return json.loads(answers.read(int(length)))

        def send(name, **parameters):
            message = json.dumps([0, next(numbers), f"WebDriver:{name}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = receive()
            assert not error, error
            return (result or {}).get("value")

        receive()  # Its greeting.
        send("NewSession", timeouts=TIMEOUTS)
        yield send


@contextmanager
def webkit(folder):
    """Yields a function that sends a command. WebKitGTK has no headless mode, so it gets a display of its own."""
    with ExitStack() as stack:
        xvfb = [_program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
        display_file = folder / "display"
        wait_for = stack.enter_context(_running(xvfb, folder, stack.enter_context(display_file.open("w"))))
        wait_for(lambda: display_file.read_text().endswith("\n"))
        # The driver cannot report a port that it picks. Holding one keeps others from it, but not the driver.
        port = stack.enter_context(_held_port())
        driver = [_program("WebKitWebDriver", "webkit2gtk-driver"), f"--host={LOOPBACK}", f"--port={port}"]
        display = f":{display_file.read_text().strip()}"
        settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        wait_for = stack.enter_context(_running(driver, folder, **settings))
        wait_for(lambda: _is_listening(port))

        def call(method, path, body):
            connection = HTTPConnection(LOOPBACK, port, timeout=ANSWER_SECONDS)
            connection.request(method, f"/session{path}", json.dumps(body) if method == "POST" else None)
            with connection.getresponse() as answer:
                value = json.load(answer)["value"]
            connection.close()
            assert answer.status == 200, value
            return value

        dead_end = f"{LOOPBACK}:{stack.enter_context(_held_port())}"
        proxy = {"proxyType": "manual", "httpProxy": dead_end, "sslProxy": dead_end, "noProxy": [LOOPBACK]}
        session = call("POST", "", {"capabilities": {"alwaysMatch": {"proxy": proxy, "timeouts": TIMEOUTS}}})

        def send(name, **parameters):
            method, path = WEBKIT_ROUTES[name]
            return call(method, f"/{session['sessionId']}/{path}", parameters)

        yield send


def _program(name, package):
    path = shutil.which(name)
    assert path, f"{name} was not found: install Debian's {package}."
    return path


@contextmanager
def _held_port():
    """Yields a port that refuses connections. As a browser's proxy, it keeps that browser from every other host."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def _running(command, folder, output=None, **settings):
    """Yields an `eventually` that fails with the log if the program ends. Its children are stopped with it."""
    log = folder / f"{os.path.basename(command[0])}.log"
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    with log.open("w") as errors:
        process = subprocess.Popen(
            command, env=env | settings, stdout=output or errors, stderr=errors, start_new_session=True
        )

    def probe_while_running(probe):
        assert process.poll() is None, log.read_text()
        return probe()

    try:
        yield lambda probe: eventually(lambda: probe_while_running(probe), ANSWER_SECONDS)
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
