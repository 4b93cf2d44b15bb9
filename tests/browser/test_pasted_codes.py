"""Codes as people type and paste them."""

import pytest

from tests.browser.modules import allow_imports

SPELLINGS = (
    "7KQ2M9XA",
    " 7kq2 m9xa\n",
    "7KQ2-M9XA.",
    "7KQ2 \u2013 M9XA",
    "\u201c7KQ2\u00a0M9XA\u201d",
    "\u202a7KQ2\u200bM9XA\u202c",
    "\uff17KQ\uff12M9XA",
    "Come play with us, the code is 7KQ2 M9XA!",
    "tomorrow use code 7kq2 m9xa then",
    "Join code 7KQ2 M9XA",
    "http://192.168.1.20:8000/#join/7KQ2M9XA",
    "Join us (https://example.com/dev/#join/7KQ2M9XA).",
    "<https://example.com/#join/7kq2m9xa/> tomorrow",
    "https://example.com/#join/7KQ2%20M9XA?from=chat",
    "https://example.com/out?to=https%3A%2F%2Fexample.com%2F%23join%2F7KQ2M9XA&id=12345678",
    "7KQ2.M9XA",
    "7KQ2\u2212M9XA",
    "7KQ2\u30fcM9XA",
    "7K Q2 M9 XA",
    "the code is 7KQ2\ufe0f\r\nM9XA",
)
SENTENCES = (
    "CODE {}",
    "JOIN WITH CODE {} PLEASE",
    "GAME {} HERE",
    "Romm\u00e9 {}",
    "Der Code ist {}, dann geht es los",
    "SPIEL MIT: {} BIS DANN",
    "Tonight 2030 {}",
    "[31.12.2026, 18:30] Anna: *{}*",
    "Join at 192.168.1.20:8000 with the code {}",
    "Call 0171 2345 6789. Code {}",
    "Your recovery key: {} Keep this safe",
    "\u30b3\u30fc\u30c9{}\u3067\u3059",
)
CODES = ("E633 TYY9", "ABCD EFGH", "1234 ABCD", "ABCD 1234", "7KQ2 M9XA ABCD", "ABCD E633 TYY9 1234 7KQ2 WXYZ")
READ = """async ([texts, length]) => {
    const { codeIn } = await import("./assets/ui/pasted.js");
    return texts.map(text => codeIn(text, length));
}"""


@pytest.fixture
def misread(room):
    """Returns a function that lists the texts in which the page does not find this code, with what it finds."""
    page = allow_imports(room.phone().page)

    def find(code, texts):
        found = zip(texts, page.evaluate(READ, [texts, len(code)]), strict=True)
        return {text: read for text, read in found if read != code}

    return find


def test_a_code_is_found_however_it_is_spelled(misread):
    assert misread("7KQ2M9XA", SPELLINGS) == {}


def test_a_code_or_a_key_is_told_from_the_words_and_numbers_around_it(misread):
    for spaced in CODES:
        code = spaced.replace(" ", "")
        spellings = (spaced, spaced.lower(), spaced.replace(" ", "-"), code)
        texts = [sentence.format(spelling) for sentence in SENTENCES for spelling in spellings]
        links = [
            f"KEEP THIS http://host/#{place}/{spelling}." for place in ("join", "recover") for spelling in spellings
        ]
        assert misread(code, texts + links) == {}
