"""Builds shortlists, by learning which source piece brings each target piece into a translation."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from model.devices import cpu_count
from model.runtimes.runtime import Integers
from model.shortlist import Shortlist
from model.vocabulary import END, PAD, SLOTS
from training.examples import Examples

COMMON = 200  # Pieces that every sentence may use.
RELATED = 96  # The most that one source piece adds.
LIKELY = 0.002  # A piece is related if the source piece brings it at least this often.
_SAMPLE = 4000  # Occurrences of one target piece.
_BLOCK = 16  # Target pieces that are learnt together.
_ROUNDS = 3


def build_shortlist(examples: Examples, into: int, size: int, earlier: Shortlist | None) -> Shortlist:
    """For a vocabulary of `size` pieces. What was in the `earlier` one stays."""
    chosen = np.flatnonzero((examples.into == into) & (examples.weights > 0))
    written = examples.joined(chosen, 1)
    source_counts, target_counts = (np.bincount(ids, minlength=size) for ids in (examples.joined(chosen, 0), written))
    # A piece that mostly belongs to the other language is only ever copied from the source.
    own = target_counts >= np.maximum(0.15 * (source_counts + target_counts), 1)
    own[END] = own[SLOTS] = True
    pieces = np.flatnonzero(own)
    own[: SLOTS.stop] = False
    common = np.sort(np.argsort(-target_counts * own, kind="stable")[: min(COMMON, own.sum())])
    own[common] = False

    order = np.argsort(written.astype(np.min_scalar_type(size)), kind="stable")
    holders = np.split(np.repeat(chosen, examples.lengths[chosen, 1])[order], np.cumsum(target_counts))

    def learn(block: Integers) -> np.ndarray:
        odds = _odds(examples, [holders[piece] for piece in block], source_counts)
        rows, sources = np.nonzero(odds >= LIKELY)
        return np.stack([sources, block[rows], odds[rows, sources]])

    with ThreadPoolExecutor(cpu_count()) as pool:
        rest = np.flatnonzero(own)
        links = pool.map(learn, [rest[start : start + _BLOCK] for start in range(0, len(rest), _BLOCK)])
        related = _table(np.hstack([np.zeros((3, 0)), *links]), size)
    if earlier:
        return Shortlist(
            np.union1d(pieces, earlier.pieces), np.union1d(common, earlier.common), _merged(earlier.related, related)
        )
    return Shortlist(pieces, common, related)


def _odds(examples: Examples, holders: list[Integers], source_counts: Integers) -> np.ndarray:
    """(target, source): how often each source piece brings each target piece, from the examples that hold that.

    As in IBM's Model 1, an occurrence is shared among its source's pieces by the last round's odds. So a piece
    that only stands near the true cause loses its share. END takes what no word explains.
    """
    samples = [rows[:: len(rows) // _SAMPLE + 1] for rows in holders]
    sizes = np.array([len(rows) for rows in samples])
    lengths = examples.lengths[rows := np.concatenate(samples), 0]
    cells = examples.joined(rows, 0) + np.repeat(np.repeat(np.arange(len(sizes)) * len(source_counts), sizes), lengths)
    scale = ([len(rows) for rows in holders] / sizes)[:, None] / (source_counts + 1)
    odds = np.bincount(cells, np.repeat(1 / lengths, lengths), scale.size) * scale.ravel()
    for _ in range(_ROUNDS):
        shares = odds.take(cells)
        shares /= np.repeat(np.add.reduceat(shares, np.cumsum(lengths) - lengths), lengths)
        odds = np.bincount(cells, shares, scale.size) * scale.ravel()
    return odds.reshape(scale.shape)


def _table(links: np.ndarray, size: int) -> Integers:
    """Rows of sources, targets and odds, to each source's likeliest targets."""
    sources, targets = links[:2, np.lexsort((-links[2], links[0]))].astype(np.int64)
    ranks = np.arange(len(sources)) - np.searchsorted(sources, sources)
    related = np.full((size, RELATED), PAD)
    related[sources[ranks < RELATED], ranks[ranks < RELATED]] = targets[ranks < RELATED]
    return related


def _merged(old: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Each row's old pieces and then its new ones, once each."""
    rows = [[piece for piece in dict.fromkeys(row) if piece != PAD] for row in np.hstack([old, new]).tolist()]
    merged = np.full((len(rows), max(map(len, rows))), PAD)
    for row, pieces in zip(merged, rows, strict=True):
        row[: len(pieces)] = pieces
    return merged
