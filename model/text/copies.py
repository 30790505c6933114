"""Finds the words that a network has begun to copy, and then has cut short, misspelt or half put into Chinese."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from model.text.script import HAN

_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]+")
_STUCK = re.compile(f"{HAN.pattern}(?:(?<=[A-Za-z].)|(?=[A-Za-z]))")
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


def stuck_characters(english: str) -> list[str]:
    """Chinese ones that have become a part of a word, as in "travel社"."""
    return [] if english.isascii() else _STUCK.findall(english)
