import numpy as np

from model.runtimes.pytorch import pooled
from model.shortlist import Shortlist
from model.vocabulary import END, MARKS, PAD, SLOTS, UNKNOWN


def test_a_sentence_gets_each_common_own_and_related_piece_once():
    generator = np.random.default_rng(0)
    for _ in range(50):
        common, related = generator.choice(200, 9, replace=False), generator.integers(0, 200, (200, 4))
        source = generator.integers(0, 200, (3, generator.integers(1, 12)))
        candidates = Shortlist(np.arange(200), common, related).candidates(source, 30)
        assert candidates.shape[1] >= 30
        for row, ids in zip(candidates, source, strict=True):
            offered = {piece for piece in [*common, *related[ids].ravel()] if piece >= SLOTS.stop}
            assert sorted(row[row != PAD]) == sorted({END, *ids, *offered} - {PAD, UNKNOWN, *MARKS})
        pieces, columns = pooled(candidates)
        np.testing.assert_equal(pieces[columns], candidates)
