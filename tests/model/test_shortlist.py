from collections import Counter

import numpy as np
import pytest

from model.runtimes.pytorch import pooled
from model.shortlist import Shortlist
from model.vocabulary import END, MARKS, PAD, SLOTS, UNKNOWN


def random_shortlist(generator, related=4):
    table = generator.integers(0, 200, (200, related))
    odds = generator.uniform(0.001, 0.2, table.shape).astype(np.float16)
    return Shortlist(np.arange(200), generator.choice(200, 9, replace=False), table, odds)


def offered(shortlist, ids):
    ids = ids[ids != PAD]
    found = {piece for piece in [*shortlist.common, *shortlist.related[ids].ravel()] if piece >= SLOTS.stop}
    return sorted({END, *ids, *found} - {UNKNOWN, *MARKS})


def test_a_sentence_gets_each_common_own_and_related_piece_once():
    generator = np.random.default_rng(0)
    for _ in range(50):
        shortlist, source = random_shortlist(generator), generator.integers(1, 200, (3, generator.integers(1, 12)))
        candidates = shortlist.candidates(source, 30)
        assert candidates.shape[1] >= 30
        for row, ids in zip(candidates, source, strict=True):
            assert row[: len(shortlist.always)].tolist() == shortlist.always.tolist()
            assert sorted(row[row != PAD]) == offered(shortlist, ids)
        pieces, columns = pooled(candidates)
        np.testing.assert_equal(pieces[columns], candidates)


@pytest.fixture
def few(monkeypatch):
    monkeypatch.setattr("model.shortlist.FEWEST", 3)
    monkeypatch.setattr("model.shortlist.FOR_EACH", 2)


@pytest.mark.parametrize("seed", range(20))
def test_of_too_many_it_gets_its_own_and_the_likeliest_whatever_its_neighbours(few, seed):
    generator = np.random.default_rng(seed)
    shortlist, lengths = random_shortlist(generator, 30), generator.integers(1, 9, 4)
    source = generator.integers(SLOTS.stop, 200, (4, 8)) * (np.arange(8) < lengths[:, None])
    for row, padded, length in zip(shortlist.candidates(source, 1), source, lengths, strict=True):
        ids, row = padded[:length], row[row != PAD]
        assert row.tolist() == shortlist.candidates(ids[None], 1)[0].tolist()
        assert set(ids) <= set(row)
        assert len(row) == len(shortlist.always) + min(3 + 2 * length, len(offered(shortlist, ids)))
        sums = Counter()
        for piece, odds in zip(shortlist.related[ids].ravel(), shortlist.odds[ids].ravel().tolist(), strict=True):
            sums[piece] += odds
        least = min(sums[piece] for piece in set(row) - {*ids, *shortlist.always})
        assert all(sums[piece] < least + 0.005 for piece in set(offered(shortlist, ids)) - set(row))


def test_tables_give_the_same_candidates_and_without_odds_leave_none_out(few):
    generator = np.random.default_rng(0)
    shortlist, source = random_shortlist(generator, 30), generator.integers(1, 200, (1, 5))
    tables = shortlist.tables()
    np.testing.assert_equal(Shortlist.of(tables).candidates(source, 1), shortlist.candidates(source, 1))
    del tables["odds"]
    assert sorted(Shortlist.of(tables).candidates(source, 1)[0]) == offered(shortlist, source[0])
