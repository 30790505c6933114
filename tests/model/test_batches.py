import random

import pytest

from model.batches import batches


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_batches_hold_every_sentence_once_in_bounded_room(workers):
    for seed in range(50):
        choose = random.Random(seed)
        lengths = [choose.randint(1, choose.choice([5, 30, 200])) for _ in range(choose.randrange(300))]
        found = list(batches(dict(enumerate(lengths)), 400, workers))
        assert sorted(index for batch in found for index in batch) == list(range(len(lengths)))
        assert all(0 < len(batch) * max(lengths[index] for index in batch) <= 1000 for batch in found)


def test_a_few_sentences_are_not_left_for_a_batch_of_their_own():
    assert [len(batch) for batch in batches(dict.fromkeys(range(84), 10), 400, 1)] == [40, 44]
