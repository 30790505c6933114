"""A user's terms, and where they occur."""

from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import regex

from model.errors import InputError
from model.text.parallel import read_pairs
from model.text.script import simplified

_TOKEN = regex.compile(r"[[\w]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]+|[^ \xa0]", regex.V1)


class Term(NamedTuple):
    start: int
    end: int
    target: str


class Glossary:
    """Matches whole words in any letter case, and Chinese in either script."""

    LONGEST = 500  # Characters in a term that a server takes.

    def __init__(self, terms: Mapping[str, str]) -> None:
        # A server builds this for each request, so a term is cut into tokens only once a text seems to hold it.
        self._entries: dict[str, dict[str, str]] = {}
        for source, target in terms.items():
            if not (source := source.strip()) or not target.strip():
                raise InputError("A glossary entry has an empty term.")
            key = _folded(source if source.isascii() else simplified(source)).replace(" ", "").replace("\xa0", "")
            self._entries.setdefault(key, {})[source] = target
        self._keys = sorted(self._entries)
        self._matched: dict[str, dict[tuple[str, ...], dict[str, str]]] = {}

    @classmethod
    def read(cls, path: Path, source: str, target: str) -> "Glossary":
        """From a file of two columns, which serves for both directions."""
        return cls(dict(read_pairs(path, (source, target))))

    def find(self, text: str) -> list[Term]:
        """Every match in simplified text, the longest first. They may overlap."""
        tokens = list(_TOKEN.finditer(text))
        keys = [_folded(token[0]) for token in tokens]
        terms = []
        for first, key in enumerate(keys):
            last = first
            while (at := bisect_left(self._keys, key)) < len(self._keys) and self._keys[at].startswith(key):
                if self._keys[at] == key and (targets := self._targets(key, keys[first : last + 1])):
                    start, end = tokens[first].start(), tokens[last].end()
                    # Of "Apple" and "apple", the one that is written the same wins.
                    terms.append(Term(start, end, targets.get(text[start:end]) or next(iter(targets.values()))))
                if (last := last + 1) == len(keys):
                    break
                key += keys[last]
        return sorted(terms, key=lambda term: term.start - term.end)

    def _targets(self, key: str, tokens: list[str]) -> dict[str, str]:
        """A key has no spaces, so "a part" and "apart" share one."""
        if key not in self._matched:
            found: dict[tuple[str, ...], dict[str, str]] = {}
            for source, target in self._entries[key].items():
                found.setdefault(tuple(map(_folded, _TOKEN.findall(simplified(source)))), {})[source] = target
            self._matched[key] = found
        return self._matched[key].get(tuple(tokens), {})


def _folded(token: str) -> str:
    return token.casefold().replace("’", "'")
