"""Training from end to end, on a toy task: one word of each text names its topic."""

import argparse
import itertools
import json
import random

import pytest
import safetensors.torch
import torch

from model.errors import InputError
from model.folder import WEIGHTS
from model.sentiment import Classifier
from model.words import Lexicon
from training.classifier.cli import evaluate
from training.classifier.teach import Teacher, phrases
from training.classifier.train import train_classifier
from training.loop import Trainer
from training.run import Run

TOPICS = {"billing": "invoice", "login": "password", "物流": "箱"}
FILLER = ["my", "the", "about", "please", "today", "is"]
BILSTM = "embedding = 16\nhidden = 8\ndropout = 0\nword_dropout = 0\n"


@pytest.fixture(scope="module", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XINDA_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def tickets(path, topics=TOPICS):
    generator, rows = random.Random(0), ["text\tlabel"]
    for label, word in [*topics.items()] * 50:
        rows.append(f"{' '.join(generator.sample([*generator.sample(FILLER, 4), word], 5))}\t{label}")
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


def train(folder, settings=BILSTM, init=None, topics=TOPICS, rate=0.02, epochs=6):
    folder.mkdir(exist_ok=True)
    (folder / "recipe.toml").write_text(f"{settings}\n[schedule]\nrate = {rate}\nepochs = {epochs}\nbatch = 256")
    data = tickets(folder / "tickets.tsv", topics)
    (report,) = train_classifier(Run(folder / "model"), [data], str(folder / "recipe.toml"), None, init).values()
    return folder / "model", report


def weights(model):
    return safetensors.torch.load_file(model / WEIGHTS)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return train(tmp_path_factory.mktemp("trained"))


def test_it_learns_any_set_of_labels(trained):
    model, report = trained
    assert (report.labels, report.accuracy) == (sorted(TOPICS), 1)
    results = Classifier.load(model, "cpu").classify(["please the INVOICE", "my 箱 today"])
    assert [result.label for result in results] == ["billing", "物流"]
    assert "tickets" in (model / "README.md").read_text(encoding="utf-8")


def test_a_stopped_run_resumes_to_the_same_weights(trained, tmp_path, monkeypatch):
    update = Trainer.update

    def stopping(trainer, *arguments):
        trainer.run.interrupted = trainer.progress.updates == 10
        return update(trainer, *arguments)

    monkeypatch.setattr(Trainer, "update", stopping)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path)
    torch.testing.assert_close(weights(train(tmp_path)[0]), weights(trained[0]), rtol=0, atol=0)


def test_init_keeps_what_was_learnt_of_the_labels_that_stay(trained, tmp_path):
    _, report = train(tmp_path, init=str(trained[0]), topics={"login": "password", "物流": "箱"}, rate=1e-9, epochs=0.1)
    assert (report.labels, report.accuracy) == (["login", "物流"], 1)


@pytest.mark.parametrize("frozen", [True, False])
def test_vectors_teach_words_that_the_data_lacks_and_move_unless_frozen(tmp_path, frozen):
    vectors = {"invoice": "1 0 0", "receipt": "1 0 0", "password": "0 1 0", "箱": "0 0 1"}
    (tmp_path / "glove.txt").write_text("".join(f"{word} {row}\n" for word, row in vectors.items()), encoding="utf-8")
    model, _ = train(tmp_path, f"{BILSTM}vectors = '{tmp_path / 'glove.txt'}'\nfrozen = {str(frozen).lower()}")
    ids = Lexicon.from_files({Lexicon.FILE: (model / Lexicon.FILE).read_bytes()}).ids
    table = weights(model)["encoder.embedding.weight"]
    assert torch.equal(table[ids["invoice"]], table[ids["receipt"]]) == frozen
    assert Classifier.load(model, "cpu").classify(["about my receipt"])[0].label == "billing"


def test_evaluate_prints_json_and_draws_a_picture(trained, tmp_path, capsys):
    options = argparse.Namespace(
        data=tickets(tmp_path / "test.tsv"), classifier=trained[0], device="cpu", json=True, picture=tmp_path / "a.png"
    )
    evaluate(options)
    assert json.loads(capsys.readouterr().out)["confusion"] == [[50, 0, 0], [0, 50, 0], [0, 0, 50]]
    assert options.picture.read_bytes().startswith(b"\x89PNG")
    tickets(options.data, {"refund": "money"})
    with pytest.raises(InputError, match="has the label 'refund'"):
        evaluate(options)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"topics": {"billing": "invoice"}}, "at least two labels"),
        ({"settings": "encoder = 'cnn'"}, "encoder must be"),
        ({"settings": "frozen = true"}, "freezes the word vectors, but names none"),
        ({"settings": "vectors = 'missing.txt'"}, "no data file at missing.txt"),
    ],
)
def test_faults_are_named(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        train(tmp_path, **changes)


def test_phrases_are_filled_and_never_contradict_each_other():
    labels = {}
    for text, scores in phrases():
        assert "{" not in text
        assert labels.setdefault(text.rstrip(".!。！"), scores) == scores


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    """The settings of a recipe for a tiny random BERT, which reads at most 20 pieces at once."""
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("bert")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "invoice", "pass", "##word", "箱", *FILLER]
    transformers.BertTokenizer(dict(zip(pieces, itertools.count()))).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(pieces), max_position_embeddings=24, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return folder, f"encoder = 'bert'\nbert = '{folder}'\ndropout = 0\n"


def pretrained_layer_kept(bert_folder, model):
    name = "encoder.layer.0.output.dense.weight"
    return torch.equal(
        safetensors.torch.load_file(bert_folder / "model.safetensors")[name].half(),
        weights(model)[f"encoder.bert.{name}"],
    )


def test_a_frozen_bert_encodes_once_and_is_served_like_any_other(bert, tmp_path, monkeypatch):
    from model.networks.bert import BertEncoder

    forward, rows = BertEncoder.forward, []
    monkeypatch.setattr(BertEncoder, "forward", lambda self, *inputs: rows.extend(inputs[0]) or forward(self, *inputs))
    model, report = train(tmp_path, f"{bert[1]}frozen = true\nbert_layers = [0, -1]", epochs=6)
    assert len(rows) == 150 + report.rows  # Every text, and the dev rows again for the card.
    assert report.accuracy == 1
    assert pretrained_layer_kept(bert[0], model)

    classifier, text = Classifier.load(model, "cpu"), "about the " * 30 + "Password"
    long, short = classifier.classify([text, "my invoice"])
    assert short.scores == pytest.approx(classifier.classify(["my invoice"])[0].scores, abs=1e-5)
    assert (long.label, long.evidence[0].text, long.evidence[0].end) == ("login", "Password", len(text))


def test_a_fine_tuned_bert_learns_and_can_teach(bert, tmp_path):
    model, report = train(tmp_path, bert[1], rate=3e-3)
    assert report.accuracy == 1
    assert not pretrained_layer_kept(bert[0], model)
    teacher = Teacher(model, "cpu")
    assert teacher.label(["the invoice is about today"])[0]["billing"] > 0.5
    assert teacher.vectors([*TOPICS.values(), *FILLER], 4).shape == (9, 4)


def test_a_layer_that_the_bert_lacks_is_named(bert, tmp_path):
    with pytest.raises(InputError, match=r"layers from 0 .* to 2"):
        train(tmp_path, f"{bert[1]}bert_layers = [3]")
