from dataclasses import replace

import numpy as np
import pytest
import torch

from model.shortlist import Shortlist
from model.vocabulary import END, PAD
from training import packing
from training.examples import Tokeniser
from training.packing import EMPTY, Packed, pack
from training.sampling import Splitter
from training.translation import TranslationTask, scored_pieces


@pytest.fixture(scope="module")
def task(pairs, untrained):
    vocabulary = untrained().vocabulary
    examples = Tokeniser(vocabulary, ("en", "zh"), 30).plain([(pair, (2, 1)) for pair in pairs])
    whole = Shortlist.whole(np.arange(len(vocabulary)), len(vocabulary))
    return TranslationTask(examples, examples, {0: whole, 1: whole}, 256)


@pytest.mark.parametrize("seed", range(30))
def test_every_example_gets_one_place_in_a_row_that_has_room_for_it(seed):
    generator = np.random.default_rng(seed)
    width = int(generator.choice([16, 64, 512]))
    lengths = generator.integers(generator.choice([1, width // 2, width]), width + 1, (generator.integers(1, 300), 2))
    rows = pack(lengths, width)
    assert sorted(rows[rows != EMPTY]) == list(range(len(lengths)))
    assert (lengths[rows] * (rows != EMPTY)[..., None]).sum(axis=1).max() <= width
    assert (rows[:, 0] != EMPTY).all()


def test_rows_of_ordinary_sentences_are_nearly_full():
    generator = np.random.default_rng(0)
    lengths = (generator.gamma(2, 8, (20_000, 1)) * generator.normal(1, 0.15, (20_000, 2)) + 2).astype(int).clip(2, 112)
    assert lengths.sum() / (2 * 112 * len(pack(lengths, 112))) > 0.88


def test_an_epoch_follows_the_weights_in_batches_of_one_shape_whose_directions_take_turns(task):
    batches = Packed(task, 30).batches(np.random.default_rng(0))
    shown = [batch[batch != EMPTY] for batch in batches]
    np.testing.assert_equal(np.bincount(np.concatenate(shown)), task.examples.weights)
    assert {len(batch) for batch in batches} == {8}
    directions = ["".join(map(str, set(task.examples.into[own]))) for own in shown]
    assert set(directions) == {"0", "1"}
    assert "0000" not in "".join(directions) and "11" not in "".join(directions)


def test_an_example_that_is_longer_than_a_row_is_left_out(task):
    lengths = task.examples.lengths.copy()
    lengths[0, 1] = 33
    batches = Packed(replace(task, examples=replace(task.examples, lengths=lengths)), 30).batches(
        np.random.default_rng(0)
    )
    assert set(np.concatenate(batches, axis=None)) == {EMPTY, *range(1, len(lengths))}


def test_packed_rows_give_the_loss_and_gradients_of_their_sentences_alone(task, untrained, monkeypatch):
    """With a GPU, this runs the compiled kernels too."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    if device == "cpu":
        monkeypatch.setattr(packing, "_compiled", lambda: torch.compile(packing._loss, backend="eager", fullgraph=True))
    network, packed = untrained().network().to(device), Packed(task, 30)
    batches = packed.batches(np.random.default_rng(0))
    for batch in (batches[0], batches[1], batches[-1]):  # Both directions, and one with empty rows.
        (ours, count), (alone, alone_count) = packed.loss(network, batch), task.loss(network, batch[batch != EMPTY])
        assert count == alone_count
        gradients = [torch.autograd.grad(loss / count, list(network.parameters())) for loss in (ours, alone)]
        torch.testing.assert_close((ours, gradients[0]), (alone, gradients[1]), atol=1e-3, rtol=1e-3)


def test_sampling_keeps_the_shape_and_the_sentences(task, untrained, monkeypatch):
    checkpoint, sources = untrained(), []
    monkeypatch.setattr(packing, "_compiled", lambda: lambda _, given: sources.append(given.source.numpy()))
    packed = Packed(replace(task, splitter=Splitter(checkpoint.vocabulary.pieces, 0.4)), 30)
    network, batches = checkpoint.network(), packed.batches(np.random.default_rng(0))
    for batch in batches:
        packed.loss(network, batch)
    assert {source.shape for source in sources} == {(8, 48)}
    assert [(source == END).sum() for source in sources] == [(batch != EMPTY).sum() for batch in batches]
    assert sum((source != PAD).sum() for source in sources) > task.examples.lengths[:, 0] @ task.examples.weights


def test_a_fixed_count_of_scored_pieces_never_leaves_out_the_target():
    target = np.arange(700, 1000).reshape(3, -1)
    for count in (10, 256, 512):
        scored, labels = scored_pieces(np.arange(600), np.array([[650]]), target, 1000, count)
        assert len(scored) == len(set(scored)) == 512
        np.testing.assert_equal(scored[labels], target)
