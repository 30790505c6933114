"""How the classifier reads a text: as words of either language, each with its place in the text as sent."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
import regex

from model.runtimes.runtime import Integers
from model.text.script import simplified

Span = tuple[int, int]
PADDING, UNKNOWN = 0, 1
PARTS = 3  # The most parts that help to read one word.
_LONGEST = 32  # Characters of a word that count.

_HAN = regex.compile(r"\p{Han}")
_SURROGATE = regex.compile(r"\p{Cs}")
_REPEATS = regex.compile(r"(\D)\1{2,}")
_DECORATION = regex.compile(r"[\p{Variation_Selector}\p{Emoji_Modifier}]")
_WORD = regex.compile(
    r"""(?V1x)
      (\p{Han}+)
    | https?://[!-~]+ | @[A-Za-z0-9_]+
    | [[\p{L}\p{N}]--\p{Han}] (?: ['’]? [[\p{L}\p{M}\p{N}]--\p{Han}]+ )*+
    | [:;] -? [()DP] (?![A-Za-z0-9])
    | \p{Regional_Indicator}{2}
    | [^\s\p{Cf}] (?: [\p{M}\p{Emoji_Modifier}] | \u200d\p{Extended_Pictographic} )*+
    """
)


class Reading(NamedTuple):
    ids: Integers  # (position, ...), with at least one position.
    spans: list[Span]  # The word that each position belongs to.


class Reader(Protocol):
    def read(self, text: str) -> Reading: ...

    def files(self) -> dict[str, bytes]:
        """What a model folder keeps of it."""


def plain(text: str) -> str:
    """The text in the simplified script, with every character where it was."""
    if text.isascii():
        return text
    text = _SURROGATE.sub(" ", text)
    converted = simplified(text)
    return converted if len(converted) == len(text) else "".join(simplified(character)[0] for character in text)


def find_words(text: str) -> list[Span]:
    """The words, emoji and punctuation marks of a `plain` text."""
    spans = []
    for match in _WORD.finditer(text):
        if match.lastindex is None:
            spans.append(match.span())
            continue
        from model.text.chinese_words import cut  # English alone does not wait for jieba.

        start = match.start()
        for word in cut(match[1]):
            spans.append((start, start := start + len(word)))
    return spans


def spelling(word: str) -> str:
    """One spelling for a word however it was typed: ＧＯＯＤ, Good and good."""
    if word.startswith(("http://", "https://")):
        return "http"
    if word.startswith("@"):
        return "@"
    word = unicodedata.normalize("NFKC", word[:_LONGEST]).casefold().replace("’", "'")
    return _REPEATS.sub(r"\1\1", _DECORATION.sub("", word).replace(" ", "")) or "."


def words_of(text: str) -> list[str]:
    """As they are written, but for the script."""
    text = plain(text)
    return [text[start:end] for start, end in find_words(text)]


class Lexicon:
    """A word is read as its own id, and the ids of known words inside it.

    The parts are a Chinese word's characters, so that 好吃 and 好喝 share what is learnt, and the longest
    known stretches of any other word that is itself unknown: "unfunnier" is read through "funnier".
    """

    FILE = "words.txt"

    def __init__(self, words: Iterable[str]) -> None:
        self.ids = {word: index for index, word in enumerate(dict.fromkeys(words), UNKNOWN + 1)}
        self._bag = lru_cache(maxsize=30_000)(self._find_bag)

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> "Lexicon":
        return cls(files[cls.FILE].decode().split("\n")[:-1])

    def files(self) -> dict[str, bytes]:
        return {self.FILE: "".join(f"{word}\n" for word in self.ids).encode()}

    def __len__(self) -> int:
        return len(self.ids) + UNKNOWN + 1

    def read(self, text: str) -> Reading:
        text = plain(text)
        spans = find_words(text) or [(0, 0)]
        return Reading(self.encode([text[start:end] for start, end in spans]), spans)

    def encode(self, words: Sequence[str]) -> Integers:
        """(word, 1 + PARTS)"""
        bags = b"".join([self._bag(word[:_LONGEST]) for word in words])
        return np.frombuffer(bags, np.int64).reshape(-1, 1 + PARTS)

    def _find_bag(self, word: str) -> bytes:
        word = spelling(word)[:_LONGEST]  # Again, since one ligature may be spelt out as fifteen letters.
        if word not in self.ids and (single := regex.sub(r"(\p{Latin})\1", r"\1", word)) in self.ids:
            word = single  # "baaad"
        if parts := characters(word):
            found = [self.ids[part] for part in parts if part in self.ids]
        else:
            found = [] if word in self.ids else self._stretches(word)
        return np.array([self.ids.get(word, UNKNOWN), *found, *[PADDING] * PARTS][: 1 + PARTS], np.int64).tobytes()

    def _stretches(self, word: str) -> list[int]:
        """The longest known word inside this one, then those on either side of it."""
        shortest = 3 if word.isascii() else 1  # One or two letters would match by chance.
        for length in range(len(word), shortest - 1, -1):
            for start in range(len(word) - length + 1):
                if index := self.ids.get(word[start : start + length]):
                    return [index, *self._stretches(word[:start]), *self._stretches(word[start + length :])]
        return []


def characters(word: str) -> list[str]:
    """Those of a Chinese word that has several."""
    return list(word) if len(word) > 1 and _HAN.match(word) else []
