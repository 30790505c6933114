"""Labelled files in, a model folder out."""

import json
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from model.errors import InputError
from model.folder import Folder
from model.runtimes.classifier import torch_runtime
from model.sentiment import SHIPPED, Classifier
from model.windows import windows
from training.card import documents, table
from training.classifier.evaluate import Report, score
from training.classifier.features import Computed, with_features
from training.classifier.labelled import (
    Labelled,
    check_labels,
    data_files,
    offered_labels,
    read_labelled,
    stratified_split,
    two_way_sources,
)
from training.classifier.recipe import Recipe
from training.classifier.start import Model, starting_model
from training.classifier.task import ClassificationTask, Examples
from training.loop import Trainer
from training.optimiser import fast_type
from training.recipe import Schedule, read_recipe
from training.run import Run


def train_classifier(
    run: Run, data: Sequence[Path], recipe_name: str | None, dev: Path | None, init: str | None
) -> dict[str, Report]:
    """Write the model to `run.out`, and return its scores on each dev file."""
    recipe = read_recipe(recipe_name or ("fine-tune" if init else "bilstm"), "classifier", Recipe)
    start = Folder.read(SHIPPED if init == "default" else Path(init), "classifier") if init else None
    files, dev_files = data_files(data), data_files([dev] if dev else [])
    vectors = data_files([Path(recipe.vectors)] if recipe.vectors and not start else [])
    rows, dev_rows = ([row for path in paths for row in read_labelled(path)] for paths in (files, dev_files))
    rows = [row for row in rows if recipe.weight(row.source)]
    labels = _labels(rows)
    check_labels(dev_rows, labels)
    two_way, dev_two_way = two_way_sources(rows, labels), two_way_sources(dev_rows or rows, labels)
    if not dev_rows:
        rows, dev_rows = stratified_split(rows, recipe.dev_rows, recipe.schedule.seed)
    print(f"{len(rows):,} texts to train on and {len(dev_rows):,} to score on: {', '.join(labels)}", file=sys.stderr)

    with run.opened([asdict(recipe), len(files), start and start.digests], files + dev_files + vectors):
        model = starting_model(recipe, (row.text for row in rows), labels, start)
        examples = _examples(model, rows, two_way, [recipe.weight(row.source) for row in rows])
        dev_examples = _examples(model, dev_rows, dev_two_way, [1.0] * len(dev_rows))
        network, encoder, began = model.network, model.network.encoder, time.monotonic()
        if recipe.encoder == "bert" and recipe.frozen:
            examples, dev_examples = with_features(encoder, network.head.in_features, examples, dev_examples, run)
            network.encoder = Computed()
        schedule = _fitted(recipe, examples)
        task = ClassificationTask(examples, dev_examples, schedule.batch, "texts")
        trainer = Trainer(network, task, schedule, run)
        progress = trainer.train(reserve=_reserve(model, dev_examples, time.monotonic() - began))
        trainer.worker.load_state_dict(network.state_dict())
        temperature, _ = task.calibrate(trainer.worker.eval())
        network.encoder = encoder
        folder = model.folder(temperature)

        dtype = fast_type(run.device) if recipe.encoder == "bert" else None
        classifier = Classifier(folder, torch_runtime(network, str(run.device), dtype))
        groups = _by_source(dev_rows) if dev else {"held-out rows": dev_rows}
        reports = {name: score(classifier, own, dev_two_way) for name, own in groups.items()}
        sections = _sections(recipe, folder, init, rows, reports)
        folder.write(run.out, documents("Text classifier", sections, progress, task.unit, run.device))
    return reports


def _labels(rows: Sequence[Labelled]) -> list[str]:
    labels = sorted({label for row in rows for label in row.scores or [row.label]})
    if len(labels) < 2:
        raise InputError(f"Training needs at least two labels, and the data has {', '.join(labels) or 'none'} alone.")
    if len(labels) > max(len(rows) / 2, 10):
        raise InputError(
            f"The data has {len(labels):,} labels in {len(rows):,} rows, which looks like the wrong column. "
            "Head the columns 'text' and 'label'."
        )
    return labels


def _examples(model: Model, rows: Sequence[Labelled], two_way: set[str], weights: Sequence[float]) -> Examples:
    """Each window of a long text is an example with that text's label."""
    labels = model.config["labels"]
    parts = [windows(model.reader.read(row.text).ids, model.config["window"]) for row in rows]
    owners = np.repeat(np.arange(len(rows)), [len(own) for own in parts])
    targets = np.array([[(row.scores or {row.label: 1}).get(label, 0) for label in labels] for row in rows], np.float32)
    offered = offered_labels(rows, labels, two_way)
    return Examples([part for own in parts for part in own], targets[owners], offered[owners], np.take(weights, owners))


def _fitted(recipe: Recipe, examples: Examples) -> Schedule:
    """On a small file, the recipe's batches would give too few updates to finish warming up."""
    schedule = recipe.schedule
    positions = float(np.dot([len(inputs) for inputs in examples.inputs], examples.weights))
    if examples.weights.sum() < 1:
        raise InputError("The recipe's weights leave less than one text to train on.")
    batch = min(schedule.batch, max(int(positions / 20), 64))
    updates = schedule.epochs * positions / batch / schedule.batches_per_update
    return replace(
        schedule,
        batch=batch,
        warmup=min(schedule.warmup, int(updates / 10) + 1),
        muon=schedule.muon and (recipe.encoder != "bert" or recipe.frozen),  # Too blunt for pretrained weights.
    )


def _reserve(model: Model, dev: Examples, setting_up: float) -> float:
    """Seconds to keep for scoring and writing: two passes over the dev set at a modest 100 GFLOPS, and the files."""
    weights = sum(p.numel() for name, p in model.network.named_parameters() if "embedding" not in name)
    return 2 + min(setting_up, 5) + 4 * weights * sum(map(len, dev.inputs)) / 100e9


def _by_source(rows: Sequence[Labelled]) -> dict[str, list[Labelled]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.source].append(row)
    return groups


def _sections(
    recipe: Recipe, folder: Folder, init: str | None, rows: Sequence[Labelled], reports: dict[str, Report]
) -> dict[str, str]:
    def counted(own: list[Labelled]) -> str:
        return ", ".join(f"{label} {count:,}" for label, count in sorted(Counter(row.label for row in own).items()))

    data = table(
        ["File", "Rows trained on", "Weight"],
        [(name, counted(own), f"{recipe.weight(name):g}") for name, own in _by_source(rows).items()],
    )
    scores = table(
        ["Dev set", "Rows", "Scored among", "Accuracy", "Macro F1", "Calibration error"],
        [
            (name, own.rows, ", ".join(own.labels), f"{own.accuracy:.1%}", f"{own.macro_f1:.1%}", f"{own.ece:.3f}")
            for name, own in reports.items()
        ],
    )
    own_words = ("embedding", "hidden", "layers", "vocabulary_size", "word_dropout", "vectors")
    unused = ("bert", "bert_layers") if recipe.encoder == "bilstm" else own_words
    settings = {name: value for name, value in asdict(recipe).items() if name not in ("notes", "weights", *unused)}
    settings |= folder.config["shape"] if recipe.encoder == "bilstm" else {}
    started = f"It started from {'the shipped classifier' if init == 'default' else 'another classifier'}.\n\n"
    return {
        "Scores": f"{scores}\n\nThese rows were not trained on. They chose the checkpoint and the temperature "
        f"({folder.config['temperature']}), so new text may score a little lower.",
        "Data": f"{data}\n\n{recipe.notes}".strip(),
        "Recipe": f"{started if init else ''}```json\n{json.dumps(settings, indent=2)}\n```",
    }
