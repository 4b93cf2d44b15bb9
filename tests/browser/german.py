"""Works a page that speaks German, and finds the words on it that are not German."""

import json
import re

from tests.browser.devices import Phone
from tests.browser.layout import LONG_NAMES
from tests.support.server import ROOT

SOURCE = ROOT / "clients/web/src"
SOFT_HYPHEN = "\u00ad"
MONTHS = "Jan Feb März Apr Mai Juni Juli Aug Sept Okt Nov Dez"
_TEXTS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [document.title];
    for (let node; (node = walker.nextNode()); )
        if (!node.parentElement.closest("body [lang], noscript, code, .code, .digest")) texts.push(node.data);
    for (const name of ["aria-label", "title", "alt", "placeholder"])
        for (const element of document.body.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
    return texts.join(" ");
}"""


def _translations():
    for english in sorted(SOURCE.rglob("*.en.json")):
        german = english.with_name(english.name.replace(".en.", ".de."))
        yield from _paired(*(json.loads(path.read_text(encoding="utf-8")) for path in (english, german)))


def _paired(english, german):
    for key, value in english.items():
        yield from _paired(value, german[key]) if isinstance(value, dict) else [(value, german[key])]


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.replace(SOFT_HYPHEN, "").lower()))


TRANSLATIONS = list(_translations())
_ARGUMENT = re.compile(r"\{\w+, \w+|\b(?:one|other|true) \{")
GERMAN_WORDS = words_in(" ".join([MONTHS, "und oder", *(_ARGUMENT.sub(" ", text) for _, text in TRANSLATIONS)]))
NAMES = " ".join(["Ada Bo", *LONG_NAMES]).lower()


def foreign_words(device):
    """Those that no German catalogue has, and that are no part of a test's names. Labels count too."""
    device.settle()
    return {word for word in words_in(device.page.evaluate(_TEXTS)) - GERMAN_WORDS if word not in NAMES}


def german_for(english):
    """A pattern for the start of a label, given the start of its English message."""
    found = {text.partition("{")[0].strip() for each, text in TRANSLATIONS if each.partition(", {")[0] == english}
    assert found, f"No message is {english!r}."
    letters = (f"{SOFT_HYPHEN}?".join(map(re.escape, text.replace(SOFT_HYPHEN, ""))) for text in sorted(found))
    return re.compile(f"^({'|'.join(letters)})($|[ ,])")


class GermanPhone(Phone):
    """Takes the English labels, and works the German ones."""

    def button(self, name):
        return self.page.get_by_role("button", name=german_for(name))

    def follow(self, name):
        self.page.get_by_role("link", name=german_for(name)).click()
        self.settle()


def in_german(phone):
    """The same phone on the same screen, once German is chosen."""
    phone.settle()
    phone.page.evaluate("localStorage.setItem('rummy-language', 'de')")
    phone.page.reload()
    phone.page.locator("main").first.wait_for()
    phone.settle()
    return GermanPhone(phone.page, phone.room)
