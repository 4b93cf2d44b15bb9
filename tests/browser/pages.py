"""Playwright's page, with the waits that this app needs built in."""

import os
import subprocess
from functools import cache
from pathlib import Path

from playwright.sync_api import Page

from tests.browser.modules import CLIENT

JITTER_MS = int(os.environ.get("JITTER_MS", "0"))
"""With this, answers, frames and changes of address come late at random, which makes a rare race a frequent one."""
PROBE = "/is-intercepted"


def script(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


@cache
def old_tv_check():
    rules = subprocess.check_output(["node", "tools/compatibility/tv-rules.js"], cwd=CLIENT, text=True)
    return f"const check = {script('old_tv.js')} check({rules})"


def new_context(browser, **options):
    context = browser.new_context(**options)
    if JITTER_MS:
        context.add_init_script(f"({script('jitter.js')})({JITTER_MS})")
    context.add_init_script(script("pages.js"))
    context.add_init_script(f"{{ {old_tv_check()} }}")
    return context


def new_page(context):
    page = context.new_page()
    page.__class__ = SteadyPage
    return page


class SteadyPage(Page):
    is_intercepted = False

    def until(self, condition):
        self.wait_for_function(f"() => {condition}")

    def settle(self):
        """Waits until the page shows the screen of its address, has all its answers and is not busy."""
        self.until("isSettled()")

    def goto(self, *arguments, **options):
        """Playwright returns when the hash has changed, which is before the page is told of it."""
        answer = super().goto(*arguments, **options)
        if answer is None:
            self.until("hasFollowedAddress()")
        return answer

    def go_back(self):
        super().go_back()
        self.settle()

    def route(self, *arguments, **options):
        """Returns once no request can pass the new route by, and none that was sent before it is under way."""
        if not self.is_intercepted:
            self._start_intercepting()
        self.until("hasAnswers()")
        return super().route(*arguments, **options)

    def _start_intercepting(self):
        """Chromium confirms interception before an open page is subject to it, so this probes until it is.

        The probe's route stays, so that interception is switched only once. It also turns the browser's cache off."""
        self.context.route(f"**{PROBE}", lambda route: route.fulfill(status=204))
        probe = f"fetch('{PROBE}').then(answer => answer.status === 204, () => false)"
        while self.url != "about:blank" and not self.evaluate(probe):
            pass
        self.is_intercepted = True
