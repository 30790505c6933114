import itertools
import math
import random

import pytest
import torch

from model.grammar import LoopGuard, SlotGrammar, spelt
from model.runtimes.pytorch import TorchRuntime, _Decoding
from model.search import Query, Settings, search
from model.text.segments import Kind
from model.vocabulary import END, MARKS, SLOTS, kind_of, slot

NETWORKS = ["transformer", "lstm"]


def searched(checkpoint, queries, **settings):
    runtime = TorchRuntime(checkpoint.network(), "cpu")
    return search(runtime, checkpoint.shortlists[1], 1, queries, Settings(**settings))


def teacher_forced(network, source, target, pieces):
    """The log-probability of the target and its END, among `pieces`."""
    with torch.no_grad():
        states = network.eval()(torch.tensor([source]), torch.tensor([[MARKS[1], *target]]))
        scores = network.logits(states[0], torch.tensor(pieces)).log_softmax(-1)
    return sum(float(row[pieces.index(id_)]) for row, id_ in zip(scores, [*target, END], strict=True))


def sources(count, seed=0):
    choose = random.Random(seed)
    return [[*choose.sample(range(400, 420), choose.randint(1, 9)), END] for _ in range(count)]


@pytest.mark.parametrize("network", NETWORKS)
@pytest.mark.parametrize("beam_size", [1, 4])
def test_stepwise_decoding_agrees_with_the_teacher_forced_pass(untrained, network, beam_size):
    checkpoint = untrained(network, pieces=range(400, 420))
    found = searched(checkpoint, [Query(source) for source in sources(6)], beam_size=beam_size, length_penalty=0)
    for source, results in zip(sources(6), found, strict=True):
        for result in results:
            expected = teacher_forced(checkpoint.network(), source, result.ids, [END, *range(400, 420)])
            assert result.score == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("network", NETWORKS)
@pytest.mark.parametrize("length_penalty", [0, 1])
def test_a_wide_beam_agrees_with_exhaustive_search(untrained, network, length_penalty):
    pieces, source = [400, 401, 402], [400, 400, 400, 401, END]  # The source repeats, so the target may.
    checkpoint = untrained(network, pieces=pieces)
    module = checkpoint.network()
    targets = [list(target) for length in (1, 2, 3) for target in itertools.product(pieces, repeat=length)]
    targets.sort(key=lambda t: -teacher_forced(module, source, t, [END, *pieces]) / (len(t) + 1) ** length_penalty)
    (found,) = searched(checkpoint, [Query(source, limit=4)], beam_size=64, results=5, length_penalty=length_penalty)
    assert [result.ids for result in found[:5]] == targets[:5]


@pytest.mark.parametrize("network", NETWORKS)
def test_padding_and_neighbours_change_nothing(untrained, network):
    checkpoint, queries = untrained(network), [Query(source) for source in sources(8)]
    for query, together in zip(queries, searched(checkpoint, queries), strict=True):
        (alone,) = searched(checkpoint, [query])
        assert alone[0].ids == together[0].ids
        assert alone[0].score == pytest.approx(together[0].score, abs=1e-4)


@pytest.mark.parametrize("network", NETWORKS)
def test_attention_has_a_row_for_each_piece_that_sums_to_one(untrained, network):
    found = searched(untrained(network), [Query(source) for source in sources(4)], attention=True)
    for source, (result, *_) in zip(sources(4), found, strict=True):
        assert [len(row) for row in result.attention] == [len(source)] * len(result.ids)
        assert all(math.isclose(sum(row), 1, abs_tol=1e-4) for row in result.attention)


@pytest.mark.parametrize(("results", "merges"), [(1, True), (2, False)])
def test_hypotheses_that_end_alike_merge_unless_alternatives_are_wanted(untrained, monkeypatch, results, merges):
    steps, step = [], _Decoding.step
    monkeypatch.setattr(_Decoding, "step", lambda self, previous: steps.append(previous) or step(self, previous))
    searched(untrained(pieces=range(400, 404)), [Query([400, 401, 402, END])], results=results, margin=50)
    assert max(map(len, steps)) > 2
    assert all(len(set(previous)) == len(previous) for previous in steps) == merges


def test_banned_pieces_are_never_written(untrained):
    found = searched(untrained(pieces=range(400, 420)), [Query([400, END], banned=list(range(400, 418)))])
    assert set(found[0][0].ids) <= {418, 419}


def slotted(choose):
    """A source with nested tags, and which of its slots are ordered."""
    numbers = {kind: list(range(8)) for kind in Kind}

    def run(depth):
        for _ in range(choose.randint(1, 3)):
            kind = choose.choice([None, Kind.OPAQUE, Kind.TERM, Kind.OPEN])
            if kind is None or not numbers[kind] or depth > 2:
                yield choose.randrange(400, 420)
            elif kind == Kind.OPEN:
                number = numbers[kind].pop()
                yield from (slot(kind, number), *run(depth + 1), slot(Kind.CLOSE, number))
            else:
                yield slot(kind, numbers[kind].pop())

    source = [*run(0), END]
    return source, [id_ for id_ in source if id_ in SLOTS and kind_of(id_) == Kind.OPAQUE]


def parents(ids):
    found, tags = {}, [None]
    for id_ in filter(SLOTS.__contains__, ids):
        assert id_ not in found
        found[id_] = tags.pop() if kind_of(id_) == Kind.CLOSE else tags[-1]
        tags += [id_] * (kind_of(id_) == Kind.OPEN)
    return found


@pytest.mark.parametrize("beam_size", [1, 3])
def test_any_network_writes_each_slot_once_in_its_tags_and_order(untrained, beam_size):
    queries = [Query(*slotted(random.Random(seed))) for seed in range(60)]
    for query, results in zip(
        queries, searched(untrained(pieces=range(400, 406)), queries, beam_size=beam_size), strict=True
    ):
        assert results
        for result in results:
            assert parents(result.ids) == parents(query.source)
            assert [id_ for id_ in result.ids if id_ in query.ordered] == query.ordered
            assert SlotGrammar(query.source, query.ordered).accepts([id_ for id_ in result.ids if id_ in SLOTS])


@pytest.mark.parametrize(
    ("source", "target", "allowed"),
    [("abc", "xyx", True), ("abc", "xx", False), ("aaab", "xxx", True), ("abc", "xyxy", False), ("abab", "xyxy", True),
     ("abc", "wxyzqwxyz", False), ("abca", "wxyzqwxyz", True)],
)  # fmt: skip
def test_output_repeats_no_more_than_its_source(source, target, allowed):
    assert LoopGuard([*map(ord, source)]).allows(spelt([*map(ord, target)])) == allowed
