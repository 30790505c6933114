"""The pieces that a sentence's translation may use. Scoring a few hundred is far quicker than scoring all."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.runtimes.runtime import Integers
from model.vocabulary import END, MARKS, PAD, SLOTS, UNKNOWN


@dataclass(frozen=True)
class Shortlist:
    """One direction's. A sentence gets the common pieces, its own, and those that its own point to."""

    TABLES = ("pieces", "common", "related", "counts")

    pieces: Integers  # All that the target language is written in.
    common: Integers
    related: np.ndarray  # (source piece, count), filled out with PAD.

    def candidates(self, source: Integers, at_least: int) -> Integers:
        """(sentence, time) ids -> (sentence, column) pieces. PAD fills the gaps, and a runtime scores it lowest."""
        always, brought = self._lookup
        own = brought.take(source, axis=0).reshape(len(source), -1).astype(np.int32)
        own.sort()
        own[:, 1:] *= own[:, 1:] != own[:, :-1]
        own.sort()
        width = int(np.count_nonzero(own.max(axis=0)))
        pieces = np.zeros((len(source), max(len(always) + width, at_least)), np.int64)
        pieces[:, : len(always)] = always
        pieces[:, len(always) : len(always) + width] = own[:, own.shape[1] - width :]
        return pieces

    @cached_property
    def _lookup(self) -> tuple[Integers, np.ndarray]:
        """What every sentence gets, and what each source piece adds to that. Only a slot itself brings a slot."""
        size = len(self.related)
        always = np.append(END, self.common[self.common >= SLOTS.stop])
        related = np.where(self.related < SLOTS.stop, PAD, self.related)
        brought = np.column_stack([np.arange(size), related]).astype(np.min_scalar_type(size))
        brought[np.isin(brought, [UNKNOWN, *MARKS, *always], kind="table")] = PAD
        return always, brought

    def tables(self) -> dict[str, np.ndarray]:
        """As a model folder keeps it: `related` has no padding there, and `counts` says how long its rows are."""
        real = self.related != PAD
        return dict(zip(self.TABLES, (self.pieces, self.common, self.related[real], real.sum(axis=1)), strict=True))

    @classmethod
    def of(cls, tables: dict[str, np.ndarray]) -> "Shortlist":
        pieces, common, flat, counts = (tables[name] for name in cls.TABLES)
        related = np.full((len(counts), counts.max()), PAD, flat.dtype)
        related[np.arange(related.shape[1]) < counts[:, None]] = flat
        return cls(pieces, common, related)
