"""Finds the words that a network has begun to copy, and then has cut short, misspelt or half put into Chinese."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from model.text.script import HAN

_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]+")
_STUCK = re.compile(f"{HAN.pattern}(?:(?<=[A-Za-z].)|(?=[A-Za-z]))")
# A letter that names something, as in "Exit B". It is no initial, numeral, article or "O king".
_LABEL = re.compile(
    r"(?<=[a-z,] )(?!(?<=, )O [a-z])(?:[B-HJ-UWYZ](?![\w&/'’*-]|\. ?\w| [A-Z'’])"
    r"|A(?=[,;:)!?]|\.?$| (?:of|and|or|is|was|has|in|to|on|at|with|for|near|key)\b))"
)
_STEMS = dict(zip("ABCD", "甲乙丙丁", strict=True))
_ALIKE = 0.7  # By difflib's measure.


def torn_words(source: str, target: str, is_known: Callable[[str], bool]) -> list[str]:
    """Of the source, for a Chinese target. A word that `is_known` is one piece, which cannot be torn."""
    if not (written := _WORD.findall(target)):
        return []
    words = _WORD.findall(source)
    whole = {word.lower().removesuffix(ending) for word in words for ending in ("", "s", "es")}
    torn = []
    for part in (part for part in written if part.lower() not in whole):
        rare = [word for word in words if not is_known(word)]
        holders = [word for word in rare if word.endswith(part)] or [word for word in rare if part in word]
        torn += holders[:1] or get_close_matches(part, rare, 1, _ALIKE)
    return torn


def lost_labels(source: str, target: str) -> list[str]:
    """The letters that a Chinese target has dropped. It may write the first few as 甲, 乙, 丙 and 丁."""
    return [label for label in _LABEL.findall(source) if label not in target and _STEMS.get(label, label) not in target]


def stuck_characters(english: str) -> list[str]:
    """Chinese ones that have become a part of a word, as in "travel社"."""
    return [] if english.isascii() else _STUCK.findall(english)
