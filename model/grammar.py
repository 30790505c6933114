"""What a translation may do next: each slot once and in its place, and no loops.

A run of pieces is held as a string, one character for each id, since strings are quick to extend and search.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from model.text.segments import Kind
from model.vocabulary import SLOTS, SLOTS_PER_KIND, kind_of


def spelt(ids: Sequence[int]) -> str:
    return "".join(map(chr, ids))


class SlotGrammar:
    """Every slot of the source comes once, inside the same tags, and the `ordered` ones in their order."""

    def __init__(self, source: Sequence[int], ordered: Collection[int]) -> None:
        self.slots = list(filter(SLOTS.__contains__, source))
        self._inside: dict[int, int | None] = {}  # The innermost tag that is open where each comes.
        self._after: dict[int, set[str]] = {id_: set() for id_ in self.slots}
        tags: list[int] = []
        last: dict[int | None, int] = {}  # In each tag, the latest slot that is ordered or holds one that is.
        for id_ in self.slots:
            self._inside[id_] = tags[-1] if tags else None
            if kind_of(id_) == Kind.CLOSE:
                tags.pop()
                continue
            if tags:
                self._after[tags[-1] + SLOTS_PER_KIND].add(chr(id_))
            for holder in [*tags, id_] if id_ in ordered else []:
                if (before := last.get(self._inside[holder], holder)) != holder:
                    self._after[holder].add(chr(before))
                last[self._inside[holder]] = holder
            if kind_of(id_) == Kind.OPEN:
                tags.append(id_)

    def allows(self, pieces: str, id_: int) -> bool:
        open_tags = (tag for tag in self.slots if kind_of(tag) == Kind.OPEN and chr(tag + SLOTS_PER_KIND) not in pieces)
        innermost = max(
            (tag for tag in open_tags if chr(tag) in pieces), key=lambda tag: pieces.index(chr(tag)), default=None
        )
        return chr(id_) not in pieces and self._inside.get(id_, -1) == innermost and self._after[id_].issubset(pieces)

    def written(self, pieces: str) -> list[int]:
        return [id_ for id_ in self.slots if chr(id_) in pieces]

    def accepts(self, slots: Sequence[int]) -> bool:
        """Whether these are all the slots, in an order that is allowed."""
        return len(slots) == len(self.slots) and all(self.allows(spelt(slots[:n]), id_) for n, id_ in enumerate(slots))

    def owed(self, pieces: str) -> Iterator[int]:
        """The slots that are still to come, in an order that is allowed."""
        while id_ := next((id_ for id_ in self.slots if self.allows(pieces, id_)), None):
            pieces += chr(id_)
            yield id_


class LoopGuard:
    """A translation repeats itself no more than its source does."""

    def __init__(self, source: Sequence[int]) -> None:
        self._source = source

    def allows(self, pieces: str) -> bool:
        """Whether the last piece may follow the others. Ask only if it is among them."""
        return _repeats_within(pieces, 1, 1) or _repeats_within(pieces, *self._limits)  # Most need no measuring.

    @cached_property
    def _limits(self) -> tuple[int, int]:
        source = spelt(self._source)
        in_a_row = max((len(run[0]) // len(run[1]) for run in re.finditer(r"(?s)(.{1,8}?)\1+", source)), default=1)
        return in_a_row, max(map(source.count, source))


def _repeats_within(pieces: str, in_a_row: int, in_all: int) -> bool:
    last = pieces[-1]
    if pieces.endswith(last * (in_a_row + 1)) or (len(pieces) > 4 and pieces.count(pieces[-4:]) > in_all):
        return False
    phrase = pieces[pieces.rindex(last, 0, -1) + 1 :]
    return len(phrase) == 1 or not pieces.endswith(phrase * (in_a_row + 1 + (in_all > 1 and len(phrase) < 4)))
