from functools import partial

import numpy as np
import pytest
import torch

from model.checkpoint import SHIPPED, Checkpoint
from model.devices import cpu_count, pick_device
from model.errors import InputError
from model.runtimes.int8 import input_scale, quantise
from model.search import Query, Settings, search
from model.translator import Options, Translator, engines_of
from model.vocabulary import END, PAD

SENTENCES = [
    f"{who} {what}."
    for who in ("My mother", "The teacher", "Tom", "Our new neighbour")
    for what in (
        "is very busy today",
        "doesn't like coffee",
        "bought a red car last year",
        "wants to learn to swim",
        "is at home",
    )
] + ["我喜欢音乐。", "他昨天没有去学校。", "这本书很有趣。", "你住在哪里？"]


@pytest.mark.parametrize("beam_size", [1, 4])
def test_int8_in_onnx_runtime_agrees_with_fp32_in_pytorch(translator, beam_size):
    exact = Translator(engines_of(Checkpoint.read(SHIPPED), "cpu", int8=False))
    assert "int8" in translator.engines["en", "zh"].runtime.name
    ours, theirs = (each.translate(SENTENCES, Options(beam_size=beam_size)) for each in (translator, exact))
    assert sum(a == b for a, b in zip(ours, theirs, strict=True)) >= 0.8 * len(SENTENCES)


@pytest.mark.parametrize("beam_size", [1, 4])
def test_a_sentence_translates_the_same_alone_and_in_a_batch(translator, beam_size):
    options = Options(beam_size=beam_size)
    assert translator.translate(SENTENCES, options) == [translator.translate([s], options)[0] for s in SENTENCES]


@pytest.mark.parametrize("heads", [1, 2])
def test_the_graphs_score_as_the_network_does_at_any_length(untrained, heads):
    checkpoint = untrained(heads=heads)
    runtimes = [engines_of(checkpoint, "cpu", int8)[0].runtime for int8 in (True, False)]
    offered = [*checkpoint.shortlists[0].always, *range(5, 40)]
    for shape in [(1, 1), (1, 6), (3, 5)]:
        source, pieces = np.random.default_rng(0).integers(50, 600, shape), np.tile(offered, (shape[0], 1))
        ours, exact = (runtime.encode(source, pieces, 2, 9) for runtime in runtimes)
        for piece in (3, 70, 80):
            scores = [np.array(each.step([piece] * len(source)).scores.tolist()) for each in (ours, exact)]
            assert np.abs(scores[0] - scores[1]).mean() < 0.1


@pytest.mark.parametrize("own", [0, 30, 100])
def test_each_sentence_of_a_ragged_batch_scores_its_own_candidates_as_it_does_alone(translator, own):
    engine, generator = translator.engines["en", "zh"], np.random.default_rng(own)
    runtime, always = engine.runtime, engine.checkpoint.shortlists[1].always
    lengths = [3, 40, 38, 9, 22, 1]
    source = generator.integers(400, 9000, (6, 40)) * (np.arange(40) < np.c_[lengths])
    candidates = np.hstack([np.tile(always, (6, 1)), generator.integers(400, 9000, (6, own))])
    candidates[generator.random(candidates.shape) < 0.2] = PAD
    together = runtime.encode(source, candidates, 2, 9).step([4] * 6)
    for row, length in enumerate(lengths):
        alone = runtime.encode(source[row : row + 1, :length], candidates[row : row + 1], 2, 9).step([4])
        assert (alone.best, alone.pieces) == ([together.best[row]], [together.pieces[row]])
        assert set(alone.pieces[0]) <= set(candidates[row]) - {PAD}


@pytest.mark.parametrize(("outlier", "scales"), [(1, 1), (30, 8)])
def test_a_quantised_layer_gives_its_product_and_only_like_rows_share_a_scale(outlier, scales):
    torch.manual_seed(0)
    weight, bias, inputs = torch.randn(8, 64), torch.randn(8), torch.rand(50, 64) * 4 - 1
    weight[0] *= outlier
    extremes = np.repeat([[-1], [3]], 64, axis=1).astype(np.float32)
    layer, (step, zero) = quantise(weight, bias, extremes), input_scale(extremes)
    found = (np.rint(inputs.numpy() / step) + zero) @ layer.weight.T * layer.scale + layer.bias
    assert layer.scale.size == scales
    assert np.abs(found - (inputs @ weight.T + bias).numpy())[:, 1:].mean() < 0.3  # Of products near 12.


def test_a_damaged_export_is_rebuilt(untrained, tmp_path, monkeypatch):
    monkeypatch.setenv("XINDA_CACHE", str(tmp_path))
    checkpoint = untrained()
    engines_of(checkpoint, "cpu")
    graphs = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(graphs) == 5
    for path, content in graphs.items():
        path.write_bytes(content[:-50] + bytes(50))
    engines_of(checkpoint, "cpu")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == graphs


def test_a_cache_that_cannot_be_written_does_not_stop_a_model(untrained, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XINDA_CACHE", str(tmp_path / "file" / "cache"))
    assert Translator(engines_of(untrained(), "cpu")).translate(["Hello"], Options())[0]


def test_cuda_without_a_gpu_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    assert pick_device("auto") == "cpu"
    with pytest.raises(InputError, match="finds no GPU"):
        pick_device("cuda")


@pytest.mark.parametrize(("limit", "cores"), [("max 100000", 8), ("150000 100000", 2), ("50000 100000", 1)])
def test_a_container_s_cpu_limit_is_respected(tmp_path, monkeypatch, limit, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    (tmp_path / "cpu.max").write_text(limit)
    assert cpu_count(tmp_path / "cpu.max") == cores


def test_neighbours_do_not_even_change_how_attention_rounds(translator):
    engine, settings = translator.engines["en", "zh"], Settings(attention=True)
    queries = [Query([*engine.checkpoint.vocabulary.encode([text], "en"), END]) for text in SENTENCES[:20]]
    found = partial(search, engine.runtime, engine.checkpoint.shortlists[1], 1, settings=settings)
    assert [best.attention for best, *_ in found(queries)] == [found([query])[0][0].attention for query in queries]
