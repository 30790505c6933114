import numpy as np
import pytest
import torch
from torch.nn import functional as F

from model.shortlist import Shortlist
from model.vocabulary import END, MARKS, PAD
from training.examples import Examples, Tokeniser
from training.sampling import Splitter
from training.shortlists import build_shortlist
from training.translation import SMOOTHING, TranslationTask, _SmoothedLoss


@pytest.fixture(scope="module")
def examples(pairs, untrained):
    return Tokeniser(untrained().vocabulary, ("en", "zh"), 128).plain([(pair, (2, 0.5)) for pair in pairs])


def test_an_epoch_follows_the_weights_in_batches_of_one_direction_within_the_budget(examples):
    batches = examples.batches(100, np.random.default_rng(0))
    shown = np.bincount(np.concatenate(batches), minlength=len(examples))
    assert set(shown[examples.into == 0]) == {2}
    assert shown[examples.into == 1].mean() == pytest.approx(0.5, abs=0.06)
    assert all(len(set(examples.into[b])) == 1 and len(b) * examples.lengths[b].max() <= 100 for b in batches)


def test_the_decoder_reads_the_mark_and_predicts_the_end(examples, pairs, untrained):
    source, previous, target = (rows[0].tolist() for rows in examples.teacher_forced(np.array([1])))
    chinese = untrained().vocabulary.encode([pairs[0][1]], "zh")
    assert (source[-1], previous, target) == (END, [MARKS[1], *chinese], [*chinese, END])


@pytest.mark.parametrize("network", ["transformer", "lstm"])
def test_the_loss_ignores_padding(examples, untrained, network):
    checkpoint = untrained(network)
    shortlists = {1: build_shortlist(examples, 1, len(checkpoint.vocabulary), None)}
    task, module = TranslationTask(examples, examples, shortlists, 100), checkpoint.network().eval()
    order = np.flatnonzero(examples.into == 1)[np.argsort(examples.lengths[examples.into == 1, 1])]
    short, long = order[:1], order[-1:]
    assert PAD in examples.padded(np.append(short, long), 1)
    # Every batch scores the same pieces, so that only the padding differs.
    shortlists[1] = Shortlist.whole(np.arange(size := len(checkpoint.vocabulary)), size)
    (a, a_count), (b, b_count), (both, count) = (
        task.loss(module, batch) for batch in (short, long, np.append(short, long))
    )
    assert count == a_count + b_count
    torch.testing.assert_close(both, a + b)


def test_the_loss_and_its_gradient_are_smoothed_cross_entropy():
    torch.manual_seed(0)
    logits, labels = torch.randn(6, 9, requires_grad=True), torch.tensor([1, 0, 8, 3, 0, 3])
    ours = _SmoothedLoss.apply(logits, labels, labels != 0)
    theirs = F.cross_entropy(logits, labels, ignore_index=0, reduction="sum", label_smoothing=SMOOTHING)
    torch.testing.assert_close(
        (ours, torch.autograd.grad(2 * ours, logits)), (theirs, torch.autograd.grad(2 * theirs, logits))
    )


def test_a_shortlist_has_a_word_s_translation_and_not_that_of_its_neighbour(untrained, monkeypatch):
    monkeypatch.setattr("training.shortlists.COMMON", 0)
    monkeypatch.setattr("training.shortlists.LIKELY", 0.1)
    vocabulary = untrained().vocabulary
    pairs = [("dog", "狗"), ("water", "水"), *[("dog water", "狗、水")] * 2] * 50
    examples = Tokeniser(vocabulary, ("en", "zh"), 128).plain([(pair, (1, 1)) for pair in pairs])
    shortlist = build_shortlist(examples, 1, len(vocabulary), None)
    allowed = shortlist.candidates(np.array([vocabulary.encode(["dog"], "en")]), 1)[0]
    assert [set(vocabulary.encode([word], "zh")) <= set(allowed) for word in "狗水"] == [True, False]


def test_a_shortlist_that_is_added_to_keeps_its_links_at_their_higher_odds(untrained, monkeypatch):
    monkeypatch.setattr("training.shortlists.COMMON", 0)
    monkeypatch.setattr("training.shortlists.RELATED", 1)
    vocabulary = untrained().vocabulary

    def built(pairs, earlier=None):
        examples = Tokeniser(vocabulary, ("en", "zh"), 128).plain([(pair, (1, 1)) for pair in pairs])
        return build_shortlist(examples, 1, len(vocabulary), earlier)

    def links(shortlist):
        places = zip(*shortlist.related.nonzero(), strict=True)
        return {(row, shortlist.related[row, column]): shortlist.odds[row, column] for row, column in places}

    first, second = [("dog", "狗"), ("water", "水")] * 9, [("dog", "猫"), ("water", "水")] * 2
    old, new = links(built(first)), links(built(second))
    assert old.keys() & new.keys()
    assert old.keys() - new.keys()
    assert links(built(second, built(first))) == {link: max(old.get(link, 0), new.get(link, 0)) for link in old | new}


def test_examples_keep_their_sentences_when_cut_up_and_joined(examples):
    order = np.random.default_rng(0).permutation(len(examples))
    again = Examples.of([examples.only(part) for part in np.array_split(order, 7)])
    np.testing.assert_equal(again.teacher_forced(np.arange(len(order))), examples.teacher_forced(order))
    np.testing.assert_equal(again.weights, examples.weights[order])


def test_sampling_spells_the_same_text_in_more_pieces(examples, untrained):
    vocabulary, generator = untrained().vocabulary, np.random.default_rng(0)
    splitter, added = Splitter(vocabulary.pieces, 0.3), 0
    for batch in examples.batches(200, generator):
        longer = splitter(source := examples.padded(batch, 0), generator)
        assert [vocabulary.decode(row) for row in longer.tolist()] == [vocabulary.decode(r) for r in source.tolist()]
        assert (np.diff((longer == PAD).astype(int)) >= 0).all() and ((longer == END).sum(1) == 1).all()
        added += (longer != PAD).sum() - (source != PAD).sum()
    assert added > 200
