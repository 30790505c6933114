import itertools
import json
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import safetensors.torch
import torch

from model.checkpoint import Checkpoint
from model.errors import InputError
from model.text.languages import Language
from model.translator import Options, Translator
from training.examples import Tokeniser
from training.loop import Trainer
from training.rehearsal import Rehearsal
from training.run import Run
from training.translation import TranslationTask
from training.translator import train_translator


def train(out, corpus, recipe, languages=None, init=None, **run):
    return train_translator(Run(out, **run), [str(corpus)], recipe, languages, None, init)


def weights(folder):
    return safetensors.torch.load_file(folder / "weights.safetensors")


@pytest.fixture(scope="module", params=["transformer", "lstm"])
def learnt(request, corpus, recipe, tmp_path_factory):
    out = tmp_path_factory.mktemp("models") / request.param
    train(out, corpus, recipe(request.param))
    return out


def test_each_network_learns_a_toy_task_in_both_directions(learnt, pairs):
    translator = Translator.load([learnt])
    for side in (0, 1):
        found = translator.translate([pair[side] for pair in pairs[:100]], Options())
        assert sum(result == pair[1 - side] for result, pair in zip(found, pairs, strict=False)) >= 85


def test_the_folder_has_fp16_weights_a_card_and_a_curve(learnt):
    assert {tensor.dtype for tensor in weights(learnt).values()} == {torch.half}
    assert "| toy.tsv |" in (learnt / "README.md").read_text()
    assert (learnt / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_finished_model_is_not_overwritten_unasked(learnt, corpus, recipe):
    with pytest.raises(InputError, match="holds a finished model"):
        train(learnt, corpus, recipe())


def test_a_folder_of_other_files_is_never_overwritten(tmp_path, corpus, recipe):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(InputError, match="not a model folder"):
        train(tmp_path, corpus, recipe(), overwrite=True)


def test_evaluate_scores_both_directions(xinda, learnt, corpus):
    report = json.loads(xinda("evaluate", "translator", corpus, "--model", learnt, "--json", "--show", 1).stdout)
    assert list(report) == ["en-zh", "zh-en"]
    assert all(row["bleu"] > 80 and row["chrf"] > 80 and len(row["samples"]) == 1 for row in report.values())


def test_a_run_that_is_interrupted_and_resumed_ends_with_the_same_weights(tmp_path, corpus, recipe, monkeypatch):
    short = recipe(epochs=1)
    monkeypatch.setattr("training.loop.SCORINGS", 1)
    train(tmp_path / "whole", corpus, short)
    update = Trainer.update

    def interrupted(trainer, *arguments):
        if trainer.progress.updates == 7:
            signal.raise_signal(signal.SIGINT)
        return update(trainer, *arguments)

    monkeypatch.setattr(Trainer, "update", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "parts", corpus, short)
    assert not (tmp_path / "parts").exists()
    with pytest.raises(InputError, match="unfinished run of other data or settings"):
        train(tmp_path / "parts", corpus, recipe(epochs=2))
    train(tmp_path / "parts", corpus, short)
    torch.testing.assert_close(weights(tmp_path / "parts"), weights(tmp_path / "whole"), rtol=0, atol=0)


def test_a_run_from_earlier_weights_draws_other_batches(tmp_path, corpus, recipe, monkeypatch):
    drawn, update = [], Trainer.update

    def watched(trainer, batches, rate):
        drawn.append(batches[0].tolist())
        return update(trainer, batches, rate)

    monkeypatch.setattr(Trainer, "update", watched)
    train(tmp_path / "first", corpus, recipe(epochs=0.2))
    first, drawn[:] = drawn.copy(), []
    train(tmp_path / "second", corpus, recipe(epochs=0.2), init=str(tmp_path / "first"))
    assert first and drawn and first != drawn


def test_a_recipe_drops_the_pairs_of_a_noisy_file_that_do_not_fit(learnt, corpus, pairs, tmp_path):
    wrong = [(first[0], second[1]) for first, second in zip(pairs[:10], pairs[100:110], strict=True)]
    rows = [*wrong, *pairs[10:49], ("many " * 600, pairs[0][1])]
    (tmp_path / "noisy.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in rows), encoding="utf-8")
    (tmp_path / "r.toml").write_text(
        '[schedule]\nrate = 1e-4\nepochs = 0.1\nbatch = 400\n[drop]\n"noi*" = 0.2\nb = 0.1'
    )
    files = [str(corpus), str(tmp_path / "noisy.tsv")]
    train_translator(Run(tmp_path / "m"), files, str(tmp_path / "r.toml"), None, None, str(learnt))
    assert list(map(sorted, json.loads((tmp_path / "m.training" / "dropped.json").read_text()))) == [[], [*range(10)]]
    assert "left out: 20% of `noisy.tsv`." in (tmp_path / "m" / "README.md").read_text()


def test_without_init_the_shipped_model_judges_english_and_chinese(corpus, recipe, tmp_path):
    rows = ["I like tea.\t我喜欢茶。", "He is a doctor.\t明天会下雨。", "We are at home.\t我们在家。"]
    (tmp_path / "noisy.tsv").write_text("\n".join(rows), encoding="utf-8")
    (tmp_path / "r.toml").write_text(Path(recipe(epochs=0.1)).read_text() + "[drop]\nnoisy = 0.34")
    train_translator(
        Run(tmp_path / "m"), [str(corpus), str(tmp_path / "noisy.tsv")], str(tmp_path / "r.toml"), *[None] * 3
    )
    assert json.loads((tmp_path / "m.training" / "dropped.json").read_text()) == [[], [1]]


def test_a_killed_run_resumes_and_needs_no_serving_stack(tmp_path, corpus, recipe):
    script = (
        "import runpy, sys; sys.modules.update(dict.fromkeys(['fastapi', 'pydantic', 'jieba', 'opencc', 'app']));"
        "import training.loop; training.loop.SAVE_EVERY = 0; runpy.run_module('training', run_name='__main__')"
    )
    command = [
        sys.executable,
        "-c",
        script,
        "train",
        "translator",
        corpus,
        "--out",
        tmp_path / "m",
        "--recipe",
        recipe(epochs=3),
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "m.training" / "latest.pt").exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "Resuming" in done.stderr and "tokens/s" in done.stderr, done.stderr
    assert Checkpoint.read(tmp_path / "m").languages == ("en", "zh")


def test_a_finished_run_extends_from_before_its_rate_fell(tmp_path, corpus, recipe):
    def updates():
        return torch.load(tmp_path / "m.training" / "plateau.pt")["progress"]["updates"]

    short = recipe(epochs=1)
    train(tmp_path / "m", corpus, short)
    first = updates()
    train(tmp_path / "m", corpus, short, extend=True)
    assert updates() == pytest.approx(2 * first, abs=2)


def test_an_extension_that_is_no_better_keeps_the_model(tmp_path, corpus, recipe):
    train(tmp_path / "m", corpus, short := recipe(epochs=1))
    (tmp_path / "m.training" / "loss").write_text("0")
    before = Checkpoint.read(tmp_path / "m").folder
    with pytest.raises(InputError, match="has not beaten"):
        train(tmp_path / "m", corpus, short, extend=True)
    assert Checkpoint.read(tmp_path / "m").folder == before


def test_a_run_with_no_time_left_or_that_diverges_writes_no_model(tmp_path, corpus, recipe, monkeypatch):
    with pytest.raises(InputError, match="no time to train"):
        train(tmp_path / "m", corpus, recipe(), minutes=1, began=time.monotonic() - 60)
    monkeypatch.setattr("training.recipe.Schedule.rate_at", lambda *_: float("inf"))
    with pytest.raises(InputError, match="diverged"):
        train(tmp_path / "m", corpus, recipe(epochs=1))
    assert not (tmp_path / "m").exists() and not (tmp_path / "m.training" / "latest.pt").exists()


def test_minutes_end_a_run_that_has_epochs_to_spare(tmp_path, corpus, recipe, monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr("training.loop.time", SimpleNamespace(monotonic=lambda: next(ticks)))
    train(tmp_path / "m", corpus, recipe(epochs=10_000), minutes=1, began=0)
    assert "0.8 minutes" in (tmp_path / "m" / "README.md").read_text()


def test_another_pair_of_languages_is_served_under_its_own_codes(tmp_path, pairs, recipe):
    (tmp_path / "toy.csv").write_text("".join(f"{english},{english.replace('a', 'ä')}\n" for english, _ in pairs))
    train(tmp_path / "m", tmp_path / "toy.csv", recipe(), "en,de")
    translator = Translator.load([tmp_path / "m"])
    assert translator.translate(["cat water dog"], Options(Language("en"), Language("de"))) == ["cät wäter dog"]
    assert translator.targets()["en"] == ["de", "zh-Hans", "zh-Hant"]


def test_fine_tuning_teaches_a_new_term_and_reports_before_and_after(tmp_path, pairs, learnt):
    (tmp_path / "memory.tsv").write_text(
        "".join(f"{a}\t{b.replace('猫', '水')}\n" for a, b in pairs if "water" not in a)
    )
    (tmp_path / "tune.toml").write_text("slots = 0.0\n[schedule]\nrate = 1e-2\nwarmup = 5\nepochs = 6\nbatch = 400")
    report = train(tmp_path / "m", tmp_path / "memory.tsv", str(tmp_path / "tune.toml"), init=str(learnt))
    assert "Before" in report and "After" in report
    assert Translator.load([tmp_path / "m"]).translate(["dog cat fish"], Options()) == ["狗、水、鱼"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[schedule]\nrate = 1", "missing 2 required"),
        ("colour = 1\n[schedule]\nrate = 1\nepochs = 1\nbatch = 1", "unexpected keyword argument 'colour'"),
        ("[schedule]\nrate = 'fast'\nepochs = 1\nbatch = 1", "rate must be of type float"),
        ("[shape]\nheads = 7\n[schedule]\nrate = 1\nepochs = 1\nbatch = 1", "multiple of twice the heads"),
        ("[", "is wrong"),
    ],
)
def test_a_wrong_recipe_is_named(tmp_path, corpus, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        train(tmp_path / "m", corpus, str(tmp_path / "bad.toml"))


def test_a_student_learns_its_teacher_s_translations_where_the_corpus_is_misaligned(tmp_path, pairs, learnt, recipe):
    shifted = itertools.pairwise(pairs)
    (tmp_path / "loose.tsv").write_text("".join(f"{this[0]}\t{following[1]}\n" for this, following in shifted))
    train_translator(Run(tmp_path / "m"), [str(tmp_path / "loose.tsv")], recipe(), None, None, None, learnt)
    found = Translator.load([tmp_path / "m"]).translate([english for english, _ in pairs[:100]], Options())
    assert sum(result == chinese for result, (_, chinese) in zip(found, pairs, strict=False)) >= 75
    assert "teacher model" in (tmp_path / "m" / "README.md").read_text()


def test_a_teacher_must_share_the_vocabulary_of_init(tmp_path, corpus, learnt):
    with pytest.raises(InputError, match="same languages and vocabulary"):
        train_translator(Run(tmp_path / "m"), [str(corpus)], None, None, None, "default", learnt)


def test_rehearsal_pulls_only_on_a_network_that_has_moved(untrained, pairs):
    checkpoint = untrained()
    examples = Tokeniser(checkpoint.vocabulary, ("en", "zh"), 128).plain([(pair, (0, 1)) for pair in pairs[:40]])
    task = Rehearsal(TranslationTask(examples, examples, checkpoint.shortlists, 100), examples, checkpoint.network())
    batch = next(batch for batch in task.batches(np.random.default_rng(0)) if batch[0] < 0)
    pulls = []
    for network in (checkpoint.network(), untrained(seed=1).network()):
        task.loss(network, batch)[0].backward()
        pulls.append(float(network.output_bias.grad.abs().max()))
    assert pulls[0] < 1e-4 < 0.1 < pulls[1]
