import random

import pytest
import torch

from model.runtimes.cuda import GraphRuntime
from model.runtimes.pytorch import TorchRuntime
from model.search import Query, Settings, search
from model.vocabulary import END


@pytest.mark.parametrize("beam_size", [1, 4])
def test_padding_a_batch_into_a_frame_changes_nothing(untrained, beam_size):
    """With a GPU, this replays the graphs too."""
    checkpoint, choose = untrained(pieces=range(400, 420)), random.Random(0)
    device, settings = "cuda" if torch.cuda.is_available() else "cpu", Settings(beam_size, attention=True)
    runtimes = [kind(checkpoint.network(), device) for kind in (GraphRuntime, TorchRuntime)]
    same = []
    for count in (1, 5, 1, 7, 70):  # A frame is used again, and the last batch fits none.
        queries = [Query([*choose.sample(range(400, 420), choose.randint(1, 18)), END]) for _ in range(count)]
        framed, plain = (search(runtime, checkpoint.shortlists[1], 1, queries, settings) for runtime in runtimes)
        for (ours, *_), (theirs, *_) in zip(framed, plain, strict=True):
            same.append(ours.ids == theirs.ids)
            if same[-1]:
                assert ours.score == pytest.approx(theirs.score, abs=0.01)
                assert ours.attention[-1] == pytest.approx(theirs.attention[-1], abs=0.01)
    assert sum(same[:14]) >= (14 if device == "cpu" else 12)
