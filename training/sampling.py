"""Subword sampling: a source is sometimes spelt in smaller pieces, as a rare word would be."""

import numpy as np

from model.runtimes.runtime import POSITIONS, Integers
from model.vocabulary import PAD, RESERVED


class Splitter:
    def __init__(self, pieces: list[str], share: float) -> None:
        """About `share` of all pieces are cut in two."""
        self.share = share
        ids = {piece: id_ for id_, piece in enumerate(pieces) if id_ >= len(RESERVED)}
        self._halves = np.full((len(pieces), 2), PAD)
        for piece, id_ in ids.items():
            cuts = [(piece[:cut], piece[cut:]) for cut in range(1, len(piece))]
            ways = [(ids[first], ids[second]) for first, second in cuts if first in ids and second in ids]
            self._halves[id_] = min(ways, key=max, default=PAD)  # A vocabulary lists its commonest pieces first.

    def __call__(self, source: Integers, generator: np.random.Generator, most: int = POSITIONS) -> Integers:
        """Each row of (sentence, time) ids gets as many cuts as the others, so that a batch gains no padding."""
        if not (cuts := min(generator.binomial(source.shape[1], self.share), most)):
            return source
        draws = generator.random(source.shape) * (self._halves[:, 0] != PAD)[source]
        is_cut = (draws > 0) & (draws >= np.partition(draws, -cuts, axis=1)[:, [-cuts]])
        ends = np.cumsum(1 + is_cut, axis=1) - 1
        longer = np.full((len(source), ends.max() + 1), PAD)
        np.put_along_axis(longer, ends, source, axis=1)
        rows, places = is_cut.nonzero()
        longer[rows[:, None], ends[rows, places, None] + [-1, 0]] = self._halves[source[rows, places]]
        return longer
