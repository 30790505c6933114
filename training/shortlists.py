"""Builds shortlists, by learning which source piece brings each target piece into a translation."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from model.devices import cpu_count
from model.runtimes.runtime import Integers
from model.shortlist import Shortlist
from model.vocabulary import END, PAD, SLOTS
from training.examples import Examples

COMMON = 700  # Pieces that every sentence may use. A batch scores these far more cheaply than each one's own.
RELATED = 96  # The most that one source piece adds.
LIKELY = 0.001  # A piece is related if the source piece brings it at least this often.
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
        """Links: a row each of sources, targets and odds."""
        odds = _odds(examples, [holders[piece] for piece in block], source_counts)
        rows, sources = np.nonzero(odds >= LIKELY)
        return np.stack([sources, block[rows], odds[rows, sources]])

    with ThreadPoolExecutor(cpu_count()) as pool:
        rest = np.flatnonzero(own)
        learnt = pool.map(learn, [rest[start : start + _BLOCK] for start in range(0, len(rest), _BLOCK)])
        links = _likeliest(np.hstack([np.zeros((3, 0)), *learnt]))
    if earlier:
        pieces, common = np.union1d(pieces, earlier.pieces), np.union1d(common, earlier.common)
        links = np.hstack([links, _links(earlier)])
    return Shortlist(pieces, common, *_tables(links, size))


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


def _links(shortlist: Shortlist) -> np.ndarray:
    real = shortlist.related != PAD
    return np.stack([real.nonzero()[0], shortlist.related[real], shortlist.odds[real]])


def _likeliest(links: np.ndarray) -> np.ndarray:
    """Each source's best links."""
    links = links[:, np.lexsort((-links[2], links[0]))]
    return links[:, _ranks(links[0]) < RELATED]


def _tables(links: np.ndarray, size: int) -> tuple[Integers, np.ndarray]:
    """`related` and `odds`. Of a link that is given twice, the higher odds count."""
    links = links[:, np.argsort(-links[2], kind="stable")]
    cells, first = np.unique((links[0] * size + links[1]).astype(np.int64), return_index=True)
    sources, targets = divmod(cells, size)
    ranks = _ranks(sources)
    related = np.full((size, ranks.max(initial=0) + 1), PAD)
    odds = np.zeros(related.shape, np.float16)
    related[sources, ranks], odds[sources, ranks] = targets, links[2, first]
    return related, odds


def _ranks(rising: np.ndarray) -> Integers:
    """Each value's place among its equals."""
    return np.arange(len(rising)) - np.searchsorted(rising, rising)
