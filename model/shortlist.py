"""The pieces that a sentence's translation may use. Scoring a thousand is far quicker than scoring all."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.runtimes.runtime import Integers
from model.vocabulary import END, MARKS, PAD, SLOTS, UNKNOWN

# How many pieces a sentence gets beside the common ones. A batch's sentences are of like length, so get as many.
FEWEST, FOR_EACH = 128, 5
# A link is a piece and its odds in one integer, so that one sort orders both, for a whole batch at once.
_ID_BITS, _ODDS_BITS = 20, 12
_CERTAIN = (1 << _ODDS_BITS) - 1


@dataclass(frozen=True)
class Shortlist:
    """One direction's. A sentence gets the common pieces, its own, and the likeliest that its own point to."""

    pieces: Integers  # All that the target language is written in.
    common: Integers
    related: np.ndarray  # (source piece, count), filled out with PAD.
    odds: np.ndarray  # How often the source piece brings each of those. One that reaches 1 is never left out.

    @classmethod
    def whole(cls, pieces: Integers, size: int) -> "Shortlist":
        """Every sentence gets all these, of a vocabulary of `size`."""
        return cls(pieces, pieces, np.zeros((size, 0), np.int64), np.zeros((size, 0)))

    def candidates(self, source: Integers, at_least: int) -> Integers:
        """(sentence, time) ids -> (sentence, column) pieces. PAD fills the gaps, and a runtime scores it lowest."""
        always, links = self.always, self._links
        best = _summed(links.take(source, axis=0).reshape(len(source), -1))
        most = FEWEST + FOR_EACH * (source != PAD).sum(axis=1, keepdims=True)
        best *= (np.arange(best.shape[1]) < most) | (best >= _CERTAIN << _ID_BITS)
        width = int(np.count_nonzero(best.max(axis=0)))
        pieces = np.zeros((len(source), max(len(always) + width, at_least)), np.int64)
        pieces[:, : len(always)] = always
        pieces[:, len(always) : len(always) + width] = best[:, :width] % (1 << _ID_BITS)
        return pieces

    @cached_property
    def always(self) -> Integers:
        """What every sentence's candidates begin with."""
        return np.append(END, self.common[self.common >= SLOTS.stop]).astype(np.int64)

    @cached_property
    def _links(self) -> np.ndarray:
        """Each source piece's. Only a slot itself brings a slot."""
        size = len(self.related)
        related = np.where(self.related < SLOTS.stop, PAD, self.related)
        brought = np.column_stack([np.arange(size, dtype=np.uint32), related.astype(np.uint32)])
        links = brought << _ODDS_BITS
        links[:, 0] |= _CERTAIN
        links[:, 1:] |= np.ceil(self.odds.astype(np.float32).clip(max=1) * _CERTAIN).astype(np.uint32)
        links[PAD] = 0
        return links * ~np.isin(brought, [PAD, UNKNOWN, *MARKS, *self.always], kind="table")

    def tables(self) -> dict[str, np.ndarray]:
        """As a model folder keeps it: `related` and `odds` have no padding, and `counts` gives their rows' lengths."""
        real, kind = self.related != PAD, np.min_scalar_type(len(self.related))
        ids = {"pieces": self.pieces, "common": self.common, "related": self.related[real], "counts": real.sum(axis=1)}
        return {name: table.astype(kind) for name, table in ids.items()} | {"odds": self.odds[real].astype(np.float16)}

    @classmethod
    def of(cls, tables: dict[str, np.ndarray]) -> "Shortlist":
        """A folder need not have `odds`."""
        real = np.arange(tables["counts"].max()) < tables["counts"][:, None]
        related, odds = np.full(real.shape, PAD, tables["related"].dtype), np.zeros(real.shape, np.float16)
        related[real], odds[real] = tables["related"], tables.get("odds", 1)
        return cls(tables["pieces"], tables["common"], related, odds)


def _summed(links: np.ndarray) -> np.ndarray:
    """Each row's pieces once, in falling order of the sum of their odds, which is in the bits above them."""
    links.sort()
    pieces, is_first = links >> _ODDS_BITS, np.ones(links.shape, bool)
    np.not_equal(pieces[:, 1:], pieces[:, :-1], out=is_first[:, 1:])
    firsts, best = is_first.ravel().nonzero()[0], np.zeros_like(links)
    sums = np.add.reduceat((links & _CERTAIN).ravel(), firsts, dtype=np.uint32)
    best.ravel()[firsts] = np.minimum(sums, _CERTAIN) << _ID_BITS | pieces.take(firsts)
    best.sort()
    return best[:, : -1 - int(is_first.sum(axis=1).max()) : -1]
