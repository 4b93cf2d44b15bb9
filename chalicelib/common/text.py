"""Text as people type and paste it, read by Unicode's own properties. Import it where it is used: it loads slowly."""

import unicodedata
from collections.abc import Iterable
from itertools import accumulate

import regex

# Unicode counts the two blanks as symbols, and has no property that tells them from those that show.
_INVISIBLE = r"\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}"
_INVISIBLE_CHARACTER = regex.compile(f"[{_INVISIBLE}]")
_SHOWS_NOTHING = regex.compile(rf"[{_INVISIBLE}\p{{White_Space}}\p{{Format}}]+")
_MARKS_ALONE = regex.compile(rf"[{_INVISIBLE}\p{{White_Space}}\p{{Format}}\p{{Mark}}]*")
# Phones turn a hyphen into a dash, and Japanese keyboards into the long vowel mark.
_DASH = regex.compile(r"[\p{Dash}\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}]")
# These reach beyond the name, into the text around it. Other format characters join emoji and shape scripts.
_CONTROL = regex.compile(
    r"[\p{Control}\p{Line_Separator}\p{Paragraph_Separator}"
    r"\p{bc=LRE}\p{bc=RLE}\p{bc=LRO}\p{bc=RLO}\p{bc=PDF}\p{bc=LRI}\p{bc=RLI}\p{bc=FSI}\p{bc=PDI}]"
)
_WRAPPER = regex.compile(r"[\p{bc=LRE}\p{bc=RLE}\p{bc=PDF}\p{bc=LRI}\p{bc=RLI}\p{bc=FSI}\p{bc=PDI}]")
# Accents belong to no one script. The marks that do, such as Devanagari's vowels, are letters to their readers.
_ACCENT_OR_PUNCTUATION = regex.compile(r"[\p{Script=Inherited}\p{Punctuation}]")
_GRAPHEME = regex.compile(r"\X")


def tidied(text: str) -> str:
    """Composed, and without what shows as nothing at its ends or the marks that apps wrap copied text in."""
    text = _WRAPPER.sub("", text)
    text = min(
        unicodedata.normalize("NFC", text), text, key=len
    )  # NFC takes a few letters apart, and so lengthens them.
    # By graphemes, since an emoji or a letter may end in a selector, a tag or a joiner that belongs to it.
    graphemes = _GRAPHEME.findall(text)
    shown = [index for index, grapheme in enumerate(graphemes) if not _SHOWS_NOTHING.fullmatch(grapheme)]
    return "".join(graphemes[shown[0] : shown[-1] + 1]) if shown else ""


def is_blank(text: str) -> bool:
    return _MARKS_ALONE.fullmatch(text) is not None


def has_controls(text: str) -> bool:
    return _CONTROL.search(text) is not None


def plain(text: str) -> str:
    """Turns full-width and styled letters and digits into plain ones, and drops whatever is invisible."""
    return unicodedata.normalize("NFKC", _INVISIBLE_CHARACTER.sub("", text))


def bare(text: str) -> str:
    """Plain, and without spaces."""
    return "".join(plain(text).split())


def skeleton(text: str) -> str:
    """Bare, and without case, accents or punctuation."""
    return _ACCENT_OR_PUNCTUATION.sub("", unicodedata.normalize("NFKD", bare(text).casefold()))


def holds_word(sentence: str, words: Iterable[str]) -> bool:
    """Says whether one of the words is inside a word of the sentence, or is spelt by several whole ones in a row.

    Two innocent words that only happen to meet, as in "lab address", do not count.
    """
    parts = list(map(skeleton, sentence.split()))
    joined, breaks = "".join(parts), {0, *accumulate(map(len, parts))}
    return any(
        any(word in part for part in parts)
        or any(joined.startswith(word, at) and at + len(word) in breaks for at in breaks)
        for word in filter(None, map(skeleton, words))
    )


def without_dashes(text: str) -> str:
    return _DASH.sub("", text)


def shortened(text: str, length: int) -> str:
    """At most this many characters, without cutting an emoji or a letter's marks off."""
    ends = [grapheme.end() for grapheme in _GRAPHEME.finditer(text) if grapheme.end() <= length]
    return text[: ends[-1] if ends else length]
